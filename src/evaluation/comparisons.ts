import { aucOf } from "../measures/sums.js";
import { normalInterval, placementVariance, twoSidedPValue } from "../measures/uncertainty.js";
import type { Work } from "../work/work.js";
import type { ModelLists } from "./lists.js";
import type { Comparison } from "./result.js";
import type { PairRequest } from "./source.js";
import type { Study } from "./study.js";

/** For each group, DeLong's paired test of every two models that have a score. */
export function* comparisonsOf(
  { models, populations, sample, scales }: Study,
  all: ModelLists[],
): Work<Comparison[][]> {
  const scored = [...models.keys()].filter((model) => models[model].scoring);
  const pairs = scored.flatMap((first, i) => scored.slice(i + 1).map((second) => ({ first, second })));
  const requests: PairRequest[] = [];
  const awaited: Comparison[] = [];
  const comparisons = populations.map((_, group) =>
    pairs.map(({ first, second }) => {
      const [firstAuc, secondAuc] = [first, second].map((model) => aucOf(all[model].lists[group].sums));
      const aucDifference = firstAuc === null || secondAuc === null ? null : firstAuc - secondAuc;
      const comparison = {
        first: models[first].name,
        second: models[second].name,
        aucDifference,
        interval: null,
        pValue: null,
      };
      if (aucDifference !== null) {
        requests.push({ group, first, second, aucDifference });
        awaited.push(comparison);
      }
      return comparison;
    }),
  );
  const deviations = requests.length > 0 ? yield* sample.pair(requests, scales) : [];
  for (const [index, { group, aucDifference }] of requests.entries()) {
    const variance = placementVariance(deviations[index], populations[group].evidence);
    if (variance === null) continue;
    awaited[index].interval = normalInterval(aucDifference, variance);
    // Models that rank alike differ only by rounding, which must not be read as evidence.
    awaited[index].pValue = Math.abs(aucDifference) < 1e-14 ? 1 : twoSidedPValue(aucDifference, variance);
  }
  return comparisons;
}
