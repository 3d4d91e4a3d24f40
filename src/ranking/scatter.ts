import type { Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import type { Outcomes, ScoredRows } from "./rows.js";

/**
 * A row travels to its range as one record, so that ordering a range never reaches back into the columns:
 * its score, its weight (negative unless it is a hit), then its revenue and its cost if they are columns.
 */
export const recordSize = ({ revenue, cost }: Outcomes): number => 2 + (revenue ? 1 : 0) + (cost ? 1 : 0);

/** In place of a cursor, for a range whose rows stay where they are. */
export const NOT_SCATTERED = -1;

export interface ScatterInput extends Span {
  rows: ScoredRows;
  rangeOfRow: Uint16Array;
  /** For each range, the record at which this part's rows begin. */
  cursors: Int32Array;
  records: Float64Array;
}

export const scatterTask: Task<ScatterInput, void> = {
  name: "scatter",
  run({ rows, rangeOfRow, cursors, records, start, end }) {
    const { score, hit, weight, revenue, cost } = rows;
    const size = recordSize(rows);
    const next = cursors.slice();
    const signedScale = Float64Array.of(-rows.scale.other, rows.scale.hit);
    for (let row = start; row < end; row++) {
      const range = rangeOfRow[row];
      const record = next[range];
      if (record === NOT_SCATTERED) continue;
      next[range] = record + 1;
      const at = record * size;
      records[at] = score[row] + 0;
      records[at + 1] = weight === null ? signedScale[hit[row]] : signedScale[hit[row]] * weight[row];
      if (revenue !== null) records[at + 2] = revenue[row];
      if (cost !== null) records[at + size - 1] = cost[row];
    }
  },
};

export interface CollectInput extends ScatterInput {
  /** The placements in each range that was not scattered: its other rows', then its hits'. */
  rangePlacements: Float64Array;
  placements: Float64Array;
}

/** Retraces the scatter to fetch each row's placement, which the sweep left in place of its score. */
export const collectTask: Task<CollectInput, void> = {
  name: "collect",
  run({ rows, rangeOfRow, cursors, records, rangePlacements, placements, start, end }) {
    const size = recordSize(rows);
    const next = cursors.slice();
    for (let row = start; row < end; row++) {
      const range = rangeOfRow[row];
      placements[row] =
        next[range] === NOT_SCATTERED ? rangePlacements[2 * range + rows.hit[row]] : records[next[range]++ * size];
    }
  },
};
