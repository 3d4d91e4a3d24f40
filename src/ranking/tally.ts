import type { Amounts } from "../measures/blocks.js";
import type { ByClass } from "../measures/uncertainty.js";
import type { Outcomes } from "./rows.js";
import { shelfOf } from "./shelves.js";

/** A tally has a line of these sums for each shelf, before any scaling. */
export const WEIGHT = 0;
export const REVENUE = 1;
export const COST = 2;
/** These two are kept only for ranges that are one tie. */
export const WEIGHT_ERROR = 3;
export const SQUARES = 4;
export const LINE = 5;

export function addTallies([tally, ...others]: Float64Array[]): Float64Array {
  for (const other of others) addInto(tally, other);
  for (let line = 0; line < tally.length; line += LINE) tally[line + WEIGHT] += tally[line + WEIGHT_ERROR];
  return tally;
}

function addInto(sums: Float64Array, part: Float64Array): void {
  for (let i = 0; i < sums.length; i++) sums[i] += part[i];
}

export function amountsIn(tally: Float64Array, range: number, scale: ByClass<number>): Amounts {
  const others = shelfOf(range, 0) * LINE;
  const hits = shelfOf(range, 1) * LINE;
  return {
    hits: scale.hit * tally[hits + WEIGHT],
    others: scale.other * tally[others + WEIGHT],
    revenue: scale.hit * tally[hits + REVENUE],
    cost: scale.hit * tally[hits + COST] + scale.other * tally[others + COST],
  };
}

/** Under frequency weights each record adds its own square. */
export const squaresIn = (tally: Float64Array, range: number, hit: number, rows: Outcomes): number =>
  (hit ? rows.scale.hit : rows.scale.other) ** 2 *
  tally[shelfOf(range, hit) * LINE + (rows.frequencyWeights ? WEIGHT : SQUARES)];
