import { CutlineError, counted, quote } from "./error.js";

export const LIMITS = {
  classes: 1000,
  groups: 10_000,
  models: 200,
  quantiles: 1000,
  // A result holds these for every group, so they are what its size is made of.
  rankings: 50_000,
  quantileRows: 500_000,
  tableCells: 10_000_000,
  pairs: 200_000,
} as const;

export function tooManyValues(column: string, flag: string, limit: number): CutlineError {
  return new CutlineError(
    "too-large",
    `Column ${quote(column)} has more than ${counted(limit)} different values, the limit for ${flag}. ` +
      `It may be an identifier: give ${flag} a column with fewer values.`,
  );
}
