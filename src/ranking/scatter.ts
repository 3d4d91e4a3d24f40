import { inRuns, type Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { RANGE_ROOM } from "./ranges.js";
import type { Outcomes, ScoredRows } from "./rows.js";
import { COST, LINE, lineOf, REVENUE, SQUARES, WEIGHT, WEIGHT_ERROR } from "./tally.js";

/**
 * A row travels to its range as one record, so that ordering a range never reaches back into the columns:
 * its score, its weight (negative unless it is a hit), then its revenue and its cost if they are columns.
 */
export const recordSize = ({ revenue, cost }: Outcomes): number => 2 + (revenue ? 1 : 0) + (cost ? 1 : 0);

/** In place of a cursor, for a range that is one tie: its rows are only tallied. */
export const NOT_SCATTERED = -1;

export interface ScatterInput extends Span {
  rows: ScoredRows;
  rangeOfRow: Uint16Array;
  /** For each range, the record at which this part's rows begin. */
  cursors: Int32Array;
  records: Float64Array;
}

// This thread's own, which V8 reads without checks because they are constants.
const NEXT = new Int32Array(RANGE_ROOM);
const TALLY = new Float64Array(2 * RANGE_ROOM * LINE);
const SIGNED_SCALE = new Float64Array(2);

/** Writes each row's record, and gives the part's tally. */
export const scatterTask: Task<ScatterInput, Float64Array> = {
  name: "scatter",
  run({ rows, rangeOfRow, cursors, records, ...part }) {
    const tally = TALLY.subarray(0, lineOf(cursors.length, 0)).fill(0);
    NEXT.set(cursors);
    SIGNED_SCALE.set([-rows.scale.other, rows.scale.hit]);
    inRuns(part, (start, end) => scatterRows(rows, rangeOfRow, records, start, end));
    return tally.slice();
  },
};

function scatterRows(
  rows: ScoredRows,
  rangeOfRow: Uint16Array,
  records: Float64Array,
  start: number,
  end: number,
): void {
  const { score, hit, weight, revenue, cost } = rows;
  const size = recordSize(rows) | 0;
  for (let row = start | 0, stop = end | 0; row < stop; row++) {
    const range = rangeOfRow[row];
    const isHit = hit[row];
    const line = lineOf(range, isHit);
    const rowWeight = weight === null ? 1 : weight[row];
    const before = TALLY[line + WEIGHT];
    TALLY[line + WEIGHT] = before + rowWeight;
    if (revenue !== null) TALLY[(line + REVENUE) | 0] += rowWeight * revenue[row];
    if (cost !== null) TALLY[(line + COST) | 0] += rowWeight * cost[row];
    const record = NEXT[range];
    if (record === NOT_SCATTERED) {
      // Adding a million weights of 0.1 drifts by more than an edge may, so the rounding is collected.
      TALLY[(line + WEIGHT_ERROR) | 0] += rowWeight - (before + rowWeight - before);
      TALLY[(line + SQUARES) | 0] += rowWeight * rowWeight;
      continue;
    }
    NEXT[range] = (record + 1) | 0;
    const at = Math.imul(record, size);
    records[at] = score[row] + 0;
    records[(at + 1) | 0] = SIGNED_SCALE[isHit] * rowWeight;
    if (revenue !== null) records[(at + 2) | 0] = revenue[row];
    if (cost !== null) records[(at + size - 1) | 0] = cost[row];
  }
}

export interface CollectInput extends ScatterInput {
  /** The placements in each range that was not scattered: its other rows', then its hits'. */
  rangePlacements: Float64Array;
  placements: Float64Array;
}

/** Retraces the scatter to fetch each row's placement, which the sweep left in place of its score. */
export const collectTask: Task<CollectInput, void> = {
  name: "collect",
  run(input) {
    const next = input.cursors.slice();
    inRuns(input, (start, end) => collectRows(input, next, start, end));
  },
};

function collectRows(
  { rows, rangeOfRow, records, rangePlacements, placements }: CollectInput,
  next: Int32Array,
  start: number,
  end: number,
): void {
  const size = recordSize(rows);
  for (let row = start; row < end; row++) {
    const range = rangeOfRow[row];
    placements[row] =
      next[range] === NOT_SCATTERED ? rangePlacements[2 * range + rows.hit[row]] : records[next[range]++ * size];
  }
}
