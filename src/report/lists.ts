import type { Line } from "../evaluation/result.js";
import { type RankedList, rankedList } from "../measures/list.js";

const lists = new WeakMap<Line["blocks"], RankedList>();

/** A result's outline, ready to be cut. Its running sums are made once, however often a page redraws. */
export function listOf({ blocks }: Line): RankedList {
  const list = lists.get(blocks) ?? rankedList(blocks);
  lists.set(blocks, list);
  return list;
}
