import { CutlineError, quote } from "./error.js";

export const LIMITS = {
  classes: 1000,
  groups: 10_000,
  models: 200,
  quantiles: 1000,
  /** Groups times models: each has its own tables in the result. */
  rankings: 50_000,
} as const;

export function tooManyValues(column: string, flag: string, limit: number): CutlineError {
  return new CutlineError(
    "too-large",
    `Column ${quote(column)} has more than ${limit.toLocaleString("en-US")} different values, the limit for ${flag}. ` +
      `It may be an identifier: give ${flag} a column with fewer values.`,
  );
}
