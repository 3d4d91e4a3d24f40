import { sqlText } from "../../data/formulas.js";
import type { DecimalMark } from "../../data/values.js";
import { sqlPath } from "../engine.js";
import { FILE_LIMITS } from "./limits.js";

export interface Dialect {
  separator: string;
  /** How many lines come before the first row. */
  skip: number;
  /** Whether cutline wrote the file for itself, with no header. */
  isTidy: boolean;
}

export const tidyField = (text: string, separator: string): string =>
  text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/**
 * Reads columns `c0`, `c1` and so on. DuckDB's sniffer misreads ordinary files in silence, so every option is pinned.
 * So does its lenient mode, where an open quote swallows rows, and any `nullstr`, which hides an extra field.
 */
export function csvScan(path: string, dialect: Dialect, types: string[], mark: DecimalMark = "point"): string {
  // Line breaks within values can mislead DuckDB about a file's line end, and about where each thread's rows start.
  const lines = dialect.isTidy ? "new_line = '\\n', parallel = false," : "";
  // Quoting can double a row's length, and so can a second copy of its numbers.
  const rowBytes = (dialect.isTidy ? 4 : 1) * FILE_LIMITS.rowBytes;
  return `read_csv(${sqlPath(path)}, auto_detect = false, header = false, skip = ${dialect.skip}, ${lines}
    delim = ${sqlText(dialect.separator)}, quote = '"', escape = '"', comment = '', strict_mode = true,
    hive_partitioning = false, compression = 'none', decimal_separator = '${mark === "point" ? "." : ","}',
    max_line_size = ${rowBytes}, buffer_size = ${2 * rowBytes},
    columns = {${types.map((type, column) => `c${column}: '${type}'`)}})`;
}
