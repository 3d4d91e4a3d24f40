import { WINDOW_SIZE } from "../measures/window.js";
import type { Span } from "../work/parts.js";
import { sized } from "../work/reuse.js";
import { BATCH } from "./batch.js";
import { type Lookout, seesEdge } from "./lookout.js";
import { ordererFor } from "./order.js";
import type { Outcomes } from "./rows.js";
import type { Shelved } from "./shelves.js";

/** Turns one range's rows into blocks. They are numbered with the hits first, which thus lead each tie. */
export interface Blocker {
  /** The rows as taken. Ordering overwrites the scores. */
  scores: Float64Array;
  weights: Float64Array;
  /** The scores in order, and the rows that they belong to. */
  keys: Float64Array;
  order: Int32Array;
  take(shelved: Shelved, hits: Span, others: Span): void;
  sort(count: number): void;
  /** Adds the ordered rows from `first` to the batch until they end or it is full, and gives the first that is left. */
  addBlocks(first: number, range: Range, rows: Outcomes, lookout: Lookout): number;
}

export interface Range {
  allRows: number;
  hitRows: number;
  /** One over the weight of its other rows. Scores enter a mean by their shares of that, which cannot overflow. */
  perWeight: number;
  /** All that lies above the rows that are left. */
  weightAbove: number;
  /** Every score gets a block of its own. */
  isExact: boolean;
}

export const blockerFor = sized(2 ** 18, (capacity): Blocker => {
  const orderer = ordererFor(capacity);
  const { values: scores, keys, order } = orderer;
  const weights = new Float64Array(capacity);
  const costs = new Float64Array(capacity);
  const revenues = new Float64Array(capacity);

  const take = ({ score, weight, revenue, cost }: Shelved, hits: Span, others: Span) => {
    const hitRows = hits.end - hits.start;
    const copy = (column: Float64Array, into: Float64Array) => {
      into.set(column.subarray(hits.start, hits.end));
      into.set(column.subarray(others.start, others.end), hitRows);
    };
    copy(score, scores);
    if (weight) copy(weight, weights);
    else weights.fill(1, 0, hitRows + others.end - others.start);
    if (cost) copy(cost, costs);
    if (revenue) revenues.set(revenue.subarray(hits.start, hits.end));
  };

  /**
   * A run of other rows between two hits becomes one block, unless a figure depends on their order. Then half as many
   * rows are tried, down to one tie, and twice as many after each block that passes.
   */
  const addBlocks = (first: number, range: Range, rows: Outcomes, lookout: Lookout) => {
    // Within nested loops, V8 knows a constant for one only by a local name.
    const ownKeys = keys;
    const ownOrder = order;
    const ownWeights = weights;
    const ownCosts = costs;
    const ownRevenues = revenues;
    const blocks = BATCH;
    const end = range.allRows | 0;
    const hitRows = range.hitRows | 0;
    const perWeight = +range.perWeight;
    const hitScale = +rows.scale.hit;
    const otherScale = +rows.scale.other;
    const hasCost = rows.cost === null ? 0 : 1;
    const hasRevenue = rows.revenue === null ? 0 : 1;
    const areCounts = rows.frequencyWeights ? 1 : 0;
    const longest = range.isExact ? 0 : end;
    let above = +range.weightAbove;
    let block = blocks.length | 0;
    let i = first | 0;
    for (let reach = longest; i < end && block < WINDOW_SIZE; ) {
      const start = i;
      const top = ownKeys[i];
      let hits = 0;
      let hitSquares = 0;
      let hitCost = 0;
      let revenue = 0;
      for (; i < end && ownOrder[i] < hitRows && ownKeys[i] === top; i++) {
        const row = ownOrder[i];
        const weight = ownWeights[row];
        hits += weight;
        hitSquares += weight * weight;
        if (hasCost === 1) hitCost += weight * ownCosts[row];
        if (hasRevenue === 1) revenue += weight * ownRevenues[row];
      }
      const lowest = i > start ? top : ownKeys[Math.min((start + reach) | 0, (end - 1) | 0)];
      let others = 0;
      let otherSquares = 0;
      let otherCost = 0;
      let scoreShare = 0;
      for (; i < end && ownOrder[i] >= hitRows && ownKeys[i] >= lowest; i++) {
        const row = ownOrder[i];
        const weight = ownWeights[row];
        others += weight;
        otherSquares += weight * weight;
        scoreShare += ownKeys[i] * (weight * perWeight);
        if (hasCost === 1) otherCost += weight * ownCosts[row];
      }
      const bottom = ownKeys[i - 1];
      const reached = above + hitScale * hits + otherScale * others;
      if (bottom < top && seesEdge(lookout, above, reached, top, i < end ? ownKeys[i] : -Infinity)) {
        reach = Math.min(reach, (i - start - 1) | 0) >> 1;
        i = start;
        continue;
      }
      reach = Math.min((reach << 1) | 1, longest);
      above = reached;
      blocks.maxScore[block] = top;
      blocks.minScore[block] = bottom;
      blocks.meanScore[block] = bottom < top ? scoreShare / (others * perWeight) : top;
      blocks.hits[block] = hitScale * hits;
      blocks.others[block] = otherScale * others;
      blocks.revenue[block] = hitScale * revenue;
      blocks.cost[block] = hitScale * hitCost + otherScale * otherCost;
      blocks.hitSquares[block] = hitScale * hitScale * (areCounts === 1 ? hits : hitSquares);
      blocks.otherSquares[block] = otherScale * otherScale * (areCounts === 1 ? others : otherSquares);
      block++;
    }
    blocks.length = block;
    range.weightAbove = above;
    return i;
  };

  return { scores, weights, keys, order, take, sort: orderer.sort, addBlocks };
});
