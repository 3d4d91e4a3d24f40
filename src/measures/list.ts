import {
  type Amounts,
  amountsAbove,
  type Blocks,
  blocksOf,
  lastAtMost,
  NOTHING,
  type Running,
  weightOf,
} from "./blocks.js";
import { TOLERANCE } from "./ratio.js";
import { accumulate } from "./window.js";

/** A whole ranked list, ready to be cut anywhere. */
export interface RankedList {
  blocks: Blocks;
  running: Running;
  total: Amounts;
}

/** The top of a list: its first `blocks` blocks, of which the last is taken only by `share`. */
export interface Top {
  blocks: number;
  share: number;
}

export const wholeBlocks = (blocks: number): Top => ({ blocks, share: 1 });

export function rankedList(stored: Blocks): RankedList {
  // One kind of array keeps the loops that the ranking kernel also uses on their fast path.
  const blocks = blocksOf(stored.length, (name) => new Float64Array(stored[name]));
  const running = accumulate(blocks, NOTHING);
  return { blocks, running, total: amountsAbove(running, blocks.length) };
}

export function amountsOf({ blocks, running }: RankedList, top: Top): Amounts {
  if (top.share === 1) return amountsAbove(running, top.blocks);
  const last = top.blocks - 1;
  return {
    hits: running.hits[last] + top.share * blocks.hits[last],
    others: running.others[last] + top.share * blocks.others[last],
    revenue: running.revenue[last] + top.share * blocks.revenue[last],
    cost: running.cost[last] + top.share * blocks.cost[last],
  };
}

/** The largest top whose running sum stays within `limit`, ending inside a block if it must. */
export function topWithin(running: Float64Array, limit: number): Top {
  const boundary = lastAtMost(running, running.length, limit * (1 + TOLERANCE));
  if (boundary === running.length - 1 || running[boundary] >= limit * (1 - TOLERANCE)) return wholeBlocks(boundary);
  return { blocks: boundary + 1, share: (limit - running[boundary]) / (running[boundary + 1] - running[boundary]) };
}

export const topAtDepth = (list: RankedList, depth: number): Top =>
  topWithin(list.running.weight, depth * weightOf(list.total));
