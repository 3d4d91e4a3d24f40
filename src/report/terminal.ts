import stringWidth from "string-width";
import { formatCells, labelColumns, type ReportTable } from "./tables.js";

const LINE_WIDTH = 100;
const GAP = "  ";
const WIDEST_LABEL = 36;
const NARROWEST_LABEL = 14;

/** Control characters in a user's text could move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

export interface Styles {
  strong(text: string): string;
  answer(text: string): string;
  faint(text: string): string;
}

export function stylesOf(color: boolean): Styles {
  const style = (codes: string) => (text: string) => (color ? `\x1b[${codes}m${text}\x1b[0m` : text);
  return { strong: style("1"), answer: style("1;32"), faint: style("2") };
}

/** The longest start of a text that fits a width. */
function startOf(text: string, width: number): string {
  let start = "";
  for (const character of text) {
    if (stringWidth(start + character) > width) break;
    start += character;
  }
  return start;
}

/** Long names often differ only at their end, so it is the middle that goes. */
export function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const reverse = (characters: string) => [...characters].reverse().join("");
  const end = reverse(startOf(reverse(text), Math.floor(width / 3)));
  return `${startOf(text, width - 1 - stringWidth(end))}…${end}`;
}

/** Breaks a paragraph into lines, the first after `label` and the others in line with it. */
export function wrap(text: string, label = "", width = LINE_WIDTH): string[] {
  const room = width - stringWidth(label);
  const lines = [""];
  for (let word of printable(text).split(" ")) {
    const last = lines[lines.length - 1];
    if (stringWidth(last) + 1 + stringWidth(word) <= room) {
      lines[lines.length - 1] = last ? `${last} ${word}` : word;
      continue;
    }
    if (!last) lines.pop();
    for (let start = startOf(word, room); word; word = word.slice(start.length), start = startOf(word, room))
      lines.push(start);
  }
  return lines.map((line, index) => (index === 0 ? label : " ".repeat(stringWidth(label))) + line);
}

/** Columns that follow from others or say least, in the order in which they give way. */
const DISPENSABLE = ["Gini", "Avg precision", "Cum lift", "Error cost", "Top lift", "Cum ROI", "ROI"];

/**
 * Aligns a table. One that is too wide loses its dispensable columns, then has its labels shortened, and then
 * continues below with its first column repeated.
 */
export function tableLines(table: ReportTable, styles: Styles, strongRow = -1): string[] {
  const cells = [table.columns.map((column) => column.header), ...formatCells(table)].map((row) => row.map(printable));
  const isLabel = labelColumns(table);
  const widestIn = (column: number) => cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column])), 0);
  const widths = table.columns.map((_, column) => Math.min(WIDEST_LABEL, widestIn(column)));
  const widthOf = (columns: number[]) => columns.reduce((total, column) => total + GAP.length + widths[column], 0);
  let all = [...widths.keys()];
  for (const header of DISPENSABLE) {
    if (widthOf(all) > LINE_WIDTH) all = all.filter((column) => table.columns[column].header !== header);
  }
  const labels = all.filter((column) => isLabel[column] && widths[column] > NARROWEST_LABEL);
  const excess = Math.ceil((widthOf(all) - LINE_WIDTH) / labels.length);
  if (excess > 0 && labels.every((column) => widths[column] - excess >= NARROWEST_LABEL)) {
    for (const column of labels) widths[column] -= excess;
  }

  const pages = [[0]];
  for (const column of all.slice(1)) {
    if (widthOf([...pages[pages.length - 1], column]) > LINE_WIDTH) pages.push([0]);
    pages[pages.length - 1].push(column);
  }
  const pad = (text: string, column: number) => {
    const shown = shorten(text, widths[column]);
    const padding = " ".repeat(widths[column] - stringWidth(shown));
    return GAP + (isLabel[column] ? shown + padding : padding + shown);
  };
  const styleOf = (row: number) => (row === 0 ? styles.faint : row - 1 === strongRow ? styles.strong : String);
  const page = (columns: number[]) =>
    cells.map((row, index) =>
      styleOf(index)(
        columns
          .map((column) => pad(row[column], column))
          .join("")
          .trimEnd(),
      ),
    );
  return [
    ...wrap(table.title).map(styles.strong),
    ...pages.flatMap((columns, index) => [...(index > 0 ? [""] : []), ...page(columns)]),
  ];
}
