import { type Amounts, weightOf } from "../measures/blocks.js";
import { budgetLimit } from "../measures/cutoffs.js";
import { MARGIN } from "../measures/landmarks.js";
import type { SweepPlan } from "../measures/sweep.js";
import { BATCH } from "./batch.js";

const { maxScore: MAX_SCORE, hits: HITS, others: OTHERS, cost: COST } = BATCH;

const WIDER = 1 + 2 * MARGIN;

/**
 * Goes down a list and tells which runs of rows without a hit have a landmark in them. No other figure depends on the
 * order within such a run, as no best cut ends there.
 */
export class Lookout {
  /** The landmarks after the next ones, last first. */
  private readonly weights: number[];
  private readonly thresholds: number[];
  private readonly costLimit: number;
  private readonly weightPerHit: number;
  /** While this is not negative, the list may yet be short enough to be kept whole. */
  private wholeLeft: number;
  private weightLimit = -Infinity;
  private threshold = Infinity;
  // Fractions from the start, so that V8 lays these fields out for doubles once.
  private hits = 0.5;
  private weight = 0.5;
  private cost = 0.5;

  constructor({ landmarks: { depths, thresholds, precision, money }, total, mostWhole }: SweepPlan) {
    this.wholeLeft = Math.floor(mostWhole);
    const budget = money && budgetLimit(money);
    const weights = depths.map((depth) => depth * weightOf(total));
    if (budget?.on === "weight") weights.push(budget.limit);
    this.weights = weights.sort((a, b) => b - a);
    this.thresholds = thresholds.toSorted((a, b) => a - b);
    this.costLimit = budget?.on === "cost" ? budget.limit : Number.NaN;
    this.weightPerHit = precision === null ? Number.NaN : 1 / precision;
  }

  moveTo(above: Amounts): void {
    this.hits = above.hits;
    this.weight = weightOf(above);
    this.cost = above.cost;
  }

  /** Goes past the next block, which is in the batch. */
  pass(block: number): void {
    this.hits += HITS[block];
    this.weight += HITS[block] + OTHERS[block];
    this.cost += COST[block];
    this.wholeLeft--;
  }

  /** Whether the next block has one. `below` is the score that follows it, or any lower one. */
  seesLandmark(block: number, below: number): boolean {
    const weightBelow = (this.weight + OTHERS[block]) * WIDER;
    if (this.weightLimit <= weightBelow || this.threshold > below) this.catchUp(block);
    return (
      this.weightLimit <= weightBelow ||
      this.threshold > below ||
      this.wholeLeft >= 0 ||
      passes(this.cost, COST[block], this.costLimit) ||
      passes(this.weight, OTHERS[block], this.hits * this.weightPerHit)
    );
  }

  /** Drops the landmarks that lie above a block. */
  private catchUp(block: number): void {
    while (this.weightLimit * WIDER < this.weight) this.weightLimit = this.weights.pop() ?? Infinity;
    while (this.threshold > MAX_SCORE[block]) this.threshold = this.thresholds.pop() ?? -Infinity;
  }
}

const passes = (above: number, own: number, limit: number) => limit * WIDER >= above && limit <= (above + own) * WIDER;
