import { CutlineError, quote } from "../data/error.js";
import { sqlName } from "../data/formulas.js";
import { sqlPath } from "./engine.js";
import type { Input } from "./formats.js";
import type { ReadOptions, Relation } from "./relation.js";
import type { Session } from "./session.js";

const NUMBER_TYPES = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*)$/;

export async function openParquet(
  { engine }: Session,
  { file, path }: Input,
  _options: ReadOptions,
): Promise<Relation> {
  const from = `read_parquet(${sqlPath(path)}, hive_partitioning = false)`;
  const columns = await engine.rows<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${from}`).catch(() => {
    throw new CutlineError("bad-file", `${quote(file)} is a damaged or incomplete Parquet file. Export it again.`);
  });
  const [{ rows }] = await engine.rows<{ rows: number }>(`SELECT count(*) AS rows FROM ${from}`);
  return {
    file,
    names: columns.map((column) => column.column_name),
    estimatedRows: rows,
    async select(wants) {
      const numeric = wants.map(
        ({ column, as }) => as === "number" || (as === "label" && NUMBER_TYPES.test(columns[column].column_type)),
      );
      const values = wants.map(({ column, as }, i) => {
        const cast = as === "original" ? "" : numeric[i] ? "::DOUBLE" : "::VARCHAR";
        return `${sqlName(columns[column].column_name)}${cast} AS v${i}`;
      });
      return { sql: `SELECT ${values.join(", ")} FROM ${from}`, numeric };
    },
    recover: async () => false,
    rowNumber: async (row) => row + 1,
  };
}
