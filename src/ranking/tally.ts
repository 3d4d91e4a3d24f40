import type { Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { findRanges, type Ranges } from "./ranges.js";
import type { ScoredRows } from "./rows.js";

/** A tally has one cache line of these sums for each range's other rows, followed by one for its hits. */
export const ROWS = 0;
export const WEIGHT = 1;
const WEIGHT_ERROR = 2;
export const SQUARES = 3;
export const REVENUE = 4;
export const COST = 5;
export const LOWEST = 6;
export const HIGHEST = 7;
export const HIT_LINE = 8;
export const PER_RANGE = 16;

export interface TallyInput extends Span {
  rows: ScoredRows;
  ranges: Ranges;
  /** Receives each row's range. */
  rangeOfRow: Uint16Array;
}

/** Few enough rows that their scores are still in cache when they are read a second time. */
const ROWS_AT_ONCE = 4096;

export const tallyTask: Task<TallyInput, Float64Array> = {
  name: "tally",
  run({ rows, ranges, rangeOfRow, start, end }) {
    const tally = emptyTally(ranges.floors.length);
    for (let first = start; first < end; first += ROWS_AT_ONCE) {
      const last = Math.min(end, first + ROWS_AT_ONCE);
      findRanges(ranges, rows.score, first, last, rangeOfRow);
      tallyRows(rows, rangeOfRow, first, last, tally);
    }
    finishTally(tally, rows);
    return tally;
  },
};

function emptyTally(ranges: number): Float64Array {
  const tally = new Float64Array(ranges * PER_RANGE);
  for (let line = 0; line < tally.length; line += HIT_LINE) {
    tally[line + LOWEST] = Infinity;
    tally[line + HIGHEST] = -Infinity;
  }
  return tally;
}

function tallyRows(rows: ScoredRows, rangeOfRow: Uint16Array, start: number, end: number, tally: Float64Array): void {
  const { score, hit, weight, revenue, cost } = rows;
  for (let row = start; row < end; row++) {
    const line = rangeOfRow[row] * PER_RANGE + hit[row] * HIT_LINE;
    if (score[row] < tally[line + LOWEST]) tally[line + LOWEST] = score[row];
    if (score[row] > tally[line + HIGHEST]) tally[line + HIGHEST] = score[row];
    tally[line + ROWS]++;
    let rowWeight = 1;
    if (weight !== null) {
      rowWeight = weight[row];
      // Adding a million weights of 0.1 drifts by more than an edge may, so the rounding is collected.
      const before = tally[line + WEIGHT];
      const after = before + rowWeight;
      tally[line + WEIGHT] = after;
      tally[line + WEIGHT_ERROR] += rowWeight - (after - before);
      tally[line + SQUARES] += rowWeight * rowWeight;
    }
    if (revenue !== null) tally[line + REVENUE] += rowWeight * revenue[row];
    if (cost !== null) tally[line + COST] += rowWeight * cost[row];
  }
}

/** Does once per line what would otherwise be done for every row. */
function finishTally(tally: Float64Array, { weight, scale, frequencyWeights }: ScoredRows): void {
  for (let line = 0; line < tally.length; line += HIT_LINE) {
    const isHit = line % PER_RANGE === HIT_LINE;
    const factor = isHit ? scale.hit : scale.other;
    const total = weight ? tally[line + WEIGHT] + tally[line + WEIGHT_ERROR] : tally[line + ROWS];
    tally[line + WEIGHT] = factor * total;
    tally[line + SQUARES] = factor * factor * (weight && !frequencyWeights ? tally[line + SQUARES] : total);
    tally[line + REVENUE] = isHit ? factor * tally[line + REVENUE] : 0;
    tally[line + COST] *= factor;
  }
}

export function addTallies(tallies: Float64Array[]): Float64Array {
  const all = tallies[0].slice();
  for (const tally of tallies.slice(1)) {
    for (let line = 0; line < all.length; line += HIT_LINE) {
      for (let sum = line; sum < line + LOWEST; sum++) all[sum] += tally[sum];
      all[line + LOWEST] = Math.min(all[line + LOWEST], tally[line + LOWEST]);
      all[line + HIGHEST] = Math.max(all[line + HIGHEST], tally[line + HIGHEST]);
    }
  }
  return all;
}

export const bothClasses = (tally: Float64Array, range: number, sum: number): number =>
  tally[range * PER_RANGE + sum] + tally[range * PER_RANGE + HIT_LINE + sum];

/** Adding zero turns -0 into 0. */
export const highestIn = (tally: Float64Array, range: number): number =>
  Math.max(tally[range * PER_RANGE + HIGHEST], tally[range * PER_RANGE + HIT_LINE + HIGHEST]) + 0;

/** Whether a range has more than one score, so that its rows must be ordered. */
export const isMixed = (tally: Float64Array, range: number): boolean =>
  Math.min(tally[range * PER_RANGE + LOWEST], tally[range * PER_RANGE + HIT_LINE + LOWEST]) < highestIn(tally, range);
