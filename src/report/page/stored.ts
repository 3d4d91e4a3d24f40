import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Evaluation } from "../../evaluation/result.js";
import type { Blocks } from "../../measures/blocks.js";
import type { TreeFit } from "../../tree/result.js";

/** Sums and thresholds stay exact. Mean scores and squared weights only place dots and intervals on a chart. */
interface StoredBlocks extends Pick<Blocks<number[]>, "minScore" | "hits" | "others" | "revenue" | "cost"> {
  /** How far each block's greatest score lies toward the block above, in steps, rounded up. 0 for a true tie. */
  spread: number[];
  highest: number;
  /** Where the mean score lies between the least and the greatest, in steps. */
  middle: number[];
  /** The mean weight of a record. */
  recordWeight: number[];
}

/** Calibration's own quantiles are kept, since those of a tree's folds cannot be had from its blocks. */
const MOST_CALIBRATION_QUANTILES = 100;
const STEPS = 10_000;

/** Further digits of a sum depend on the order of its rows, and lie under the tolerance of every comparison. */
const rounded = (sums: number[]) => sums.map((sum) => (Number.isInteger(sum) ? sum : Number(sum.toPrecision(14))));

const between = (low: number, high: number, steps: number) => low * (1 - steps / STEPS) + high * (steps / STEPS);

/** Halving first keeps the largest scores from overflowing. */
const stepsTo = (value: number, low: number, high: number) =>
  value > low ? (STEPS * (value / 2 - low / 2)) / (high / 2 - low / 2) || 1 : 0;

function storeBlocks(blocks: Blocks<number[]>): StoredBlocks {
  const { minScore, maxScore, meanScore, hits, others, revenue, cost, hitSquares, otherSquares } = blocks;
  const above = (block: number) => minScore[block - 1] ?? maxScore[0];
  return {
    minScore,
    ...{ hits: rounded(hits), others: rounded(others), revenue: rounded(revenue), cost: rounded(cost) },
    highest: maxScore[0],
    spread: minScore.map((least, i) => Math.ceil(stepsTo(maxScore[i], least, above(i)))),
    middle: minScore.map((least, i) => Math.round(stepsTo(meanScore[i], least, above(i)))),
    recordWeight: hits.map((_, i) =>
      Number(((hitSquares[i] + otherSquares[i]) / (hits[i] + others[i])).toPrecision(4)),
    ),
  };
}

function restoreBlocks({ spread, highest, middle, recordWeight, ...exact }: StoredBlocks): Blocks<number[]> {
  const { minScore, hits, others } = exact;
  const scoresAt = (steps: number[]) =>
    minScore.map((least, i) => between(least, minScore[i - 1] ?? highest, steps[i]));
  return {
    ...exact,
    length: minScore.length,
    maxScore: scoresAt(spread),
    meanScore: scoresAt(middle),
    hitSquares: hits.map((weight, i) => weight * recordWeight[i]),
    otherSquares: others.map((weight, i) => weight * recordWeight[i]),
  };
}

/** A result as text that is safe anywhere in a page, without the lists that the page computes again. */
export function store(result: Evaluation | TreeFit): string {
  const json = JSON.stringify(result, function (this: object, key, value) {
    if (key === "blocks" && value?.minScore) return storeBlocks(value);
    if ((key !== "curve" && key !== "quantiles") || !Array.isArray(value)) return value;
    return "blocks" in this || value.length > MOST_CALIBRATION_QUANTILES ? [] : value;
  });
  return btoa(strFromU8(deflateSync(strToU8(json), { level: 4 }), true));
}

export function restore(stored: string): Evaluation | TreeFit {
  const json = strFromU8(inflateSync(strToU8(atob(stored), true)));
  return JSON.parse(json, (key, value) => (key === "blocks" && value?.minScore ? restoreBlocks(value) : value));
}
