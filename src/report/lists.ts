import type { Group, Line } from "../evaluation/result.js";
import { type RankedList, rankedList } from "../measures/list.js";

const lists = new WeakMap<Line["blocks"], RankedList>();

/** A result's outline, ready to be cut. Its running sums are made once, however often a page redraws. */
export function listOf({ blocks }: Line): RankedList {
  const list = lists.get(blocks) ?? rankedList(blocks);
  lists.set(blocks, list);
  return list;
}

/** Any number of equal quantiles that divides this is exact for the group's models. */
export const resolutionOf = ({ models }: Group): number =>
  models.find((model) => model.ranking)?.ranking?.resolution ?? 1;
