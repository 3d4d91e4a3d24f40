import { clamp } from "./ratio.js";
import { WINDOW } from "./window.js";

const { meanScore: SCORE, hits: HITS, others: OTHERS } = WINDOW;

export const LEAST_PROBABILITY = 1e-15;

/** Within this, four terms of the series for ln(1 + x) are exact to the last bit. */
const NEAR = 2 ** -11;

const logOfOnePlus = (x: number) => x * (1 - x * (1 / 2 - x * (1 / 3 - x * (1 / 4))));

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
  for (let i = 0; i < length; ) {
    const anchor = SCORE[i];
    const clipped = clamp(anchor, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY);
    const floor =
      clipped === anchor ? Math.max(anchor - NEAR * Math.min(anchor, 1 - anchor), LEAST_PROBABILITY) : anchor;
    const perHit = 1 / clipped;
    const perOther = 1 / (1 - clipped);
    let hitWeight = 0;
    let otherWeight = 0;
    do {
      const score = SCORE[i];
      const hits = HITS[i];
      const others = OTHERS[i];
      squaredError += hits * (1 - score) * (1 - score) + others * score * score;
      logLoss -= hits * logOfOnePlus((score - anchor) * perHit) + others * logOfOnePlus((anchor - score) * perOther);
      hitWeight += hits;
      otherWeight += others;
    } while (++i < length && SCORE[i] >= floor);
    if (hitWeight > 0) logLoss -= hitWeight * Math.log(clipped);
    if (otherWeight > 0) logLoss -= otherWeight * Math.log(1 - clipped);
  }
  return { squaredError, logLoss };
}
