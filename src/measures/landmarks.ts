import { type Amounts, type Blocks, boundaryAt, lastAtMost, type Running, weightOf } from "./blocks.js";
import type { Money } from "./criteria.js";
import { budgetLimit, holdsPrecision } from "./cutoffs.js";
import { markHull } from "./hull.js";
import { TOLERANCE } from "./ratio.js";

/** The places in a list that its figures depend on, besides the best cuts. */
export interface Landmarks {
  /** Ascending shares of the weight at which a quantile or a cut ends. */
  depths: number[];
  thresholds: number[];
  recall: number | null;
  precision: number | null;
  money: Money | null;
}

/** A stretch of a list, with running sums that count from the top of the whole list. */
export interface Stretch {
  blocks: Blocks;
  running: Running;
  total: Amounts;
}

/** Far wider than any rounding between one way of summing a list and another. */
export const MARGIN = 1e-9;

/** The first and last of the blocks in which a running sum passes a limit. They may lie just outside 0 to `end - 1`. */
export const blocksPassing = (sums: Float64Array, end: number, limit: number) => ({
  first: lastAtMost(sums, end + 1, limit * (1 - MARGIN)),
  last: lastAtMost(sums, end + 1, limit * (1 + MARGIN)),
});

/** Sets `keep[i]` for each boundary of a stretch that a figure of the whole list could depend on. */
export function markLandmarks(stretch: Stretch, landmarks: Landmarks, keep: Uint8Array): void {
  const { blocks, running, total } = stretch;
  const { depths, thresholds, recall, precision, money } = landmarks;
  const end = blocks.length;
  /** Sets apart the blocks in which a running sum passes a limit, and gives the boundary above them. */
  const isolate = (sums: Float64Array, limit: number) => {
    const { first, last } = blocksPassing(sums, end, limit);
    keep.fill(1, Math.max(first, 0), Math.min(last + 2, end + 1));
    return first;
  };

  markDepths(running.weight, end, depths, weightOf(total), keep);
  for (const threshold of thresholds) {
    if (threshold > blocks.maxScore[0] || threshold < blocks.minScore[end - 1]) continue;
    const boundary = boundaryAt(blocks, threshold);
    keep.fill(1, Math.max(boundary - 1, 0), boundary + 1);
  }
  if (recall !== null) keep[lastAtMost(running.hits, end, recall * total.hits * (1 - TOLERANCE)) + 1] = 1;
  if (precision !== null) {
    let boundary = end;
    while (boundary > 0 && !holdsPrecision(running.hits[boundary], running.weight[boundary], precision)) boundary--;
    keep[boundary] = 1;
  }

  markHull(running.others, running.hits, end, keep);
  markWorstGap(stretch, keep);
  if (!money) return;
  const spent = money.cost === "column" ? running.cost : running.weight;
  const earned = money.revenue === "column" ? running.revenue : running.hits;
  if (money.cost === "column" || money.revenue === "column") markHull(spent, earned, end, keep);
  const budget = budgetLimit(money);
  const affordable = budget ? isolate(running[budget.on], budget.limit) : end;
  if (affordable > 0 && affordable < end) markHull(spent, earned, affordable, keep);
}

/** Sets apart the blocks in which each depth falls. There may be a thousand, so one walk down the blocks finds them all. */
function markDepths(weight: Float64Array, end: number, depths: number[], total: number, keep: Uint8Array): void {
  let next = lastAtMost(depths, depths.length, (weight[0] / total) * (1 - 2 * MARGIN)) + 1;
  if (next === depths.length) return;
  let boundary = Math.max(0, lastAtMost(weight, end + 1, depths[next] * total * (1 - MARGIN)));
  for (; next < depths.length; next++) {
    const low = depths[next] * total * (1 - MARGIN);
    const high = depths[next] * total * (1 + MARGIN);
    if (low >= weight[end]) return;
    while (weight[boundary + 1] <= low) boundary++;
    keep[boundary] = 1;
    for (let within = boundary; within < end && weight[within] <= high; ) keep[++within] = 1;
  }
}

/** KS also counts the gap where a model does worse than chance, which the hull does not show. */
function markWorstGap({ blocks, running: { hits, others }, total }: Stretch, keep: Uint8Array): void {
  const odds = total.hits / total.others;
  if (hits[0] >= odds * others[blocks.length]) return;
  let worst = 0;
  let least = hits[0] - odds * others[0];
  for (let boundary = 1; boundary <= blocks.length; boundary++) {
    const gap = hits[boundary] - odds * others[boundary];
    if (gap < least) {
      least = gap;
      worst = boundary;
    }
  }
  keep[worst] = 1;
}
