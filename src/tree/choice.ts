import { TOLERANCE } from "../measures/ratio.js";
import type { TreeMethod, TreeSize } from "./result.js";

/** The position of the smallest tree with the least validation cost. */
export function leastCostly(sequence: readonly TreeSize[]): number {
  const least = sequence.reduce((cost, size) => Math.min(cost, size.validationCost ?? 0), Infinity);
  return firstWithin(sequence, least);
}

const firstWithin = (sequence: readonly TreeSize[], cost: number) =>
  sequence.findIndex((size) => (size.validationCost ?? 0) <= cost * (1 + TOLERANCE));

export function chooseSize(sequence: readonly TreeSize[], choice: TreeMethod["choice"]): number {
  if (choice.rule === "largest") return sequence.length - 1;
  if (choice.rule === "leaves") return sequence.findLastIndex(({ leaves }) => leaves <= choice.most);
  const { validationCost, standardError } = sequence[leastCostly(sequence)];
  return firstWithin(sequence, (validationCost ?? 0) + choice.errors * (standardError ?? 0));
}
