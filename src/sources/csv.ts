import Papa from "papaparse";
import { CutlineError, quote } from "../data/error.js";
import { sqlText } from "../data/formulas.js";
import { missingTest, missingWords, notANumber, parseNumber } from "../data/values.js";
import { sqlPath } from "./engine.js";
import type { Input } from "./formats.js";
import type { ReadOptions, Relation, Want } from "./relation.js";
import type { Session } from "./session.js";

const SAMPLE_ROWS = 200;

/** DuckDB's sniffer misreads ordinary files in silence, so every one of its options is pinned. */
export function openCsv(
  { engine }: Session,
  { file, path, size, head }: Input,
  options: ReadOptions,
  _wanted: string[],
): Relation {
  const { data, meta } = Papa.parse<string[]>(head.toString(), { preview: SAMPLE_ROWS, skipEmptyLines: true });
  const [names, ...sample] = data;
  const isMissing = missingTest(options);
  const looksNumeric = (column: number) =>
    sample.every(({ [column]: text = "" }) => isMissing(text) || !Number.isNaN(parseNumber(text)));
  const textColumns = new Set<number>();
  const isNumeric = ({ column, as }: Want) =>
    as === "number" || (as === "label" && !textColumns.has(column) && looksNumeric(column));
  const from = (numbers: number[]) => {
    // One spare column shows the fields that a row has too many.
    const types = [...names, "spare"].map(
      (_, column) => `'c${column}': '${numbers.includes(column) ? "DOUBLE" : "VARCHAR"}'`,
    );
    return `read_csv(${sqlPath(path)}, auto_detect = false, header = false, skip = 1, delim = ${sqlText(meta.delimiter)},
      quote = '"', escape = '"', comment = '', strict_mode = false, null_padding = true, hive_partitioning = false,
      compression = 'none', buffer_size = 4000000, nullstr = [${missingWords(options).map(sqlText)}], columns = {${types}})`;
  };
  return {
    file,
    names,
    estimatedRows: Math.ceil((size * data.length) / meta.cursor),
    async select(wants) {
      const numeric = wants.map(isNumeric);
      const values = wants.map(({ column }, i) => `c${column}${numeric[i] ? "" : "::VARCHAR"} AS v${i}`);
      const table = from(wants.filter(isNumeric).map((want) => want.column));
      return { sql: `SELECT ${values} FROM ${table} WHERE c${names.length} IS NULL OR error('extra field')`, numeric };
    },
    async recover(_, wants) {
      const first = async (value: string, condition: string) =>
        (
          await engine.rows<{ row: number; value: string }>(
            `SELECT row, ${value} AS value FROM (SELECT row_number() OVER () + 1 AS row, * FROM ${from([])}) WHERE ${condition} LIMIT 1`,
          )
        )[0];
      const extra = await first(`c${names.length}`, `c${names.length} IS NOT NULL`);
      if (extra) {
        throw new CutlineError(
          "bad-file",
          `${quote(file)}, row ${extra.row} has more fields than the header. Quote values that hold the separator.`,
        );
      }
      for (const { column, as } of wants.filter(isNumeric)) {
        const stray = await first(`c${column}`, `c${column} IS NOT NULL AND TRY_CAST(c${column} AS DOUBLE) IS NULL`);
        if (!stray) continue;
        if (as === "number") throw notANumber(names[column], `row ${stray.row}`, stray.value);
        textColumns.add(column);
        return true;
      }
      return false;
    },
    rowNumber: async (row) => row + 2,
  };
}
