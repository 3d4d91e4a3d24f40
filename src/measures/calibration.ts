import { inRuns, ROWS_PER_RUN, type Span } from "../work/parts.js";
import type { Blocks } from "./blocks.js";
import { clamp } from "./ratio.js";

export const LEAST_PROBABILITY = 1e-15;

/** The sums for the Brier score and the log loss. */
export interface Losses {
  squaredError: number;
  logLoss: number;
}

/** Within this, four terms of the series for ln((1 + x) / (1 - x)) are exact to the last bit. */
const NEAR = 2 ** -6;
/** V8 would build each constant anew for every row. */
const TERMS = Float64Array.of(2, 2 / 3, 2 / 5, 2 / 7);

// This thread's copies of a run, which V8 reads without checks because they are constants.
const SCORES = new Float64Array(ROWS_PER_RUN);
const WEIGHTS = new Float64Array(ROWS_PER_RUN);

/** Adds the losses of probabilities whose `outcome` was the same, 1 or 0, with their weights times `scale`. */
export function addLosses(
  losses: Losses,
  scores: Float64Array,
  weights: Float64Array,
  outcome: number,
  scale: number,
): void {
  inRuns({ start: 0, end: scores.length }, (start, end) => {
    SCORES.set(scores.subarray(start, end));
    WEIGHTS.set(weights.subarray(start, end));
    addRun(losses, end - start, outcome, scale);
  });
}

/** Adds the losses of some blocks that each have one score. */
export function addBlockLosses(losses: Losses, blocks: Blocks<Float64Array>, { start, end }: Span): void {
  const scores = blocks.meanScore.subarray(start, end);
  addLosses(losses, scores, blocks.hits.subarray(start), 1, 1);
  addLosses(losses, scores, blocks.others.subarray(start), 0, 1);
}

/**
 * Math.log would take longer than all the other measures together, so it is called only when a probability is no
 * longer near the last one that it was called for.
 */
function addRun(losses: Losses, count: number, outcome: number, scale: number): void {
  // Within nested loops, V8 knows a constant for one only by a local name.
  const scores = SCORES;
  const weights = WEIGHTS;
  const actual = +outcome;
  const opposite = 1 - actual;
  const first = TERMS[0];
  const third = TERMS[1];
  const fifth = TERMS[2];
  const seventh = TERMS[3];
  let squaredError = 0;
  let logLoss = 0;
  for (let i = 0, stop = count | 0; i < stop; ) {
    const own = Math.abs(opposite - scores[i]);
    const anchor = Math.abs(opposite - clamp(scores[i], LEAST_PROBABILITY, 1 - LEAST_PROBABILITY));
    // A clipped probability is near nothing but itself.
    const low = own === anchor ? Math.max(anchor * (1 - NEAR), 2 * LEAST_PROBABILITY) : Infinity;
    const high = Math.min(anchor * (1 + NEAR), 1 - 2 * LEAST_PROBABILITY);
    let weight = weights[i];
    squaredError += weight * (actual - scores[i]) ** 2;
    for (i++; i < stop; i++) {
      const score = scores[i];
      const probability = Math.abs(opposite - score);
      if (probability < low || probability > high) break;
      const rowWeight = weights[i];
      const x = (probability - anchor) / (probability + anchor);
      const square = x * x;
      weight += rowWeight;
      squaredError += rowWeight * (actual - score) * (actual - score);
      logLoss -= rowWeight * x * (first + square * (third + square * (fifth + square * seventh)));
    }
    logLoss -= weight * Math.log(anchor);
  }
  losses.squaredError += scale * squaredError;
  losses.logLoss += scale * logLoss;
}
