import { CutlineError, counted, quote } from "./error.js";

/** Why rows are dropped, in the words that results use. A row counts under the first reason that it meets. */
export const DROPPED = {
  where: "not kept by --where",
  missing: (column: string) => `missing ${column}`,
  zeroWeight: "weight of 0",
};

export interface Dropped {
  reason: string;
  count: number;
}

/** Intervals need the fourth power of a weight, so their size must leave room for that. */
export const LARGEST_WEIGHT = 1e50;

export function noRows(read: number, dropped: Dropped[]): CutlineError {
  if (read === 0)
    return new CutlineError("no-rows", "The data has no rows below its header. Check that it is the right file.");
  const reasons = dropped.map(({ reason, count }) => `${counted(count)} ${reason}`).join(", ");
  return new CutlineError(
    "no-rows",
    `No rows are left (dropped: ${reasons}). Check the columns and conditions that you named.`,
  );
}

const badValue = (column: string, place: string, problem: string) =>
  new CutlineError("bad-value", `Column ${quote(column)}, ${place}: ${problem}`);

export function badWeight(column: string, place: string, weight: number): CutlineError {
  if (weight < 0) return badValue(column, place, `${weight} is negative. Weights must be 0 or more.`);
  return badValue(
    column,
    place,
    `${weight} is the largest weight. Rescale the weights so that it is from 1e-50 to 1e50.`,
  );
}

export function badAmount(amount: "revenue" | "cost", column: string, place: string, value: number): CutlineError {
  if (Number.isNaN(value)) {
    const row = amount === "revenue" ? "a hit" : "this row";
    return badValue(column, place, `${row} has no ${amount}. Fill it in, or leave such rows out with --where.`);
  }
  const rule = Number.isFinite(value)
    ? "is negative. Costs must be 0 or more."
    : "is not an amount. Give a finite number.";
  return badValue(column, place, `${value} ${rule}`);
}
