import { CutlineError, quote } from "./error.js";
import { fold } from "./names.js";

export type DecimalMark = "point" | "comma";

/** How the values of a table are written. */
export interface Spelling {
  /** The words that mean a missing value, in place of the usual ones. An empty value is always missing. */
  missing?: string[];
  decimal?: DecimalMark;
  /** Whether labels in one column that differ only by letter case are one class. Unsaid, they are refused. */
  letterCase?: "ignore" | "keep";
}

const USUAL_MISSING = ["NA", "N/A", "NaN", "null", "$null$", "?", ".", "*", "#N/A"];

export const missingWords = ({ missing = USUAL_MISSING }: Spelling): string[] => ["", ...missing];

export function missingTest(spelling: Spelling): (text: string) => boolean {
  const words = new Set(missingWords(spelling).map(fold));
  return (text) => words.has(fold(text));
}

const SPACES = " \u00a0\u202f\u2009";
const CURRENCY = `[${SPACES}]*[$€£¥￥₹₩][${SPACES}]*`;

/** Matches a whole number as people write it. The syntax is what JavaScript and SQL engines share. */
export function numberPattern(mark: DecimalMark): string {
  const [decimal, thousands] = mark === "point" ? ["[.]", ","] : [",", "."];
  const whole = `(?:[0-9]+|[1-9][0-9]{0,2}(?:[${thousands}'’${SPACES}][0-9]{3})+)`;
  const digits = `(?:${whole}(?:${decimal}[0-9]*)?|${decimal}[0-9]+)`;
  const sign = "[-+−]?";
  const amount = `(?:${sign}${CURRENCY}|${CURRENCY}${sign})${digits}`;
  const plain = `${sign}${digits}(?:[eE][-+]?[0-9]+|[${SPACES}]*%|${CURRENCY})?`;
  return `^(?:${plain}|${amount}|${sign}(?:[iI][nN][fF](?:inity|INITY)?))$`;
}

/** Matches what is dropped from a number before it is converted: currency, spaces and thousands marks. */
export const ornamentPattern = (mark: DecimalMark): string => `[$€£¥￥₹₩'’${SPACES}${mark === "point" ? "," : "."}]`;

const patternsOf = (mark: DecimalMark) => ({
  number: new RegExp(numberPattern(mark)),
  ornament: new RegExp(ornamentPattern(mark), "g"),
});
const PATTERNS = { point: patternsOf("point"), comma: patternsOf("comma") };

/** NaN when the text is no number. A percentage moves the decimal point, as dividing by 100 would round twice. */
export function parseNumber(text: string, mark: DecimalMark = "point"): number {
  const trimmed = text.trim();
  if (!PATTERNS[mark].number.test(trimmed)) return Number.NaN;
  const bare = trimmed.replace(PATTERNS[mark].ornament, "").replace(",", ".").replace("−", "-").replace("%", "e-2");
  return Number(bare.replace(/inf.*/i, "Infinity"));
}

export function notANumber(column: string, place: string, value: string): CutlineError {
  return new CutlineError(
    "bad-value",
    `Column ${quote(column)}, ${place}: ${quote(value)} is not a number. ` +
      "Correct it, or list it with --missing if it stands for a missing value.",
  );
}

const FLAG_PAIRS = [
  ["1", "0"],
  ["true", "false"],
  ["t", "f"],
  ["yes", "no"],
  ["y", "n"],
  ["oui", "non"],
  ["vrai", "faux"],
  ["ja", "nein"],
  ["sí", "no"],
  ["si", "no"],
];

export const flagWords = (truth: boolean): string[] => FLAG_PAIRS.map((pair) => pair[truth ? 0 : 1]);

const TRUTHS = new Map([true, false].flatMap((truth) => flagWords(truth).map((word) => [word, truth] as const)));

/** What a flag word means; undefined for any other text. */
export const truthOf = (text: string): boolean | undefined => TRUTHS.get(fold(text));

/** `No` for `Yes`, in the same letter case; undefined for text that is no flag word. */
export function oppositeFlag(word: string): string | undefined {
  const key = fold(word);
  const opposite = FLAG_PAIRS.find((pair) => pair.includes(key))?.find((other) => other !== key);
  if (opposite === undefined || word === key) return opposite;
  return word === word.toUpperCase() ? opposite.toUpperCase() : opposite[0].toUpperCase() + opposite.slice(1);
}
