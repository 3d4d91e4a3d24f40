import { WINDOW_SIZE } from "../measures/window.js";
import { sized } from "../work/reuse.js";
import { BATCH } from "./batch.js";
import type { Lookout } from "./lookout.js";
import { ordererFor } from "./order.js";
import type { Fields } from "./records.js";
import type { Outcomes } from "./rows.js";

/** Turns one range's records into blocks. Its rows are numbered with the hits first, which thus lead each tie. */
export interface Blocker {
  /** The rows as taken. Ordering overwrites the scores. */
  scores: Float64Array;
  weights: Float64Array;
  /** The scores in order, and the rows that they belong to. */
  keys: Float64Array;
  order: Int32Array;
  /** Takes records as the rows from `first` on. */
  take(records: Float64Array, size: number, fields: Fields, first: number): void;
  sort(count: number): void;
  /** Adds the ordered rows from `first` to the batch until they end or it is full, and gives the first that is left. */
  addBlocks(first: number, range: Range, rows: Outcomes, lookout: Lookout): number;
}

export interface Range {
  rows: number;
  hits: number;
  /** One over the weight of its other rows. Scores enter a mean by their shares of that, which cannot overflow. */
  perWeight: number;
}

export const blockerFor = sized(2 ** 18, (capacity): Blocker => {
  const orderer = ordererFor(capacity);
  const { values: scores, keys, order } = orderer;
  const weights = new Float64Array(capacity);
  const costs = new Float64Array(capacity);
  const revenues = new Float64Array(capacity);

  const take = (records: Float64Array, size: number, fields: Fields, first: number) => {
    const stride = size | 0;
    const weight = fields.weight | 0;
    const cost = fields.cost | 0;
    const revenue = size === fields.hitSize ? fields.revenue | 0 : 0;
    for (let row = first | 0, at = 0, end = records.length | 0; at < end; row = (row + 1) | 0, at = (at + stride) | 0) {
      scores[row] = records[at];
      weights[row] = weight === 0 ? 1 : records[(at + weight) | 0];
      if (cost !== 0) costs[row] = records[(at + cost) | 0];
      if (revenue !== 0) revenues[row] = records[(at + revenue) | 0];
    }
  };

  /** A run of other rows between two hits becomes one block, unless a figure depends on their order. */
  const addBlocks = (first: number, range: Range, rows: Outcomes, lookout: Lookout) => {
    // Within nested loops, V8 knows a constant for one only by a local name.
    const ownKeys = keys;
    const ownOrder = order;
    const ownWeights = weights;
    const ownCosts = costs;
    const ownRevenues = revenues;
    const blocks = BATCH;
    const end = range.rows | 0;
    const hitRows = range.hits | 0;
    const perWeight = +range.perWeight;
    const hitScale = +rows.scale.hit;
    const otherScale = +rows.scale.other;
    const hasCost = rows.cost === null ? 0 : 1;
    const hasRevenue = rows.revenue === null ? 0 : 1;
    const areCounts = rows.frequencyWeights ? 1 : 0;
    let block = blocks.length | 0;
    let i = first | 0;
    for (let exactUntil = 0; i < end && block < WINDOW_SIZE; ) {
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
      const lowest = i > start || i < exactUntil ? top : -Infinity;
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
      blocks.maxScore[block] = top;
      blocks.minScore[block] = bottom;
      blocks.meanScore[block] = bottom < top ? scoreShare / (others * perWeight) : top;
      blocks.hits[block] = hitScale * hits;
      blocks.others[block] = otherScale * others;
      blocks.revenue[block] = hitScale * revenue;
      blocks.cost[block] = hitScale * hitCost + otherScale * otherCost;
      blocks.hitSquares[block] = hitScale * hitScale * (areCounts === 1 ? hits : hitSquares);
      blocks.otherSquares[block] = otherScale * otherScale * (areCounts === 1 ? others : otherSquares);
      if (bottom < top && lookout.seesLandmark(block, i < end ? ownKeys[i] : -Infinity)) {
        exactUntil = i;
        i = start;
      } else lookout.pass(block++);
    }
    blocks.length = block;
    return i;
  };

  return { scores, weights, keys, order, take, sort: orderer.sort, addBlocks };
});
