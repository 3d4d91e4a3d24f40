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
  const lakhs = mark === "point" ? "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" : "";
  const whole = `(?:[0-9]+|[1-9][0-9]{0,2}(?:[${thousands}'’${SPACES}][0-9]{3})+${lakhs})`;
  const digits = `(?:${whole}(?:${decimal}[0-9]*)?|${decimal}[0-9]+)`;
  const sign = "[-+−]?";
  const amount = `(?:${sign}${CURRENCY}|${CURRENCY}${sign})${digits}`;
  const plain = `${sign}${digits}(?:[eE][-+]?[0-9]+|[${SPACES}]*%|${CURRENCY})?`;
  const loss = `(?:(?:${CURRENCY})?[(]|[(]${CURRENCY})${digits}(?:${CURRENCY})?[)]`;
  return `^(?:${plain}|${amount}|${loss}|${sign}[iI][nN][fF](?:[iI][nN][iI][tT][yY])?)$`;
}

/** Matches what is dropped from a number before it is converted: currency, spaces and thousands marks. */
export const ornamentPattern = (mark: DecimalMark): string => `[$€£¥￥₹₩'’${SPACES}${mark === "point" ? "," : "."}]`;

const patternsOf = (mark: DecimalMark) => ({
  number: new RegExp(numberPattern(mark)),
  ornament: new RegExp(ornamentPattern(mark), "g"),
});
const PATTERNS = { point: patternsOf("point"), comma: patternsOf("comma") };

/**
 * NaN when the text is no number. Brackets are an accountant's minus sign. A percentage moves the decimal point, as
 * dividing by 100 would round twice.
 */
export function parseNumber(text: string, mark: DecimalMark = "point"): number {
  const trimmed = text.trim();
  if (!PATTERNS[mark].number.test(trimmed)) return Number.NaN;
  const bare = trimmed.replace(PATTERNS[mark].ornament, "").replace(",", ".").replace(/[−(]/, "-");
  return Number(bare.replace(")", "").replace("%", "e-2").replace(/inf.*/i, "Infinity"));
}

/** What a value can show about its column, as bits that add up over the column. `1,200` is a number by either mark. */
export const EVIDENCE = { point: 1, comma: 2, eitherMark: 4, word: 8 } as const;

function evidenceOf(text: string): number {
  const [point, comma] = [PATTERNS.point.number.test(text), PATTERNS.comma.number.test(text)];
  if (point && comma) return text.includes(",") ? EVIDENCE.eitherMark : 0;
  if (point || comma) return point ? EVIDENCE.point : EVIDENCE.comma;
  return EVIDENCE.word;
}

/** The evidence of a column's values, up to the first that is no number. */
export function evidenceIn(texts: Iterable<string>, spelling: Spelling): number {
  const isMissing = missingTest(spelling);
  let evidence = 0;
  for (const text of texts) {
    if (!isMissing(text)) evidence |= evidenceOf(text.trim());
    if (evidence & EVIDENCE.word) break;
  }
  return evidence;
}

/** The decimal mark that a column's own values settle, if they do. */
export function markOf(evidence: number): DecimalMark | undefined {
  if (evidence & EVIDENCE.point) return "point";
  return evidence & EVIDENCE.comma ? "comma" : undefined;
}

export function ambiguousNumber(column: string, place: string, value: string): CutlineError {
  return new CutlineError(
    "ambiguous",
    `Column ${quote(column)}, ${place}: ${quote(value)} may be ${parseNumber(value, "point")} or ` +
      `${parseNumber(value, "comma")}. Add --decimal point for the first, or --decimal comma for the second.`,
    { option: "decimal", choices: ["point", "comma"] },
  );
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
