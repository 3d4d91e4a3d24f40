import { inRuns, type Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { SHELF_ROOM } from "./ranges.js";
import { type Fields, fieldsOf } from "./records.js";
import type { ScoredRows } from "./rows.js";
import { COST, LINE, REVENUE, SQUARES, WEIGHT, WEIGHT_ERROR } from "./tally.js";

/** In place of a cursor, for the shelves of a range that is one tie: its rows are only tallied. */
export const NOT_SCATTERED = -1;

export interface ScatterInput extends Span {
  rows: ScoredRows;
  shelfOfRow: Uint16Array;
  /** For each shelf, where this part's records begin. */
  cursors: Int32Array;
  records: Float64Array;
}

// This thread's own, which V8 reads without checks because they are constants.
const NEXT = new Int32Array(SHELF_ROOM);
const TALLY = new Float64Array(SHELF_ROOM * LINE);

/** Writes each row's record, and gives the part's tally. */
export const scatterTask: Task<ScatterInput, Float64Array> = {
  name: "scatter",
  run({ rows, shelfOfRow, cursors, records, ...part }) {
    const tally = TALLY.subarray(0, cursors.length * LINE).fill(0);
    const fields = fieldsOf(rows);
    NEXT.set(cursors);
    inRuns(part, (start, end) => scatterRows(rows, fields, shelfOfRow, records, start, end));
    return tally.slice();
  },
};

function scatterRows(
  { score, weight, revenue, cost }: ScoredRows,
  { otherSize, revenue: revenueField }: Fields,
  shelfOfRow: Uint16Array,
  records: Float64Array,
  start: number,
  end: number,
): void {
  for (let row = start | 0, stop = end | 0; row < stop; row++) {
    const shelf = shelfOfRow[row];
    const line = shelf * LINE;
    const rowWeight = weight === null ? 1 : weight[row];
    const before = TALLY[line + WEIGHT];
    TALLY[line + WEIGHT] = before + rowWeight;
    if (revenue !== null) TALLY[line + REVENUE] += rowWeight * revenue[row];
    if (cost !== null) TALLY[line + COST] += rowWeight * cost[row];
    const at = NEXT[shelf];
    if (at === NOT_SCATTERED) {
      // Adding a million weights of 0.1 drifts by more than an edge may, so the rounding is collected.
      TALLY[line + WEIGHT_ERROR] += rowWeight - (before + rowWeight - before);
      TALLY[line + SQUARES] += rowWeight * rowWeight;
      continue;
    }
    let next = (at + otherSize) | 0;
    if (revenue !== null) {
      // A branch would often guess wrong, so another row's revenue is written too, where its score then covers it.
      records[(at + (revenueField & (0 - (shelf & 1)))) | 0] = revenue[row];
      next = (next + (shelf & 1)) | 0;
    }
    NEXT[shelf] = next;
    records[at] = score[row] + 0;
    if (weight !== null) records[(at + 1) | 0] = rowWeight;
    if (cost !== null) records[(at + otherSize - 1) | 0] = cost[row];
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

function collectRows(input: CollectInput, start: number, end: number): void {
  const { rows, shelfOfRow, records, tiePlacements, placements } = input;
  const { otherSize, hitSize } = fieldsOf(rows);
  for (let row = start; row < end; row++) {
    const shelf = shelfOfRow[row];
    if (NEXT[shelf] === NOT_SCATTERED) placements[row] = tiePlacements[shelf];
    else {
      placements[row] = records[NEXT[shelf]];
      NEXT[shelf] += otherSize + (shelf & 1) * (hitSize - otherSize);
    }
  }
}
