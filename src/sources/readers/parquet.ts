import { sqlName } from "../../data/formulas.js";
import { EngineError, sqlPath } from "../engine.js";
import type { Session } from "../session.js";
import type { Grid, GridColumn } from "./grid.js";
import type { Input } from "./input.js";
import { damaged } from "./limits.js";

export async function openParquet({ engine }: Session, { file, path }: Input): Promise<Grid> {
  // Left alone, a folder named `y=0` would overwrite column `y`.
  const scan = `read_parquet(${sqlPath(path)}, hive_partitioning = false)`;
  const query = <Row>(sql: string) =>
    engine.rows<Row>(sql).catch((error) => {
      throw error instanceof EngineError ? damaged(file, "Parquet file") : error;
    });
  await engine.expectRowGroups();
  const columns = await query<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${scan}`);
  const [{ rows }] = await query<{ rows: number }>(`SELECT count(*) AS rows FROM ${scan}`);
  let names = columns.map((column) => column.column_name);
  // DuckDB calls a second `score` by the name `score_1`, which would hide that the name is ambiguous.
  if (names.some((name) => name.endsWith("_1"))) {
    const [, ...stored] = await query<{ name: string }>(`SELECT name FROM parquet_schema(${sqlPath(path)})`);
    if (stored.length === names.length) names = stored.map(({ name }) => name);
  }
  return {
    file,
    names,
    estimatedRows: rows,
    columns: columns.map((column) => columnOf(sqlName(column.column_name), column.column_type)),
    scan: () => scan,
    rowNumber: async (row) => row + 1,
  };
}

function columnOf(original: string, type: string): GridColumn {
  const text = `${original}::VARCHAR`;
  const number = `${original}::DOUBLE`;
  if (type === "BOOLEAN") return { holds: "codes", text, number, original };
  if (/^U?((TINY|SMALL|BIG|HUGE)INT|INTEGER)$/.test(type)) return { holds: "numbers", text, number, original };
  if (!/^(FLOAT|DOUBLE|DECIMAL\(\d+,\d+\))$/.test(type))
    return { holds: "text", text: `nullif(${text}, '')`, original };
  // A decimal with more digits than a double holds would be rounded twice by the direct cast.
  const isWide = Number(/\d+/.exec(type)?.[0]) > 15;
  const shortest = `regexp_replace(${text}, '[.]0+$', '')`;
  return { holds: "numbers", text: shortest, number: isWide ? `${text}::DOUBLE` : number, original };
}
