import { CutlineError, quote } from "../../data/error.js";
import { SAMPLE_ROWS } from "./grid.js";
import { extentOf, findHeader, namesOf } from "./header.js";
import { bytesAt, type Input } from "./input.js";
import { checkWidth, emptyFile, FILE_LIMITS, megabytes } from "./limits.js";
import { isBlank, splitterOf, type TextRow } from "./rows.js";

/** How a delimited file is laid out, going by its start. */
export interface Layout {
  separator: string;
  names: string[];
  /** The header and the rows above it. */
  preamble: TextRow[];
  /** The first rows below the header. */
  rows: TextRow[];
  /** The text that all these came from. */
  start: string;
}

/** In order of preference: values hold commas and spaces far more often than tabs. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
const ENOUGH_ROWS = 30;

export function layoutOf(input: Input, wanted: string[]): Layout {
  let { head } = input;
  for (;;) {
    const isLongest = head.length >= 2 * FILE_LIMITS.rowBytes;
    const isWhole = head.length === input.size;
    const start = head.toString().replace(/^\ufeff+/, "");
    const { separator, rows, index } = bestSplit(start, isWhole, wanted);
    if (isWhole || isLongest || (index >= 0 && rows.length >= ENOUGH_ROWS)) {
      if (index < 0) throw isWhole || rows.length > 0 ? emptyFile(input.file) : rowTooLong(input.file, 1, start);
      const below = rows.slice(index + 1);
      const names = namesOf(headerCells(rows[index].fields, below, separator));
      checkWidth(input.file, names.length);
      return { separator, names, preamble: rows.slice(0, index + 1), rows: below, start };
    }
    head = bytesAt(input.path, 0, 8 * head.length);
  }
}

/** The separator under which the header names the most wanted columns, and the most rows fit under it. */
function bestSplit(start: string, isWhole: boolean, wanted: string[]) {
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(start)?.[1];
  const present = declared ? [declared] : SEPARATORS.filter((separator) => start.includes(separator));
  const split = (separator: string) => {
    const rows: TextRow[] = [];
    const rowAt = splitterOf(separator);
    for (let row = rowAt(start, 0, isWhole); row && rows.length < SAMPLE_ROWS; row = rowAt(start, row.end, isWhole)) {
      rows.push(row);
    }
    const cells = rows.map(({ fields }) => (separator === " " ? fields.filter(Boolean) : fields));
    if (declared) cells[0] = [];
    const { index, matches } = findHeader(cells, wanted);
    const width = cells[index]?.length ?? 0;
    const fitting = cells.slice(index).filter((row) => row.length > 1 && extentOf(row) <= width).length;
    return { separator, rows, index, merits: [matches, Math.min(width, 2), fitting] };
  };
  const splits = present.map(split);
  // A file of one column may hold commas and spaces that separate nothing.
  if (!declared && splits.every(({ merits }) => merits[0] === 0 || merits[1] < 2)) splits.unshift(split("\x1f"));
  const byMerits = (a: number[], b: number[]) => b[0] - a[0] || b[1] - a[1] || b[2] - a[2];
  return splits.sort((a, b) => byMerits(a.merits, b.merits))[0];
}

function headerCells(fields: string[], below: TextRow[], separator: string): string[] {
  const cells = separator === " " && fields.slice(1).includes("") ? fields.filter(Boolean) : fields;
  const rows = below.filter((row) => !isBlank(row.fields));
  // R's write.table starts each row with its quoted name, and gives that column no heading.
  const isNamed = (row: TextRow) => row.fields.length === cells.length + 1 && /^"\d+"/.test(row.text);
  if (rows.length > 0 && rows.every(isNamed)) return ["", ...cells];
  const used = Math.max(extentOf(cells), ...rows.map((row) => extentOf(row.fields)));
  return cells.slice(0, used);
}

export const rowTooLong = (file: string, row: number, text: string): CutlineError =>
  new CutlineError(
    "too-large",
    `${quote(file)}, row ${row} is longer than ${megabytes(FILE_LIMITS.rowBytes)}, which is the limit: ${quote(text)}. ` +
      "Check it for a quote that is left open.",
  );
