import { inRuns, ROWS_PER_RUN, type Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { SHELF_ROOM } from "./ranges.js";
import type { ScoredRows } from "./rows.js";
import type { Shelved, Workspace } from "./shelves.js";
import { COST, LINE, REVENUE, SQUARES, WEIGHT, WEIGHT_ERROR } from "./tally.js";

/** In place of a cursor, for the shelves of a range that is one tie: its rows are only tallied. */
export const NOT_SCATTERED = -1;

export interface ScatterInput extends Span, Workspace {
  rows: ScoredRows;
  /** For each shelf, where this part's rows begin. */
  cursors: Int32Array;
}

// This thread's own, which V8 reads without checks because they are constants.
const NEXT = new Int32Array(SHELF_ROOM);
const TALLY = new Float64Array(SHELF_ROOM * LINE);
const SHELVES = new Uint16Array(ROWS_PER_RUN);
const WEIGHTS = new Float64Array(ROWS_PER_RUN);
const PLACES = new Int32Array(ROWS_PER_RUN);
const HIT_ROWS = new Int32Array(ROWS_PER_RUN);
const ALL_ROWS = new Int32Array(Array(ROWS_PER_RUN).keys());

/** Puts each row on its shelf, and gives the part's tally. */
export const scatterTask: Task<ScatterInput, Float64Array> = {
  name: "scatter",
  run({ rows: { score, weight, revenue, cost }, shelfOfRow, cursors, shelved, ...part }) {
    const tally = TALLY.subarray(0, cursors.length * LINE).fill(0);
    NEXT.set(cursors);
    WEIGHTS.fill(1);
    inRuns(part, (start, end) => {
      const count = end - start;
      SHELVES.set(shelfOfRow.subarray(start, end));
      if (weight) WEIGHTS.set(weight.subarray(start, end));
      scatterRun(score.subarray(start, end), shelved);
      if (revenue) scatterMoney(revenue.subarray(start), shelved.revenue, REVENUE, HIT_ROWS, listHits(count));
      if (cost) scatterMoney(cost.subarray(start), shelved.cost, COST, ALL_ROWS, count);
    });
    return tally.slice();
  },
};

function scatterRun(scores: Float64Array, { score, weight }: Shelved): void {
  for (let i = 0, stop = scores.length | 0; i < stop; i++) {
    const shelf = SHELVES[i];
    const line = shelf * LINE;
    const rowWeight = WEIGHTS[i];
    const before = TALLY[line + WEIGHT];
    TALLY[line + WEIGHT] = before + rowWeight;
    const place = NEXT[shelf];
    PLACES[i] = place;
    if (place === NOT_SCATTERED) {
      // Adding a million weights of 0.1 drifts by more than an edge may, so the rounding is collected.
      TALLY[line + WEIGHT_ERROR] += rowWeight - (before + rowWeight - before);
      TALLY[line + SQUARES] += rowWeight * rowWeight;
      continue;
    }
    NEXT[shelf] = place + 1;
    score[place] = scores[i] + 0;
    if (weight !== null) weight[place] = rowWeight;
  }
}

function listHits(count: number): number {
  let hits = 0;
  for (let i = 0, stop = count | 0; i < stop; i++) {
    HIT_ROWS[hits] = i;
    hits = (hits + (SHELVES[i] & 1)) | 0;
  }
  return hits;
}

/** Sends an amount after the first `count` of the `listed` rows of the run. */
function scatterMoney(
  amounts: Float64Array,
  into: Float64Array | null,
  sum: number,
  listed: Int32Array,
  count: number,
) {
  for (let next = 0, offset = sum | 0, stop = count | 0; next < stop; next++) {
    const i = listed[next];
    const amount = amounts[i];
    TALLY[(SHELVES[i] * LINE + offset) | 0] += WEIGHTS[i] * amount;
    if (PLACES[i] !== NOT_SCATTERED) (into as Float64Array)[PLACES[i]] = amount;
  }
}

export interface CollectInput extends ScatterInput {
  /** The placement for each shelf that was not scattered. */
  tiePlacements: Float64Array;
  placements: Float64Array;
}

/** Retraces the scatter to fetch each row's placement, which the sweep left in place of its score. */
export const collectTask: Task<CollectInput, void> = {
  name: "collect",
  run(input) {
    NEXT.set(input.cursors);
    inRuns(input, (start, end) => collectRows(input, start, end));
  },
};

function collectRows({ shelfOfRow, shelved, tiePlacements, placements }: CollectInput, start: number, end: number) {
  const { score } = shelved;
  for (let row = start; row < end; row++) {
    const shelf = shelfOfRow[row];
    placements[row] = NEXT[shelf] === NOT_SCATTERED ? tiePlacements[shelf] : score[NEXT[shelf]++];
  }
}
