import { readFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { CutlineError, counted, quote, quoteAll } from "../../data/error.js";
import { fold } from "../../data/names.js";
import type { ReadOptions } from "../relation.js";
import type { Session } from "../session.js";
import { gridOfSheet, headerOfSheet, isFilledCell } from "./cells.js";
import type { Grid } from "./grid.js";
import type { Input } from "./input.js";
import { damaged, emptyFile, FILE_LIMITS, megabytes, tooLarge } from "./limits.js";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

const SAVE_AS_CSV = "Save the sheet as CSV.";

export async function openWorkbook(
  session: Session,
  input: Input,
  options: ReadOptions,
  wanted: string[],
): Promise<Grid> {
  const { file } = input;
  const sheets = await sheetsOf(input).catch((error) => {
    throw error instanceof CutlineError ? error : damaged(file, "workbook");
  });
  const { data } =
    options.sheet === undefined ? likelySheet(file, sheets, wanted) : namedSheet(file, sheets, options.sheet);
  return gridOfSheet(session, file, data, wanted);
}

/** The library sets no limits, checks no sums and reads `#DIV/0!` as an empty cell, so it is given a vetted copy. */
async function sheetsOf({ file, path, size }: Input): Promise<Sheet[]> {
  const checkSize = (bytes: number) => {
    if (bytes <= FILE_LIMITS.documentBytes) return true;
    throw tooLarge(file, `unpacks to more than ${megabytes(FILE_LIMITS.documentBytes)}`, SAVE_AS_CSV);
  };
  checkSize(size);
  const archive = await readFile(path);
  const isNeeded = (name: string) => /^xl\/.*\.(xml|rels)$/.test(name) && !/pivotCache|calcChain|drawings/.test(name);
  let unpacked = 0;
  const measure = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (isNeeded(name)) unpacked += originalSize;
    return false;
  };
  unzipSync(archive, { filter: measure });
  checkSize(unpacked);
  const parts = unzipSync(archive, { filter: ({ name }) => isNeeded(name) });
  if (!parts["xl/workbook.xml"]) {
    throw new CutlineError(
      "bad-file",
      `${quote(file)} is a zip archive but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.`,
    );
  }
  for (const [name, bytes] of Object.entries(parts)) {
    // fflate does not hand over the checksums, but the right one must be among the archive's bytes.
    const sum = Buffer.alloc(4);
    sum.writeUInt32LE(crc32(bytes));
    if (archive.lastIndexOf(sum) < 0) throw damaged(file, "workbook");
    if (!/worksheets\/[^/]*$/.test(name)) continue;
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
    checkArea(file, xml);
    if (xml.includes(' t="e"'))
      parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c [^<>]*)\bt="e"/g, '$1t="str"'), "latin1");
  }
  return readWorkbook(Buffer.from(zipSync(parts, { level: 0 }).buffer), { trim: false });
}

/** The library fills in the whole rectangle up to the farthest value. */
function checkArea(file: string, xml: string): void {
  let rows = 0;
  let columns = 0;
  for (const [, letters, row] of xml.matchAll(/<(?:\w+:)?c (?:[^<>]* )?r="([A-Z]+)(\d+)"[^<>/]*>/g)) {
    let column = 0;
    for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
    columns = Math.max(columns, column);
    rows = Math.max(rows, Number(row));
  }
  if (rows * columns <= FILE_LIMITS.sheetCells) return;
  throw tooLarge(file, `has a sheet that spans more than ${counted(FILE_LIMITS.sheetCells)} cells`, SAVE_AS_CSV);
}

const questionOf = (sheets: Sheet[]) => ({ option: "sheet", choices: sheets.map(({ sheet }) => sheet) });

function namedSheet(file: string, sheets: Sheet[], given: string | number): Sheet {
  const named = typeof given === "string" ? sheets.find(({ sheet }) => fold(sheet) === fold(given)) : undefined;
  const found = named ?? sheets[Number(given) - 1];
  if (found) return found;
  const question = questionOf(sheets);
  const message = `--sheet: ${quote(file)} has no sheet ${quote(String(given))}. Its sheets are ${quoteAll(question.choices)}.`;
  throw new CutlineError("bad-option", message, question);
}

/** The one sheet that has the wanted columns or, failing that, a table at all. */
function likelySheet(file: string, sheets: Sheet[], wanted: string[]): Sheet {
  const merits = sheets.map(({ data }) => {
    const { index, matches } = headerOfSheet(data, wanted);
    if (index < 0) return 0;
    const isTable = data[index].filter(isFilledCell).length > 1 && data.length > index + 1;
    return 1 + Number(isTable) + 2 * matches;
  });
  const most = Math.max(0, ...merits);
  if (most === 0) throw emptyFile(file);
  const likely = sheets.filter((_, index) => merits[index] === most);
  if (likely.length === 1) return likely[0];
  const question = questionOf(likely);
  const message = `${quote(file)} has tables in the sheets ${quoteAll(question.choices)}. Choose one with --sheet.`;
  throw new CutlineError("ambiguous", message, question);
}
