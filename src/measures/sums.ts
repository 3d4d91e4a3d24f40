import type { Amounts, Running } from "./blocks.js";
import { addBlockLosses, type Losses } from "./calibration.js";
import { ratio } from "./ratio.js";
import type { ByClass } from "./uncertainty.js";
import { RUNNING, WINDOW } from "./window.js";

/** Placements' total squared weight, mean, and squared deviations from that mean. */
export interface Spread {
  squares: number;
  mean: number;
  deviations: number;
}

/** The figures that need every tie block. Those of neighbouring stretches of a list add up. */
export interface Sums extends Losses {
  blocks: number;
  /** The weight of the pairs in which the hit ranks higher, and lower; a tied pair is half of each. */
  concordant: number;
  discordant: number;
  /** Each block's hits times the precision down to that block. */
  precision: number;
  spread: ByClass<Spread>;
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

const { hits: HITS, others: OTHERS, hitSquares: HIT_SQUARES, otherSquares: OTHER_SQUARES } = WINDOW;
const { hits: RUNNING_HITS, others: RUNNING_OTHERS } = RUNNING;

/** The sums of the blocks in the window. Those for calibration are 0 unless the scores are probabilities. */
export function sumsInWindow(total: Amounts, probabilities: boolean): Sums {
  const { length } = WINDOW;
  const hitCentre = midway(RUNNING_OTHERS, firstWeighted(HIT_SQUARES, length));
  const otherCentre = midway(RUNNING_HITS, firstWeighted(OTHER_SQUARES, length));
  const { hit: ofHits, other: ofOthers } = moments(length, hitCentre, otherCentre);
  const hit = spreadOf(ofHits, hitCentre, total.others);
  const losses = { squaredError: 0, logLoss: 0 };
  if (probabilities) addBlockLosses(losses, WINDOW, { start: 0, end: length });
  return {
    blocks: length,
    ...pairSums(length),
    // A hit's placement is the share of the others below it: one minus the share above.
    spread: { hit: { ...hit, mean: 1 - hit.mean }, other: spreadOf(ofOthers, otherCentre, total.hits) },
    ...losses,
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
const midway = (running: Float64Array, block: number): number => (running[block] + running[block + 1]) * 0.5;

/** A hit's placement is the share of the others below it, and another row's is the share of the hits above it. */
export const hitPlacement = (running: Running, block: number, total: Amounts): number =>
  1 - midway(running.others, block) / total.others;

export const otherPlacement = (running: Running, block: number, total: Amounts): number =>
  midway(running.hits, block) / total.hits;

function firstWeighted(weights: ArrayLike<number>, length: number): number {
  let block = 0;
  while (block < length - 1 && weights[block] === 0) block++;
  return block;
}

/** Sums of squared weight times a distance to the powers 0, 1 and 2. */
type Moments = [number, number, number];

function pairSums(length: number) {
  let concordant = 0;
  let discordant = 0;
  let precision = 0;
  for (let i = 0; i < length; i++) {
    const hitsDown = RUNNING_HITS[i + 1];
    const othersDown = RUNNING_OTHERS[i + 1];
    concordant += OTHERS[i] * (RUNNING_HITS[i] + hitsDown);
    discordant += HITS[i] * (RUNNING_OTHERS[i] + othersDown);
    precision += (HITS[i] * hitsDown) / (hitsDown + othersDown);
  }
  return { concordant: concordant / 2, discordant: discordant / 2, precision };
}

/** Distances are taken from centres that are real values, so that their squares do not cancel. */
function moments(length: number, hitMiddle: number, otherMiddle: number): ByClass<Moments> {
  const hitCentre = +hitMiddle;
  const otherCentre = +otherMiddle;
  let hit0 = 0;
  let hit1 = 0;
  let hit2 = 0;
  let other0 = 0;
  let other1 = 0;
  let other2 = 0;
  for (let i = 0; i < length; i++) {
    const hitDistance = midway(RUNNING_OTHERS, i) - hitCentre;
    hit0 += HIT_SQUARES[i];
    hit1 += HIT_SQUARES[i] * hitDistance;
    hit2 += HIT_SQUARES[i] * hitDistance * hitDistance;
    const otherDistance = midway(RUNNING_HITS, i) - otherCentre;
    other0 += OTHER_SQUARES[i];
    other1 += OTHER_SQUARES[i] * otherDistance;
    other2 += OTHER_SQUARES[i] * otherDistance * otherDistance;
  }
  return { hit: [hit0, hit1, hit2], other: [other0, other1, other2] };
}

/** `total` turns weights above into placements. */
function spreadOf([squares, first, second]: Moments, centre: number, total: number): Spread {
  if (squares === 0 || total === 0) return NO_SPREAD;
  const shift = first / squares;
  return { squares, mean: (centre + shift) / total, deviations: Math.max(0, second - first * shift) / total / total };
}

function addSpreads(first: Spread, second: Spread): Spread {
  const squares = first.squares + second.squares;
  if (squares === 0) return NO_SPREAD;
  const mean = first.mean + (second.mean - first.mean) * (second.squares / squares);
  return { squares, mean, deviations: deviationsFrom(first, mean) + deviationsFrom(second, mean) };
}
