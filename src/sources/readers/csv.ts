import { sqlText } from "../../data/formulas.js";
import { trimmedSql } from "../../expressions/text-sql.js";
import type { Session } from "../session.js";
import { type Layout, layoutOf } from "./csv-layout.js";
import { tableRows } from "./csv-rows.js";
import { csvScan, type Dialect } from "./csv-scan.js";
import type { Grid } from "./grid.js";
import { scratchInput } from "./input.js";
import { isBlank } from "./rows.js";
import type { Text } from "./text.js";

const MAYBE_BLANK = "cutline: a row may be blank";
const BROKEN_STANDARD = /^Invalid Input Error: .*CSV|^Not implemented Error: .*CSV/;

/** DuckDB reads a file that keeps to the CSV standard in place. Any other is first written again so that it does. */
export async function openCsv(session: Session, input: Text, wanted: string[]): Promise<Grid> {
  const layout = layoutOf(input, wanted);
  const { names, separator, preamble, rows } = layout;
  let { path } = input;
  let dialect: Dialect = { separator, skip: preamble.length, isTidy: false };
  /** Telling a blank row takes every column, so a scan only watches for one until it has been seen. */
  let blankRows: "unseen" | "seen" | "removed" = rows.some((row) => row.text && isBlank(row.fields))
    ? "seen"
    : "unseen";

  async function tidyUp() {
    async function* lines() {
      for await (const batch of tableRows(input, layout)) yield batch.map(({ text }) => text).join("");
    }
    ({ path } = await scratchInput(session, input.file, lines()));
    dialect = { separator, skip: 0, isTidy: true };
    blankRows = "removed";
  }
  if (input.hasPaddedQuotes || !isStandard(layout)) await tidyUp();

  const bytesPerRow = ((rows.at(-1)?.end ?? Infinity) - preamble[preamble.length - 1].end) / rows.length;
  return {
    file: input.file,
    names,
    estimatedRows: Math.ceil(input.size / bytesPerRow),
    columns: names.map((_, column) => ({ holds: "text", text: `c${column}` })),
    sample: rows.map(({ fields }) =>
      separator === " " && fields.length !== names.length ? fields.filter(Boolean) : fields,
    ),
    canParse: !input.hasFalseNumbers,
    impliedMark: separator === "," ? "point" : undefined,
    scan(used, parsed) {
      const numbers = new Set(parsed?.columns);
      const types = names.map((_, column) => (numbers.has(column) ? "DOUBLE" : "VARCHAR"));
      const scan = csvScan(path, dialect, types, parsed?.mark);
      if (blankRows === "removed") return scan;
      const isWatching = blankRows === "unseen" && used.length > 0;
      const checked = isWatching ? used : [...names.keys()];
      // Most rows are passed by a first test that costs next to nothing.
      const first = parsed?.columns[0] ?? checked[0];
      const quickly = numbers.has(first) ? `c${first} IS NOT NULL` : `c${first} BETWEEN '!' AND '~'`;
      const isFilled = `${trimmedSql(`concat(${checked.map((column) => `c${column}`)})`)} <> ''`;
      const otherwise = isWatching ? `error(${sqlText(MAYBE_BLANK)})` : "false";
      return `${scan} WHERE CASE WHEN ${quickly} THEN true WHEN ${isFilled} THEN true ELSE ${otherwise} END`;
    },
    async recover(message) {
      if (blankRows === "unseen" && message.includes(MAYBE_BLANK)) blankRows = "seen";
      else if (!dialect.isTidy && BROKEN_STANDARD.test(message)) await tidyUp();
      else return false;
      return true;
    },
    async rowNumber(row) {
      let left = row;
      for await (const batch of tableRows(input, layout)) {
        session.signal?.throwIfAborted();
        for (const { first, rows } of batch) {
          if (left < rows) return first + left;
          left -= rows;
        }
      }
      return preamble.length + row + 1;
    },
  };
}

/** Whether DuckDB sees the same rows and fields in the file's start as cutline does. */
function isStandard({ start, separator, preamble, rows, names }: Layout): boolean {
  const seen = start.slice(0, (rows.at(-1) ?? preamble[preamble.length - 1]).end);
  return (
    new Set(seen.match(/\r\n?|\n/g)).size === 1 &&
    preamble.every(({ text, hasOpenQuote }) => !hasOpenQuote && !/[\r\n]/.test(text)) &&
    rows.every(({ text, fields }) => text === "" || fields.length >= names.length) &&
    !(separator === " " && / {2}|^ /m.test(seen))
  );
}
