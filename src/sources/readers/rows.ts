/** One row of delimited text, which may span lines. */
export interface TextRow {
  fields: string[];
  /** As written, without its line end. */
  text: string;
  /** Where the next row starts. */
  end: number;
  /** Whether a field opens a quote that does not close where a field ends. The row is then its first line. */
  hasOpenQuote: boolean;
}

export const isBlank = (fields: string[]): boolean => fields.every((field) => field.trim() === "");

/**
 * Splits the rows that DuckDB cannot be trusted with: a file's start, and files that break the CSV standard. Lenient
 * parsers let an open quote swallow rows, and strict ones refuse `5" disk` or mixed line ends.
 * Unless the text `isWhole`, a last row that may go on is left out.
 */
export function* rowsOf(text: string, separator: string, isWhole: boolean): Generator<TextRow> {
  const line = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  const splitQuoted = quotedSplitter(separator);
  for (let start = 0; start < text.length; ) {
    line.lastIndex = start;
    const [whole, first] = line.exec(text) as RegExpExecArray;
    const quoted = first.includes('"') ? splitQuoted(text, start) : null;
    if (quoted === "unclosed" && !isWhole) return;
    const row =
      quoted === null || typeof quoted === "string"
        ? { fields: first.split(separator), text: first, end: start + whole.length, hasOpenQuote: quoted !== null }
        : quoted;
    if (row.end === text.length && !isWhole) return;
    yield row;
    start = row.end;
  }
}

function quotedSplitter(separator: string) {
  const mark = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const padding = separator === " " ? "" : " *";
  const inside = '[^"]*(?:""[^"]*)*';
  const plain = `[^${mark}\\r\\n"]*`;
  // A quoted field; one that starts otherwise; or one such as `"Best" Buy`, whose quotes pair up within it.
  const forms = `${padding}"(${inside})"${padding}|((?!${padding}")[^${mark}\\r\\n]*|(?:${plain}"${plain}")+${plain})`;
  const field = new RegExp(`(?:${forms})(${mark}|\\r\\n?|\\n|$)`, "y");
  const unclosed = new RegExp(`${padding}"${inside}$`, "y");
  return (text: string, start: number): TextRow | "unclosed" | "misplaced" => {
    const fields: string[] = [];
    for (let at = start; ; at = field.lastIndex) {
      field.lastIndex = unclosed.lastIndex = at;
      const match = field.exec(text);
      if (!match) return unclosed.test(text) ? "unclosed" : "misplaced";
      const [, quoted, bare, after] = match;
      fields.push(bare ?? quoted.replaceAll('""', '"'));
      const end = field.lastIndex;
      if (after !== separator) return { fields, text: text.slice(start, end - after.length), end, hasOpenQuote: false };
    }
  };
}
