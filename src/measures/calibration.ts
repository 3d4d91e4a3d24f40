import { clamp } from "./ratio.js";
import { WINDOW } from "./window.js";

const { meanScore: SCORE, hits: HITS, others: OTHERS } = WINDOW;

export const LEAST_PROBABILITY = 1e-15;

/** Within this, three terms of the series for ln(1 + x) are exact to the last bit. */
const NEAR = 2 ** -13;

const logOfOnePlus = (x: number) => x * (1 - x * (1 / 2 - x * (1 / 3)));

/**
 * The window's sums for the Brier score and the log loss. Math.log would take longer than all the other measures
 * together, so it is called only when a score is no longer near the last one that it was called for.
 */
export function calibrationSums(length: number): {
  squaredError: number;
  logLoss: number;
} {
  let squaredError = 0;
  let logLoss = 0;
  let anchor = 0;
  let floor = Infinity;
  let perHit = 0;
  let perOther = 0;
  let logOfHit = 0;
  let logOfOther = 0;
  for (let i = 0; i < length; i++) {
    const score = SCORE[i];
    if (score < floor) {
      const clipped = clamp(score, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY);
      anchor = score;
      floor = clipped === score ? Math.max(score - NEAR * Math.min(score, 1 - score), LEAST_PROBABILITY) : score;
      perHit = 1 / clipped;
      perOther = 1 / (1 - clipped);
      logOfHit = Math.log(clipped);
      logOfOther = Math.log(1 - clipped);
    }
    squaredError += HITS[i] * (1 - score) * (1 - score) + OTHERS[i] * score * score;
    logLoss -=
      HITS[i] * (logOfHit + logOfOnePlus((score - anchor) * perHit)) +
      OTHERS[i] * (logOfOther + logOfOnePlus((anchor - score) * perOther));
  }
  return { squaredError, logLoss };
}
