import Papa from "papaparse";
import type { ReportTable } from "../tables.js";

/** Text that a spreadsheet would run as a formula. A label such as -1 is only a number there. */
const FORMULA = /^(?![+-]?\d+(\.\d+)?$)\s*[=+\-@\t\r]/;

/** Unrounded, with rates as fractions. The byte order mark, which Excel needs to read UTF-8, comes only where it must. */
export function csvOf({ columns, rows }: ReportTable): string {
  const text = Papa.unparse([columns.map(({ header }) => header), ...rows], { escapeFormulae: FORMULA, newline: "\n" });
  return `${/\P{ASCII}/u.test(text) ? "\ufeff" : ""}${text}\n`;
}
