import type { Amounts } from "../measures/blocks.js";
import type { Outcomes } from "./rows.js";

/** A tally has a line of these sums for each range's other rows, followed by one for its hits. */
export const WEIGHT = 0;
export const REVENUE = 1;
export const COST = 2;
/** These two are kept only for ranges that are one tie. */
export const WEIGHT_ERROR = 3;
export const SQUARES = 4;
export const LINE = 5;

export const lineOf = (range: number, hit: number): number => Math.imul((range << 1) | hit, LINE);

/** Adds up the parts' tallies, and does once per line what would otherwise be done for every row. */
export function finishTally(parts: Float64Array[], { scale, frequencyWeights }: Outcomes): Float64Array {
  const tally = new Float64Array(parts[0].length);
  for (const part of parts) addInto(tally, part);
  for (let line = 0; line < tally.length; line += LINE) {
    const isHit = line % (2 * LINE) === LINE;
    const factor = isHit ? scale.hit : scale.other;
    const weight = tally[line + WEIGHT] + tally[line + WEIGHT_ERROR];
    tally[line + WEIGHT] = factor * weight;
    tally[line + SQUARES] = factor * factor * (frequencyWeights ? weight : tally[line + SQUARES]);
    tally[line + REVENUE] = isHit ? factor * tally[line + REVENUE] : 0;
    tally[line + COST] *= factor;
  }
  return tally;
}

function addInto(sums: Float64Array, part: Float64Array): void {
  for (let i = 0; i < sums.length; i++) sums[i] += part[i];
}

export function amountsIn(tally: Float64Array, range: number): Amounts {
  const others = lineOf(range, 0);
  const hits = lineOf(range, 1);
  return {
    hits: tally[hits + WEIGHT],
    others: tally[others + WEIGHT],
    revenue: tally[hits + REVENUE],
    cost: tally[hits + COST] + tally[others + COST],
  };
}
