import type { Amounts, Blocks, Running } from "./blocks.js";
import { ratio } from "./ratio.js";
import type { ByClass } from "./uncertainty.js";

/** Placements' total squared weight, mean, and squared deviations from that mean. */
export interface Spread {
  squares: number;
  mean: number;
  deviations: number;
}

/** The figures that need every tie block. Those of neighbouring stretches of a list add up. */
export interface Sums {
  blocks: number;
  /** The weight of the pairs in which the hit ranks higher, and lower; a tied pair is half of each. */
  concordant: number;
  discordant: number;
  /** Each block's hits times the precision down to that block. */
  precision: number;
  spread: ByClass<Spread>;
  squaredError: number;
  logLoss: number;
}

const NO_SPREAD: Spread = { squares: 0, mean: 0, deviations: 0 };

export const NO_SUMS: Sums = {
  blocks: 0,
  concordant: 0,
  discordant: 0,
  precision: 0,
  spread: { hit: NO_SPREAD, other: NO_SPREAD },
  squaredError: 0,
  logLoss: 0,
};

export function sumsOf(blocks: Blocks, running: Running, total: Amounts, probabilities: boolean): Sums {
  const { length, hits, others } = blocks;
  const hitSpread = spreadOf(blocks.hitSquares, running.others, length, total.others);
  return {
    blocks: length,
    concordant: pairsBelow(others, running.hits, length),
    discordant: pairsBelow(hits, running.others, length),
    precision: precisionSum(hits, running, length),
    spread: {
      // A hit's placement is the share of the others below it: one minus the share above.
      hit: { ...hitSpread, mean: 1 - hitSpread.mean },
      other: spreadOf(blocks.otherSquares, running.hits, length, total.hits),
    },
    squaredError: probabilities ? squaredError(blocks) : 0,
    logLoss: probabilities ? logLoss(blocks) : 0,
  };
}

export function addSums(first: Sums, second: Sums): Sums {
  return {
    blocks: first.blocks + second.blocks,
    concordant: first.concordant + second.concordant,
    discordant: first.discordant + second.discordant,
    precision: first.precision + second.precision,
    spread: {
      hit: addSpreads(first.spread.hit, second.spread.hit),
      other: addSpreads(first.spread.other, second.spread.other),
    },
    squaredError: first.squaredError + second.squaredError,
    logLoss: first.logLoss + second.logLoss,
  };
}

/** The area under the ROC curve, by trapezoids. */
export const aucOf = ({ concordant, discordant }: Sums): number | null => ratio(concordant, concordant + discordant);

export const deviationsFrom = ({ squares, mean, deviations }: Spread, centre: number): number =>
  deviations + squares * (mean - centre) ** 2;

/** The running sum halfway down a block: what lies above its rows when ties count half. */
export const midway = (running: Float64Array, block: number): number => (running[block] + running[block + 1]) / 2;

function pairsBelow(weights: ArrayLike<number>, above: Float64Array, length: number): number {
  let pairs = 0;
  for (let i = 0; i < length; i++) pairs += weights[i] * midway(above, i);
  return pairs;
}

function precisionSum(hits: ArrayLike<number>, { hits: hitsAbove, weight }: Running, length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += (hits[i] * hitsAbove[i + 1]) / weight[i + 1];
  return sum;
}

/** Two passes, because the one-pass formula cancels badly for a nearly perfect model. */
function spreadOf(weights: ArrayLike<number>, above: Float64Array, length: number, total: number): Spread {
  let squares = 0;
  let moment = 0;
  for (let i = 0; i < length; i++) {
    squares += weights[i];
    moment += weights[i] * midway(above, i);
  }
  if (squares === 0 || total === 0) return NO_SPREAD;
  const mean = moment / squares;
  const perTotal = 1 / total;
  let deviations = 0;
  for (let i = 0; i < length; i++) {
    const deviation = (midway(above, i) - mean) * perTotal;
    deviations += weights[i] * deviation * deviation;
  }
  return { squares, mean: mean / total, deviations };
}

function addSpreads(first: Spread, second: Spread): Spread {
  const squares = first.squares + second.squares;
  if (squares === 0) return NO_SPREAD;
  const mean = first.mean + (second.mean - first.mean) * (second.squares / squares);
  return { squares, mean, deviations: deviationsFrom(first, mean) + deviationsFrom(second, mean) };
}

function squaredError({ meanScore, hits, others, length }: Blocks): number {
  let sum = 0;
  for (let i = 0; i < length; i++) {
    const score = meanScore[i];
    sum += hits[i] * (1 - score) * (1 - score) + others[i] * score * score;
  }
  return sum;
}

export const LEAST_PROBABILITY = 1e-15;

function logLoss({ meanScore, hits, others, length }: Blocks): number {
  return -(logLikelihood(meanScore, hits, length, 0, 1) + logLikelihood(meanScore, others, length, 1, -1));
}

/**
 * The weighted sum of ln(offset + sign × score). Math.log would take longer than all the other measures together,
 * so a value within 1/1024 of the last one logged uses five terms of the series for ln(1 + x), which is exact
 * to the last bit there.
 */
function logLikelihood(
  scores: ArrayLike<number>,
  weights: ArrayLike<number>,
  length: number,
  offset: number,
  sign: number,
): number {
  let anchor = 1;
  let perAnchor = 1;
  let logOfAnchor = 0;
  let sum = 0;
  for (let i = 0; i < length; i++) {
    let score = scores[i];
    if (score < LEAST_PROBABILITY) score = LEAST_PROBABILITY;
    if (score > 1 - LEAST_PROBABILITY) score = 1 - LEAST_PROBABILITY;
    const probability = offset + sign * score;
    let x = (probability - anchor) * perAnchor;
    if (Math.abs(x) > 1 / 1024) {
      anchor = probability;
      perAnchor = 1 / anchor;
      logOfAnchor = Math.log(anchor);
      x = 0;
    }
    sum += weights[i] * (logOfAnchor + x * (1 - x * (1 / 2 - x * (1 / 3 - x * (1 / 4 - x * (1 / 5))))));
  }
  return sum;
}
