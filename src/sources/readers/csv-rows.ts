import { createReadStream } from "node:fs";
import { CutlineError, quote } from "../../data/error.js";
import { type Layout, rowTooLong } from "./csv-layout.js";
import { tidyField } from "./csv-scan.js";
import { extentOf } from "./header.js";
import type { Input } from "./input.js";
import { FILE_LIMITS } from "./limits.js";
import { isBlank, splitterOf, standardLine, type TextRow } from "./rows.js";

/** Rows of the table that follow one another in the file. */
export interface Stretch {
  /** The number that a spreadsheet gives the first. */
  first: number;
  rows: number;
  /** In standard form, with one field per column. */
  text: string;
}

/** The table's rows in batches, without the blank ones. A row that cannot be trusted is refused. */
export async function* tableRows({ file, path }: Input, layout: Layout): AsyncGenerator<Stretch[]> {
  const { separator, preamble, names } = layout;
  let number = 0;
  let hasShortRows = false;
  const refusal = ({ text }: TextRow, problem: string, remedy: string) =>
    new CutlineError("bad-file", `${quote(file)}, row ${number} ${problem}: ${quote(text)}. ${remedy}`);

  function fieldsOf(row: TextRow, lacksLineEnd: boolean): string[] {
    if (row.hasOpenQuote) throw refusal(row, "has a quote that is left open", "Close it, or remove it.");
    const isAligned = separator === " " && row.fields.length !== names.length;
    const fields = isAligned ? row.fields.filter(Boolean) : row.fields;
    if (fields.length === names.length) return fields;
    const counts = `where the header has ${names.length}`;
    if (extentOf(fields) > names.length) {
      throw refusal(
        row,
        `has ${extentOf(fields)} fields ${counts}`,
        "Put quotes around values that hold the separator.",
      );
    }
    if (fields.length < names.length) {
      const problem = `has only ${fields.length} of the header's ${names.length} fields`;
      if (isAligned) throw refusal(row, problem, "Write NA for a missing value.");
      if (lacksLineEnd && !hasShortRows) {
        throw refusal(row, problem, "The file seems cut short: export it again, or remove this last row.");
      }
      hasShortRows = true;
    }
    return names.map((_, column) => fields[column] ?? "");
  }

  const rowAt = splitterOf(separator);
  const standard = standardLine(separator, names.length);
  let rest = "";
  function batchOf(text: string, isWhole: boolean): Stretch[] {
    const batch: Stretch[] = [];
    let end = 0;
    for (;;) {
      // Nearly all rows of even an untidy file are standard, and are passed on without being split.
      const start = end;
      const first = number + 1;
      if (number >= preamble.length && !mayBeTooLong(text)) {
        for (standard.lastIndex = end; standard.test(text); end = standard.lastIndex) number++;
      }
      if (end > start)
        batch.push({ first, rows: number + 1 - first, text: text.slice(start, end).replaceAll("\r", "") });
      const row = rowAt(text, end, isWhole);
      if (!row) break;
      number++;
      if (isTooLong(row.text)) throw rowTooLong(file, number, row.text);
      if (number > preamble.length && !isBlank(row.fields)) {
        const fields = fieldsOf(row, row.end === end + row.text.length).map((field) => tidyField(field, separator));
        batch.push({ first: number, rows: 1, text: `${fields.join(separator)}\n` });
      }
      end = row.end;
    }
    rest = text.slice(end);
    if (isTooLong(rest)) throw rowTooLong(file, number + 1, rest);
    return batch;
  }

  for await (const chunk of createReadStream(path, "utf8")) {
    yield batchOf(number === 0 ? (rest + chunk).replace(/^\ufeff+/, "") : rest + chunk, false);
  }
  yield batchOf(rest, true);
}

/** A character takes three bytes at most. */
const mayBeTooLong = (text: string) => 3 * text.length > FILE_LIMITS.rowBytes;

const isTooLong = (text: string) => mayBeTooLong(text) && Buffer.byteLength(text) > FILE_LIMITS.rowBytes;
