import { type Amounts, weightOf } from "../measures/blocks.js";
import { budgetLimit } from "../measures/cutoffs.js";
import { MARGIN } from "../measures/landmarks.js";
import type { SweepPlan } from "../measures/sweep.js";

const WIDER = 1 + 2 * MARGIN;

/**
 * Goes down a list and tells where runs of rows without a hit may have a landmark in them. No other figure depends on
 * the order within such a run, as no best cut ends there.
 */
export class Lookout {
  /** The landmarks after the next ones, last first. */
  private readonly weights: number[];
  private readonly thresholds: number[];
  private readonly costLimit: number;
  private readonly weightPerHit: number;
  private weightLimit = -Infinity;
  private threshold = Infinity;

  constructor({ landmarks: { depths, thresholds, precision, money }, total }: SweepPlan) {
    const budget = money && budgetLimit(money);
    const weights = depths.map((depth) => depth * weightOf(total));
    if (budget?.on === "weight") weights.push(budget.limit);
    this.weights = weights.sort((a, b) => b - a);
    this.thresholds = thresholds.toSorted((a, b) => a - b);
    this.costLimit = budget?.on === "cost" ? budget.limit : Number.NaN;
    this.weightPerHit = precision === null ? Number.NaN : 1 / precision;
  }

  /** Whether a budget or a precision may run out anywhere in a range. Few ranges are such, so it is not asked where. */
  seesLimit(above: Amounts, below: Amounts): boolean {
    const { costLimit, weightPerHit } = this;
    return (
      overlap(above.cost, below.cost, costLimit, costLimit) ||
      overlap(weightOf(above), weightOf(below), above.hits * weightPerHit, below.hits * weightPerHit)
    );
  }

  /**
   * Whether a run has a depth or a threshold in it, given the weight above it and down to its end, its top score, and the
   * score that follows it or any lower one. Runs must be asked about from the top down.
   */
  seesEdge(above: number, reached: number, top: number, next: number): boolean {
    if (!this.isNear(reached, next)) return false;
    while (this.weightLimit * WIDER < above) this.weightLimit = this.weights.pop() ?? Infinity;
    while (this.threshold > top) this.threshold = this.thresholds.pop() ?? -Infinity;
    return this.isNear(reached, next);
  }

  private isNear(reached: number, next: number): boolean {
    return this.weightLimit <= reached * WIDER || this.threshold > next;
  }
}

const overlap = (start: number, end: number, low: number, high: number) => high * WIDER >= start && low <= end * WIDER;
