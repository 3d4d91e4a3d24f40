import type { RankedList } from "../../measures/list.js";
import { sum } from "../../measures/ratio.js";
import { normalInterval, placementVariance } from "../../measures/uncertainty.js";
import { isTie, type RangedList } from "./ranges.js";

/** The most by which AUC, Gini, the ends of AUC's interval or average precision may be out. */
const LARGEST_ERROR = 1e-5;

/** Splits aim this far under the limit, so that one round is usually enough. */
const AIM = 0.8;

/**
 * A range is measured as if it were one tie. Whatever the order of its h hits and o other rows:
 * - a hit's placement is out by at most o / 2O, another row's by h / 2H, and so AUC by ho / 2HO and Gini by twice that;
 * - a hit's precision lies between that of the rows above with all o others, and that of the rows above with all h hits;
 * - DeLong's standard error is a norm of the placements less AUC, so by the triangle inequality it is out by at most the
 *   same norm of their errors.
 * Gives the largest of these bounds, and each range's part in it.
 */
export function errorsOf({ ranges, evidence }: RangedList, { running, total }: RankedList) {
  const shares = new Float64Array(ranges.length);
  let auc = 0;
  let averagePrecision = 0;
  for (const [index, range] of ranges.entries()) {
    const { hits, others } = range;
    if (isTie(range) || hits === 0) continue;
    const [hitsAbove, othersAbove] = [running.hits[index], running.others[index]];
    const precision = (hits: number, others: number) => (others === 0 ? 1 : hits / (hits + others));
    const taken = precision(hitsAbove + hits, othersAbove + others);
    const gap = Math.max(
      precision(hitsAbove + hits, othersAbove) - taken,
      taken - precision(hitsAbove, othersAbove + others),
    );
    const ofGini = others === 0 ? 0 : (hits / total.hits) * (others / total.others);
    const ofPrecision = (hits / total.hits) * gap;
    auc += ofGini / 2;
    averagePrecision += ofPrecision;
    shares[index] = Math.max(ofGini, ofPrecision);
  }

  const deviations = { hit: 0, other: 0 };
  for (const range of ranges) {
    const unknown = isTie(range) ? 0 : 0.5;
    deviations.hit += range.hitSquares * (auc + (unknown * range.others) / total.others) ** 2;
    deviations.other += range.otherSquares * (auc + (unknown * range.hits) / total.hits) ** 2;
  }
  const [, interval] = normalInterval(auc, placementVariance(deviations, evidence) ?? 0);
  return { bound: Math.max(2 * auc, interval, averagePrecision), shares };
}

/**
 * How many parts each range needs for the bound to be met. Splitting in k leaves about a kth of a range's error, so the
 * fewest parts in all are those in proportion to the errors' square roots.
 */
export function partsForBound({ bound, shares }: ReturnType<typeof errorsOf>): Float64Array {
  if (bound <= LARGEST_ERROR) return shares.map(() => 1);
  const goal = sum(shares) * ((AIM * LARGEST_ERROR) / bound);
  const roots = shares.map(Math.sqrt);
  const perRoot = sum(roots) / goal;
  return roots.map((root) => Math.ceil(root * perRoot));
}
