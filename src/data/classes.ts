import { CutlineError, quote } from "./error.js";
import { fold, tidy } from "./names.js";
import { evidenceIn, markOf, missingTest, parseNumber, type Spelling, truthOf } from "./values.js";

/** The classes that a column's different values stand for. */
export interface Classes {
  /** Sorted. */
  names: string[];
  /** For each value, its position in `names`, or -1 if it means missing. */
  positions: number[];
  numeric: boolean;
}

function byCodePoint(first: string, second: string): number {
  for (let i = 0; i < first.length && i < second.length; i++) {
    const difference = (first.codePointAt(i) as number) - (second.codePointAt(i) as number);
    if (difference !== 0) return difference;
  }
  return first.length - second.length;
}

export function sortClasses(names: string[]): string[] {
  if (names.every((name) => !Number.isNaN(parseNumber(name)))) {
    return names.toSorted((a, b) => parseNumber(a) - parseNumber(b));
  }
  return names.toSorted((a, b) => byCodePoint(a.toLowerCase(), b.toLowerCase()) || byCodePoint(a, b));
}

/** Merges the spellings of each class. It needs only a column's different values, so it serves every source. */
export function classesOf(column: string, values: readonly string[], spelling: Spelling): Classes {
  const isMissing = missingTest(spelling);
  const texts = values.map((value) => (isMissing(value) ? null : tidy(value)));
  const mark = markOf(evidenceIn(values, spelling)) ?? spelling.decimal;
  const numeric = texts.every((text) => text === null || !Number.isNaN(parseNumber(text, mark)));
  const shown = numeric
    ? texts.map((text) => (text === null ? null : String(parseNumber(text, mark))))
    : mergeLetterCase(column, texts, spelling);
  const names = sortClasses([...new Set(shown)].filter((name) => name !== null));
  const position = new Map(names.map((name, index) => [name, index]));
  return { names, positions: shown.map((name) => (name === null ? -1 : (position.get(name) as number))), numeric };
}

function mergeLetterCase(column: string, texts: (string | null)[], { letterCase }: Spelling): (string | null)[] {
  if (letterCase === "keep") return texts;
  const first = new Map<string, string>();
  for (const text of texts) {
    if (text === null) continue;
    const seen = first.get(text.toLowerCase()) ?? text;
    if (seen !== text && !letterCase && truthOf(text) === undefined) {
      throw new CutlineError(
        "ambiguous",
        `Column ${quote(column)} has ${quote(seen)} and ${quote(text)}, which differ only by letter case. ` +
          "Add --letter-case ignore if they are the same, or --letter-case keep if they are not.",
        { option: "letterCase", choices: ["ignore", "keep"] },
      );
    }
    first.set(text.toLowerCase(), byCodePoint(text, seen) < 0 ? text : seen);
  }
  return texts.map((text) => (text === null ? null : (first.get(text.toLowerCase()) as string)));
}

/** Whether the classes are flag words that mean different things. */
export function areFlags(names: readonly string[]): boolean {
  const truths = new Set(names.map(truthOf));
  return !truths.has(undefined) && truths.size === names.length;
}

/** The class that a label from elsewhere (an option, another column) stands for, or -1. */
export function matchClass(names: readonly string[], label: string): number {
  const exact = names.indexOf(tidy(label));
  if (exact >= 0) return exact;
  const number = parseNumber(label);
  const truth = truthOf(Number.isNaN(number) ? label : String(number));
  const tests = [
    (name: string) => fold(name) === fold(label),
    (name: string) => !Number.isNaN(number) && parseNumber(name) === number,
    (name: string) => truth !== undefined && truthOf(name) === truth && areFlags(names),
  ];
  const matches = tests.map((test) => names.filter(test)).find((found) => found.length > 0);
  return matches?.length === 1 ? names.indexOf(matches[0]) : -1;
}
