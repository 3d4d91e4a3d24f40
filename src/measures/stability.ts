import { boundaryAt, weightOf } from "./blocks.js";
import type { RankedList } from "./list.js";
import type { Quantile } from "./quantiles.js";
import { sum } from "./ratio.js";

/** The lower edges of the score bands, descending. The last band is open below, so it has none. */
export const bandFloors = (reference: readonly Quantile[]): number[] =>
  [...new Set(reference.map((quantile) => quantile.minScore))].slice(0, -1);

/** Each band's share of the weight. An empty band counts as half a row, so that its logarithm exists. */
export function bandShares(list: RankedList, floors: readonly number[], rows: number): number[] {
  const boundaries = [0, ...floors.map((floor) => boundaryAt(list.blocks, floor)), list.blocks.length];
  const { weight } = list.running;
  return boundaries
    .slice(1)
    .map((boundary, band) => (weight[boundary] - weight[boundaries[band]]) / weightOf(list.total) || 0.5 / rows);
}

/** The population stability index (PSI). */
export const stabilityIndex = (shares: readonly number[], reference: readonly number[]): number =>
  sum(shares.map((share, band) => (share - reference[band]) * Math.log(share / reference[band])));
