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

/** The row that starts at `start`. Null at the text's end or, unless the text `isWhole`, where the row may go on. */
export type Splitter = (text: string, start: number, isWhole: boolean) => TextRow | null;

export const isBlank = (fields: string[]): boolean => fields.every((field) => field.trim() === "");

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * Splits the rows that DuckDB cannot be trusted with: a file's start, and files that break the CSV standard. Lenient
 * parsers let an open quote swallow rows, and strict ones refuse `5" disk` or mixed line ends.
 */
export function splitterOf(separator: string): Splitter {
  const mark = escaped(separator);
  const padding = separator === " " ? "" : " *";
  const inside = '[^"]*(?:""[^"]*)*';
  const plain = `[^${mark}\\r\\n"]*`;
  // A quoted field; one that starts otherwise; or one such as `"Best" Buy`, whose quotes pair up within it.
  const forms = `${padding}"(${inside})"${padding}|((?!${padding}")[^${mark}\\r\\n]*|(?:${plain}"${plain}")+${plain})`;
  const field = new RegExp(`(?:${forms})(${mark}|\\r\\n?|\\n|$)`, "y");
  const unclosed = new RegExp(`${padding}"${inside}$`, "y");
  const line = /([^\r\n]*)(?:\r\n?|\n|$)/y;

  const rowAt: Splitter = (text, start, isWhole) => {
    line.lastIndex = field.lastIndex = start;
    const first = (line.exec(text) as RegExpExecArray)[1];
    const asLine = (hasOpenQuote: boolean) => ({
      fields: first.split(separator),
      text: first,
      end: line.lastIndex,
      hasOpenQuote,
    });
    if (!first.includes('"')) return asLine(false);
    const fields: string[] = [];
    for (;;) {
      unclosed.lastIndex = field.lastIndex;
      const match = field.exec(text);
      if (!match) return !isWhole && unclosed.test(text) ? null : asLine(true);
      const [, quoted, bare, after] = match;
      fields.push(bare ?? quoted.replaceAll('""', '"'));
      const end = field.lastIndex;
      if (after !== separator) return { fields, text: text.slice(start, end - after.length), end, hasOpenQuote: false };
    }
  };
  return (text, start, isWhole) => {
    // Joining files with `copy` on Windows leaves a Ctrl-Z at the end.
    const row = start < text.length - Number(text.endsWith("\x1a")) ? rowAt(text, start, isWhole) : null;
    return row?.end === text.length && !isWhole ? null : row;
  };
}

/** Matches, at its `lastIndex`, one line that is not blank and holds exactly `width` fields in standard form. */
export function standardLine(separator: string, width: number): RegExp {
  const mark = escaped(separator);
  const field = `(?:[^${mark}"\\r\\n]*|"[^"\\r\\n]*")`;
  return new RegExp(`(?=[^\\r\\n]*?[^\\s"${mark}])${field}(?:${mark}${field}){${width - 1}}\\r?\\n`, "y");
}
