import { type Amounts, weightOf } from "../measures/blocks.js";
import { budgetLimit } from "../measures/cutoffs.js";
import { MARGIN } from "../measures/landmarks.js";
import type { SweepPlan } from "../measures/sweep.js";

const WIDER = 1 + 2 * MARGIN;

/**
 * Goes down a list and tells where runs of rows without a hit may have a landmark in them. No other figure depends on
 * the order within such a run, as no best cut ends there.
 */
export interface Lookout {
  /** The next landmarks, and those after them, last first. */
  weightLimit: number;
  threshold: number;
  weights: number[];
  thresholds: number[];
  costLimit: number;
  weightPerHit: number;
}

export function lookoutFor({ landmarks: { depths, thresholds, precision, money }, total }: SweepPlan): Lookout {
  const budget = money && budgetLimit(money);
  const weights = depths.map((depth) => depth * weightOf(total));
  if (budget?.on === "weight") weights.push(budget.limit);
  return {
    weightLimit: -Infinity,
    threshold: Infinity,
    weights: weights.sort((a, b) => b - a),
    thresholds: thresholds.toSorted((a, b) => a - b),
    costLimit: budget?.on === "cost" ? budget.limit : Number.NaN,
    weightPerHit: precision === null ? Number.NaN : 1 / precision,
  };
}

/** Whether a budget or a precision may run out anywhere in a range. Few ranges are such, so it is not asked where. */
export const seesLimit = ({ costLimit, weightPerHit }: Lookout, above: Amounts, below: Amounts): boolean =>
  overlap(above.cost, below.cost, costLimit, costLimit) ||
  overlap(weightOf(above), weightOf(below), above.hits * weightPerHit, below.hits * weightPerHit);

/**
 * Whether a run has a depth or a threshold in it, given the weight above it and down to its end, its top score, and the
 * score that follows it or any lower one. Runs must be asked about from the top down.
 */
export function seesEdge(lookout: Lookout, above: number, reached: number, top: number, next: number): boolean {
  while (lookout.weightLimit * WIDER < above) lookout.weightLimit = lookout.weights.pop() ?? Infinity;
  while (lookout.threshold > top) lookout.threshold = lookout.thresholds.pop() ?? -Infinity;
  return lookout.weightLimit <= reached * WIDER || lookout.threshold > next;
}

const overlap = (start: number, end: number, low: number, high: number) => high * WIDER >= start && low <= end * WIDER;
