import { distance } from "fastest-levenshtein";
import { CutlineError, quote, quoteAll } from "./error.js";

export const tidy = (text: string): string => text.trim().normalize("NFC");

/** What is left of a name when spaces around it, letter case and the form of its accents do not count. */
export const fold = (text: string): string => tidy(text).toLowerCase();

/** The position of the column that a user means by `wanted`, or -1. */
export function matchColumn(names: readonly string[], wanted: string): number {
  for (const simplify of [tidy, fold]) {
    const key = simplify(wanted);
    const matches = names.flatMap((name, index) => (simplify(name) === key ? [index] : []));
    if (matches.length === 1) return matches[0];
    if (matches.length > 1) {
      throw new CutlineError(
        "ambiguous",
        `Columns ${matches.map((index) => index + 1).join(" and ")} are both named ${quote(wanted)}. ` +
          "Rename or remove one of them.",
      );
    }
  }
  return -1;
}

export function findColumn(names: readonly string[], wanted: string, flag: string): number {
  const index = matchColumn(names, wanted);
  if (index < 0) throw unknownColumn(names, wanted, flag);
  return index;
}

export function unknownColumn(names: readonly string[], wanted: string, flag: string): CutlineError {
  return new CutlineError(
    "unknown-column",
    `${flag}: there is no column ${quote(wanted)}.${suggestion(names, wanted)} The columns are ${quoteAll(names, 30)}.`,
  );
}

/** ` Did you mean "score"?`, or nothing when no choice is close. */
export function suggestion(choices: readonly string[], wanted: string): string {
  const key = fold(wanted);
  let nearest = "";
  let least = Math.min(key.length, Math.max(3, key.length / 2));
  for (const choice of choices) {
    const edits = distance(key, fold(choice));
    if (edits < least) [nearest, least] = [choice, edits];
  }
  return nearest ? ` Did you mean ${quote(nearest)}?` : "";
}
