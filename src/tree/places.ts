import { conditionOf } from "../data/formulas.js";
import type { Formula } from "../data/table.js";
import type { Decision, Model, Ranking } from "../evaluation/result.js";
import { lastAtMost } from "../measures/blocks.js";
import { type Cut, cutAt } from "../measures/criteria.js";
import { rankedList, topAtDepth, wholeBlocks } from "../measures/list.js";
import { sum, TOLERANCE } from "../measures/ratio.js";

export interface RankedLeaf {
  probability: number;
  weight: number;
}

const rounded = (share: number) => Math.round(share / TOLERANCE) * TOLERANCE;

/** The leaves' different probabilities, lowest first, each with the share of the weight that is ranked lower. */
function bandsOf(leaves: readonly RankedLeaf[]) {
  const total = sum(leaves.map(({ weight }) => weight));
  const bands: { probability: number; floor: number; share: number }[] = [];
  let floor = 0;
  for (const { probability, weight } of leaves.toSorted((a, b) => a.probability - b.probability)) {
    if (rounded(probability) !== rounded(bands.at(-1)?.probability ?? -1)) bands.push({ probability, floor, share: 0 });
    bands[bands.length - 1].share += weight / total;
    floor += weight / total;
  }
  return bands;
}

/**
 * Each leaf's place in its tree: the share of training weight ranked lower, ties counting half. Places from different
 * folds can be pooled. Probabilities cannot, for a leaf's probability falls just when its hits are the ones held out.
 */
export function placesOf(leaves: readonly RankedLeaf[]): number[] {
  const places = new Map(bandsOf(leaves).map((band) => [rounded(band.probability), band.floor + band.share / 2]));
  return leaves.map(({ probability }) => rounded(places.get(rounded(probability)) as number));
}

/**
 * Restates a model that was ranked by places in terms of the final tree, since nobody can act on a place. A score
 * becomes the probability of the leaf at that place, and a cut gets the threshold that selects as deep a share of the
 * training rows. All other figures stay those of the held-out rows.
 */
export function inProbabilities(placed: Model, leaves: readonly RankedLeaf[], training: Model, hasBudget: boolean) {
  const bands = bandsOf(leaves);
  const floors = Float64Array.from(bands, ({ floor }) => floor);
  const probabilityAt = (place: number) => bands[lastAtMost(floors, floors.length, place)].probability;
  const list = rankedList((training.ranking as Ranking).blocks);

  /** A limit may end inside a leaf. Any other cut takes leaves whole, so it moves to the nearest edge. */
  function cutOf<Own extends Cut>(cut: Own, isLimit: boolean): Own {
    if (cut.threshold === null) return cut;
    const exact = topAtDepth(list, cut.depth);
    const top = isLimit ? exact : wholeBlocks(Math.max(1, exact.blocks - +(exact.share < 0.5)));
    const { threshold, tieShare } = cutAt(list, top, null);
    return { ...cut, threshold, tieShare };
  }

  function decisionOf(decision: Decision | null): Decision | null {
    if (!decision) return null;
    const cut = cutOf(decision, decision.rule.startsWith("top") || (decision.rule === "profit" && hasBudget));
    return { ...cut, condition: conditionOf(training.score as Formula, cut.threshold) };
  }

  const { quantiles, curve, blocks, bestProfit, ...figures } = placed.ranking as Ranking;
  const ranking: Ranking = {
    ...figures,
    quantiles: quantiles.map((quantile) => ({
      ...quantile,
      minScore: probabilityAt(quantile.minScore),
      maxScore: probabilityAt(quantile.maxScore),
      meanScore: probabilityAt(quantile.meanScore),
    })),
    curve: curve.map((cut) => cutOf(cut, false)),
    blocks: {
      ...blocks,
      minScore: blocks.minScore.map(probabilityAt),
      maxScore: blocks.maxScore.map(probabilityAt),
      meanScore: blocks.meanScore.map(probabilityAt),
    },
    bestProfit: decisionOf(bestProfit),
  };
  return { ranking, cutoff: decisionOf(placed.cutoff) };
}
