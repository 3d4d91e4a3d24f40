import { writeFile } from "node:fs/promises";
import writeExcelFile, { type Cell } from "write-excel-file/node";
import { CutlineError, counted } from "../data/error.js";
import { type Chunk, forEachNull, stringsOf, textAt } from "./chunks.js";
import type { Session } from "./session.js";
import type { Rows } from "./write-rows.js";

/** Excel's own limits, and one on cells because a workbook is built in memory. */
const MOST = { rows: 1_048_575, cells: 4_000_000, characters: 32_767 };

/** No leading zero, and no more digits before the point than Excel keeps: `007` and card numbers stay text. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+(e[-+]\d{2})?)?$|^-?[1-9]e-\d{2}$/;

/** A column is numbers only if all its values are. Any other value is a text cell, so that `=1+1` is no formula. */
export async function writeWorkbook({ engine }: Session, { sql, names, count }: Rows, path: string): Promise<void> {
  const mostRows = Math.min(MOST.rows, Math.floor(MOST.cells / names.length));
  if (count > mostRows) {
    throw tooLarge(`${counted(count)} rows of ${names.length} columns, and the limit is ${counted(mostRows)} rows`);
  }
  const columns = names.map((): (string | null)[] => []);
  await engine.stream(`SELECT COLUMNS(*)::VARCHAR FROM (${sql})`, (chunk) => {
    for (const [column, texts] of columns.entries()) texts.push(...textsOf(chunk, column));
  });
  const cells = columns.map((texts): Cell[] =>
    texts.every((text) => !text || PLAIN_NUMBER.test(text))
      ? texts.map((text) => (text ? Number(text) : null))
      : texts.map(textCell),
  );
  const header = names.map((name): Cell => ({ value: name, type: String, fontWeight: "bold" }));
  const rows = Array.from({ length: columns[0].length }, (_, row) => cells.map((column) => column[row]));
  const widths = columns.map((texts, column) => ({
    width: Math.min(40, 2 + Math.max(names[column].length, ...texts.slice(0, 200).map((text) => text?.length ?? 0))),
  }));
  await writeFile(
    path,
    await writeExcelFile([header, ...rows], { sheet: "Rows", stickyRowsCount: 1, columns: widths }).toBuffer(),
  );
}

function textsOf(chunk: Chunk, column: number): (string | null)[] {
  const strings = stringsOf(chunk, column);
  const nulls = new Set<number>();
  forEachNull(chunk, column, (row) => nulls.add(row));
  return Array.from({ length: chunk.rows }, (_, row) => (nulls.has(row) ? null : textAt(strings, row)));
}

function textCell(text: string | null): Cell {
  if (text && text.length > MOST.characters)
    throw tooLarge(`a value of ${text.length} characters, and the limit is ${MOST.characters}`);
  return text ? { value: text, type: String } : null;
}

const tooLarge = (found: string) =>
  new CutlineError("too-large", `The workbook would have ${found}. Write a .csv or .parquet file instead.`);
