import { amountsAbove, blocksOf, boundaryAt, weightOf } from "../measures/blocks.js";
import { type Cut, cutAt, type Money, netBenefit } from "../measures/criteria.js";
import { ksOf } from "../measures/cutoffs.js";
import { type RankedList, topAtDepth, wholeBlocks } from "../measures/list.js";
import { equalDepths, type Quantile, quantiles } from "../measures/quantiles.js";
import { ratio } from "../measures/ratio.js";
import { aucOf, deviationsFrom, type Sums } from "../measures/sums.js";
import { type ByClass, clipToUnit, type Evidence, normalInterval, placementVariance } from "../measures/uncertainty.js";
import type { Calibration, Ranking } from "./result.js";

/** How finely each list is kept. With many lists it is coarser, so that the result stays a few megabytes. */
export interface Detail {
  resolution: number;
  /** A list of up to this many tie blocks is kept whole, and its curve has every one. */
  mostWhole: number;
  /** Where the points of a long list's curve are taken. */
  curveDepths: number[];
  /** Where net benefit is measured. */
  thresholds: number[];
}

const WHOLE_LIST_BLOCKS = 1000;
/** More cuts than this, in all the curves of a result, would take gigabytes. */
const MOST_CUTS = 1.5e6;

/** `scores` is the number of rows times the number of models. */
export function detailFor(rankings: number, scores: number): Detail {
  const mostWhole = scores <= MOST_CUTS ? WHOLE_LIST_BLOCKS : Math.min(WHOLE_LIST_BLOCKS, MOST_CUTS / rankings);
  const [resolution, points, steps] =
    rankings <= 24 ? [1000, 200, 100] : rankings <= 240 ? [100, 50, 20] : [20, 12, 10];
  const curveDepths = equalDepths(points).map((share) => {
    const depth = share * share;
    // An edge that is kept anyway serves as well as a depth beside it.
    return depth * resolution < 4 ? depth : Math.round(depth * resolution) / resolution;
  });
  return { resolution, mostWhole, curveDepths, thresholds: equalDepths(steps).slice(0, -1) };
}

export interface Measured {
  list: RankedList;
  sums: Sums;
  errorBound?: number;
}

export function rankingOf(
  { list, sums, errorBound }: Measured,
  evidence: ByClass<Evidence>,
  { depths, money }: { depths: number[]; money: Money | null },
  detail: Detail,
): Omit<Ranking, "bestProfit"> {
  const auc = aucOf(sums);
  const deviations = {
    hit: deviationsFrom(sums.spread.hit, auc ?? 0),
    other: deviationsFrom(sums.spread.other, auc ?? 0),
  };
  const variance = placementVariance(deviations, evidence);
  const whole = sums.blocks <= detail.mostWhole;
  return {
    auc,
    aucInterval: auc === null || variance === null ? null : clipToUnit(normalInterval(auc, variance)),
    gini: auc === null ? null : 2 * auc - 1,
    ks: ksOf(list),
    averagePrecision: ratio(Math.min(sums.precision, list.total.hits), list.total.hits),
    ...(errorBound === undefined ? {} : { errorBound }),
    quantiles: quantiles(list, depths, money),
    curve: curveOf(list, whole ? null : detail.curveDepths, money),
    resolution: detail.resolution,
    blocks: blocksOf(list.blocks.length, (name) => plainList(list.blocks[name])),
  };
}

/** Array.from would box every number on its way, which shows with hundreds of groups. */
function plainList(values: ArrayLike<number>): number[] {
  const list: number[] = [];
  for (let i = 0; i < values.length; i++) list.push(values[i]);
  return list;
}

function curveOf(list: RankedList, depths: number[] | null, money: Money | null): Cut[] {
  const boundaryAbove = (depth: number) => {
    const { blocks, share } = topAtDepth(list, depth);
    return share === 1 ? blocks : blocks - 1;
  };
  const boundaries = depths
    ? new Set([0, 1, ...depths.map(boundaryAbove), list.blocks.length])
    : list.running.weight.keys();
  return Array.from(boundaries, (boundary) => cutAt(list, wholeBlocks(boundary), money));
}

export function calibrationOf({ list, sums }: Measured, groups: Quantile[], { thresholds }: Detail): Calibration {
  const { total, running, blocks } = list;
  return {
    brier: sums.squaredError / weightOf(total),
    logLoss: sums.logLoss / weightOf(total),
    quantiles: groups.map(({ meanScore, response, responseInterval }) => ({
      predicted: meanScore,
      observed: response as number,
      interval: responseInterval,
    })),
    netBenefit: thresholds.map((threshold) => ({
      threshold,
      model: netBenefit(amountsAbove(running, boundaryAt(blocks, threshold)), total, threshold) as number,
      all: netBenefit(total, total, threshold) as number,
    })),
  };
}
