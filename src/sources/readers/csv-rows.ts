import { createReadStream } from "node:fs";
import { CutlineError, quote } from "../../data/error.js";
import { type Layout, rowTooLong } from "./csv-layout.js";
import { extentOf } from "./header.js";
import type { Input } from "./input.js";
import { FILE_LIMITS } from "./limits.js";
import { isBlank, rowsOf, type TextRow } from "./rows.js";

/** A row of the table, with the number that a spreadsheet gives it. */
export interface NumberedRow {
  number: number;
  fields: string[];
}

/** The table's rows in batches, each with one field per column. A row that cannot be trusted is refused. */
export async function* tableRows({ file, path }: Input, layout: Layout): AsyncGenerator<NumberedRow[]> {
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

  let rest = "";
  function batchOf(text: string, isWhole: boolean): NumberedRow[] {
    const batch: NumberedRow[] = [];
    let end = 0;
    for (const row of rowsOf(text, separator, isWhole)) {
      number++;
      if (isTooLong(row.text)) throw rowTooLong(file, number, row.text);
      const lacksLineEnd = row.end === end + row.text.length;
      if (number > preamble.length && !isBlank(row.fields)) batch.push({ number, fields: fieldsOf(row, lacksLineEnd) });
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

const isTooLong = (text: string) =>
  3 * text.length > FILE_LIMITS.rowBytes && Buffer.byteLength(text) > FILE_LIMITS.rowBytes;
