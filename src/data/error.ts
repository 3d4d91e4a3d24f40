export type ErrorCode =
  | "bad-option"
  | "unknown-column"
  | "unknown-class"
  | "bad-value"
  | "bad-expression"
  | "bad-file"
  | "bad-model"
  | "ambiguous"
  | "no-rows"
  | "too-large"
  | "cannot-write"
  | "warehouse";

/** The option that settles an ambiguity, and the values it may take. */
export interface Question {
  option: string;
  choices: string[];
}

/** Bad input. The message says where, what was found and what to do. */
export class CutlineError extends Error {
  override readonly name = "CutlineError";
  readonly code: ErrorCode;
  readonly question: Question | null;

  constructor(code: ErrorCode, message: string, question: Question | null = null) {
    super(message);
    this.code = code;
    this.question = question;
  }
}

/** A count as it appears in a message. */
export const counted = (count: number): string => count.toLocaleString("en-US");

const LONGEST_QUOTE = 120;

/** A user's text as it appears in a message: quoted, on one line, and not too long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** `"a", "b" and "c"`, ending with `and 9 more` past `most`. */
export function quoteAll(texts: readonly string[], most = 12): string {
  const shown = texts.slice(0, most).map(quote);
  if (texts.length > most) shown.push(`${counted(texts.length - most)} more`);
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
