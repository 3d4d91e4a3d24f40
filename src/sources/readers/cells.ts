import type { Session } from "../session.js";
import { csvScan, tidyField } from "./csv-scan.js";
import { type Grid, type GridColumn, SAMPLE_ROWS } from "./grid.js";
import { findHeader, type Header, namesOf } from "./header.js";
import { scratchInput } from "./input.js";
import { checkWidth, emptyFile } from "./limits.js";

/** A number that stands for a label. */
export class Code {
  readonly number: number;
  readonly label: string;

  constructor(number: number, label: string) {
    this.number = number;
    this.label = label;
  }
}

const BATCH_CHARACTERS = 2 ** 18;

/** A cell as a CSV export would show it. */
function cellText(cell: unknown): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell !== "object") return String(cell);
  if (cell instanceof Code) return cell.label;
  if (!(cell instanceof Date)) return JSON.stringify(cell);
  // Workbooks keep times as fractions of a day, which can come out a millisecond short.
  const time = cell.getUTCMilliseconds() === 999 ? new Date(cell.getTime() + 1) : cell;
  return (time.toJSON() ?? "").replace(/(T00:00:00)?\.000Z$|Z$/, "").replace("T", " ");
}

/** The grid of a format that is read in JavaScript. Each cell goes to DuckDB twice: as text, and as a number if it is one. */
export async function gridOfCells(
  session: Session,
  file: string,
  names: string[],
  rows: Iterable<unknown[]>,
): Promise<Grid> {
  checkWidth(file, names.length);
  const holds = names.map((): GridColumn["holds"] => "numbers");
  let count = 0;
  function fields(cell: unknown, column: number): string {
    if (typeof cell === "number") return `${cell},${cell}`;
    const text = tidyField(cellText(cell), ",");
    if (text !== "") holds[column] = cell instanceof Code ? "codes" : "text";
    return `${text},${cell instanceof Code ? cell.number : ""}`;
  }
  function* batches() {
    let batch = "";
    for (const row of rows) {
      count++;
      batch += `${names.map((_, column) => fields(row[column], column)).join(",")}\n`;
      if (batch.length < BATCH_CHARACTERS) continue;
      yield batch;
      batch = "";
    }
    yield batch;
  }
  const { path } = await scratchInput(session, file, batches());
  const scan = csvScan(
    path,
    { separator: ",", skip: 0, isTidy: true },
    names.flatMap(() => ["VARCHAR", "DOUBLE"]),
  );
  return {
    file,
    names,
    estimatedRows: count,
    columns: holds.map((kind, column) => ({ holds: kind, text: `c${2 * column}`, number: `c${2 * column + 1}` })),
    scan: () => scan,
    rowNumber: async (row) => row + 1,
  };
}

export const headerOfSheet = (rows: unknown[][], wanted: string[]): Header =>
  findHeader(
    rows.slice(0, SAMPLE_ROWS).map((row) => row.map(cellText)),
    wanted,
  );

export const isFilledCell = (cell: unknown): boolean => typeof cell === "number" || cellText(cell).trim() !== "";

/** The table in a sheet, without its titles, blank rows and blank columns. */
export async function gridOfSheet(session: Session, file: string, rows: unknown[][], wanted: string[]): Promise<Grid> {
  const { index } = headerOfSheet(rows, wanted);
  if (index < 0) throw emptyFile(file);
  const filled = [...rows.keys()].filter((row) => row > index && rows[row].some(isFilledCell));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const all = namesOf(Array.from({ length: width }, (_, column) => cellText(rows[index][column])));
  const used = [...all.keys()].filter(
    (column) => isFilledCell(rows[index][column]) || filled.some((row) => isFilledCell(rows[row][column])),
  );
  function* cells() {
    for (const row of filled) yield used.map((column) => rows[row][column]);
  }
  const grid = await gridOfCells(
    session,
    file,
    used.map((column) => all[column]),
    cells(),
  );
  return { ...grid, rowNumber: async (row) => filled[row] + 1 };
}
