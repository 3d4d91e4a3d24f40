import { type Amounts, weightOf } from "./blocks.js";
import { type Criteria, costOf, criteria, type Money } from "./criteria.js";
import { amountsOf, type RankedList, type Top, topAtDepth, wholeBlocks } from "./list.js";
import { clamp } from "./ratio.js";
import { type Interval, wilsonInterval } from "./uncertainty.js";

export interface Quantile extends Criteria {
  /** The share of all weight in this quantile and those above it. */
  depth: number;
  minScore: number;
  maxScore: number;
  meanScore: number;
  /** Wilson's 95% interval for `response`. */
  responseInterval: Interval;
  /** The figures of this quantile and all above it. */
  cumulative: Criteria;
}

export const QUANTILE_NAMES = { quartiles: 4, quintiles: 5, deciles: 10, vingtiles: 20, percentiles: 100 } as const;

export const equalDepths = (count: number): number[] => Array.from({ length: count }, (_, i) => (i + 1) / count);

/** Cuts the list at each depth. A tie block that straddles an edge is shared in proportion to weight. */
export function quantiles(list: RankedList, depths: readonly number[], money: Money | null): Quantile[] {
  let above = wholeBlocks(0);
  return depths.map((depth) => {
    const top = depth === 1 ? wholeBlocks(list.blocks.length) : topAtDepth(list, depth);
    const { rows, squares, ...scores } = sliceBetween(list, above, top);
    above = top;
    const weight = weightOf(rows);
    return {
      depth,
      ...scores,
      ...criteria(rows, list.total, money, costOf),
      responseInterval: wilsonInterval(rows.hits / weight, (weight * weight) / squares),
      cumulative: criteria(amountsOf(list, top), list.total, money),
    };
  });
}

function sliceBetween({ blocks, total }: RankedList, above: Top, top: Top) {
  const last = top.blocks - 1;
  const first = Math.min(above.share === 1 ? above.blocks : above.blocks - 1, last);
  let [hits, others, revenue, cost] = [0, 0, 0, 0];
  let squares = 0;
  let scoreSum = 0;
  for (let block = first; block <= last; block++) {
    const share = (block === last ? top.share : 1) - (block === above.blocks - 1 ? above.share : 0);
    hits += share * blocks.hits[block];
    others += share * blocks.others[block];
    revenue += share * blocks.revenue[block];
    cost += share * blocks.cost[block];
    squares += share * (blocks.hitSquares[block] + blocks.otherSquares[block]);
    // Weights are shares of the total here, so that the largest scores cannot overflow.
    scoreSum += blocks.meanScore[block] * ((share * (blocks.hits[block] + blocks.others[block])) / weightOf(total));
  }
  const rows: Amounts = { hits, others, revenue, cost };
  const [minScore, maxScore] = [blocks.minScore[last], blocks.maxScore[first]];
  const meanScore = clamp(scoreSum / (weightOf(rows) / weightOf(total)), minScore, maxScore);
  return { rows, squares, minScore, maxScore, meanScore };
}
