import { sqlText } from "../../data/formulas.js";
import type { DecimalMark } from "../../data/values.js";
import { sqlPath } from "../engine.js";
import { FILE_LIMITS } from "./limits.js";

export interface Dialect {
  separator: string;
  /** How many lines come before the first row. */
  skip: number;
  /** The longest row that is read, in bytes. */
  rowBytes: number;
}

/** That of the files which cutline writes for itself. Quoting can double a row, and so can a second copy of numbers. */
export const TIDY: Dialect = { separator: ",", skip: 0, rowBytes: 4 * FILE_LIMITS.rowBytes };

export const tidyField = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/**
 * Reads columns `c0`, `c1` and so on. DuckDB's sniffer misreads ordinary files in silence, so every option is pinned.
 * So does its lenient mode, where an open quote swallows rows, and any `nullstr`, which hides an extra field.
 */
export function csvScan(path: string, dialect: Dialect, types: string[], mark: DecimalMark = "point"): string {
  // DuckDB takes the first line end that it meets, which in a file without a header may be inside a value.
  const lineEnd = dialect === TIDY ? "new_line = '\\n'," : "";
  return `read_csv(${sqlPath(path)}, auto_detect = false, header = false, skip = ${dialect.skip}, ${lineEnd}
    delim = ${sqlText(dialect.separator)}, quote = '"', escape = '"', comment = '', strict_mode = true,
    hive_partitioning = false, compression = 'none', decimal_separator = '${mark === "point" ? "." : ","}',
    max_line_size = ${dialect.rowBytes}, buffer_size = ${2 * dialect.rowBytes},
    columns = {${types.map((type, column) => `c${column}: '${type}'`)}})`;
}
