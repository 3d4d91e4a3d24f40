import { type Amounts, addAmounts, type Running, weightOf } from "../measures/blocks.js";
import { addBlockLosses, addLosses, type Losses } from "../measures/calibration.js";
import { hitPlacement, otherPlacement } from "../measures/sums.js";
import { Sweep, type SweepPlan, type Swept } from "../measures/sweep.js";
import { WINDOW_SIZE } from "../measures/window.js";
import type { Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { BATCH } from "./batch.js";
import { type Blocker, blockerFor } from "./blocker.js";
import { type Lookout, lookoutFor, seesLimit } from "./lookout.js";
import type { Outcomes } from "./rows.js";
import { type Layout, rowsIn, type Shelved, shelfOf, spanOf } from "./shelves.js";
import { amountsIn, LINE, squaresIn, WEIGHT } from "./tally.js";

/** Consecutive ranges, from `start` to `end`. */
export interface StretchInput extends Span {
  rows: Outcomes;
  floors: Float64Array;
  tally: Float64Array;
  shelved: Shelved;
  layout: Layout;
  plan: SweepPlan;
  above: Amounts;
  /** When given, placements are left here for the shelves of ties, and in place of the shelved scores. */
  tiePlacements: Float64Array | null;
}

/** Orders each range of a stretch, sums its rows into blocks, and measures those. */
export const stretchTask: Task<StretchInput, Swept> = {
  name: "stretch",
  run: (input) => new Stretch(input).measure(),
};

class Stretch {
  private readonly input: StretchInput;
  private readonly sweep: Sweep;
  private readonly lookout: Lookout;
  /** Merged rows no longer have their own scores, so these are summed beforehand. */
  private readonly losses: Losses = { squaredError: 0, logLoss: 0 };

  constructor(input: StretchInput) {
    this.input = input;
    this.sweep = new Sweep({ ...input.plan, probabilities: false }, input.above);
    this.lookout = lookoutFor(input.plan);
  }

  measure(): Swept {
    const { rows, tally, layout, start, end } = this.input;
    BATCH.length = 0;
    for (let range = start, { above } = this.input; range < end; range++) {
      const own = amountsIn(tally, range, rows.scale);
      const below = addAmounts(above, own);
      if (rowsIn(layout, range) > 0) this.addScattered(range, weightOf(above), seesLimit(this.lookout, above, below));
      else if (weightOf(own) > 0) this.addTie(range, own);
      above = below;
    }
    if (BATCH.length > 0) this.flush();
    const { sums, outline } = this.sweep.finish();
    return { sums: { ...sums, ...this.losses }, outline };
  }

  private addTie(range: number, { hits, others, revenue, cost }: Amounts): void {
    const { rows, floors, tally, plan, tiePlacements } = this.input;
    const block = BATCH.length++;
    BATCH.maxScore[block] = BATCH.minScore[block] = BATCH.meanScore[block] = floors[range];
    BATCH.hits[block] = hits;
    BATCH.others[block] = others;
    BATCH.revenue[block] = revenue;
    BATCH.cost[block] = cost;
    BATCH.hitSquares[block] = squaresIn(tally, range, 1, rows);
    BATCH.otherSquares[block] = squaresIn(tally, range, 0, rows);
    if (plan.probabilities) addBlockLosses(this.losses, BATCH, { start: block, end: block + 1 });
    if (tiePlacements) {
      const running = this.flush();
      tiePlacements[shelfOf(range, 0)] = otherPlacement(running, block, plan.total);
      tiePlacements[shelfOf(range, 1)] = hitPlacement(running, block, plan.total);
    } else if (BATCH.length === WINDOW_SIZE) this.flush();
  }

  private addScattered(index: number, weightAbove: number, hasLimit: boolean): void {
    const { rows, tally, shelved, layout, plan, tiePlacements } = this.input;
    const hits = spanOf(layout, shelfOf(index, 1));
    const others = spanOf(layout, shelfOf(index, 0));
    const hitRows = hits.end - hits.start;
    const count = rowsIn(layout, index);
    const blocker = blockerFor(count);
    const { scores, weights } = blocker;
    blocker.take(shelved, hits, others);
    if (plan.probabilities) {
      addLosses(this.losses, scores.subarray(0, hitRows), weights, 1, rows.scale.hit);
      addLosses(this.losses, scores.subarray(hitRows, count), weights.subarray(hitRows), 0, rows.scale.other);
    }
    blocker.sort(count);
    const perWeight = 1 / tally[shelfOf(index, 0) * LINE + WEIGHT];
    const range = { allRows: count, hitRows, perWeight, weightAbove, isExact: true };
    for (let first = 0; first < count; ) {
      range.isExact = hasLimit || this.sweep.isWhole();
      const last = blocker.addBlocks(first, range, rows, this.lookout);
      if (tiePlacements) this.leavePlacements(blocker, { start: first, end: last }, hits, others);
      else if (BATCH.length === WINDOW_SIZE) this.flush();
      first = last;
    }
  }

  /** The ordered rows of the span are those in the batch. */
  private leavePlacements({ keys, order }: Blocker, { start, end }: Span, hits: Span, others: Span) {
    const running = this.flush();
    const { total } = this.input.plan;
    const { score } = this.input.shelved;
    const hitRows = hits.end - hits.start;
    for (let i = start, block = 0; i < end; i++) {
      if (keys[i] < BATCH.minScore[block]) block++;
      const row = order[i];
      if (row < hitRows) score[hits.start + row] = hitPlacement(running, block, total);
      else score[others.start + row - hitRows] = otherPlacement(running, block, total);
    }
  }

  private flush(): Running {
    const running = this.sweep.add(BATCH);
    BATCH.length = 0;
    return running;
  }
}
