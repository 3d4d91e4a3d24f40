import { CutlineError, quote } from "../data/error.js";
import { cutAt } from "../measures/criteria.js";
import { type CutoffRule, chooseTop } from "../measures/cutoffs.js";
import type { Landmarks } from "../measures/landmarks.js";
import { rankedList } from "../measures/list.js";
import { equalDepths, quantiles } from "../measures/quantiles.js";
import { bandFloors } from "../measures/stability.js";
import type { Work } from "../work/work.js";
import { atThreshold, nameOfRule } from "./cutoff-option.js";
import type { Measured } from "./ranking.js";
import type { Study } from "./study.js";

/** One model's lists, and what one group's list settles for the others. */
export interface ModelLists {
  /** For each group; empty without a score. */
  lists: Measured[];
  bandFloors: number[];
  /** The cut chosen on the `cutoffFrom` group. */
  carried: CutoffRule | null;
}

/**
 * Ranks every model in every group. The groups that set thresholds for the others go first, since a list is kept
 * exact only at the thresholds that are known when it is ranked.
 */
export function* rankLists(study: Study): Work<ModelLists[]> {
  const { plan, models, populations, reference, cutoffFrom } = study;
  const all = models.map((): ModelLists => ({ lists: [], bandFloors: [], carried: null }));
  const scored = [...models.keys()].filter((model) => models[model].scoring);
  const depths = [...new Set([...plan.depths, ...equalDepths(study.detail.resolution), ...study.detail.curveDepths])];

  function* rankGroups(groups: number[]): Work<void> {
    const requests = scored.flatMap((model) => {
      const landmarks = landmarksOf(study, model, depths, all[model]);
      const { probabilities, cut } = models[model];
      return groups.map((group) => ({
        group,
        model,
        cut,
        plan: { total: populations[group].total, landmarks, probabilities, mostWhole: study.detail.mostWhole },
      }));
    });
    const swept = requests.length > 0 ? yield* study.sample.rank(requests, study.scales) : [];
    for (const [index, { group, model }] of requests.entries()) {
      const { outline, ...measured } = swept[index];
      all[model].lists[group] = { list: rankedList(outline), ...measured };
    }
  }

  const leaders = [...new Set([reference, cutoffFrom ?? reference])];
  yield* rankGroups(leaders);
  for (const model of scored) {
    all[model].bandFloors = bandFloors(quantiles(all[model].lists[reference].list, plan.depths, null));
    all[model].carried = carriedCut(study, model, all[model].lists);
  }
  yield* rankGroups([...populations.keys()].filter((group) => leaders.length > 1 || group !== reference));
  return all;
}

function landmarksOf({ plan, models, detail }: Study, model: number, depths: number[], known: ModelLists): Landmarks {
  const rule = models[model].cut?.rule;
  const given = [rule, known.carried].map((cut) => (cut?.kind === "threshold" ? cut.threshold : null));
  return {
    depths: [...depths, ...(rule?.kind === "top" ? [rule.level] : [])].sort((a, b) => a - b),
    thresholds: [
      ...given.filter((threshold) => threshold !== null),
      ...known.bandFloors,
      ...(models[model].probabilities ? detail.thresholds : []),
    ],
    recall: rule?.kind === "recall" ? rule.level : null,
    precision: rule?.kind === "precision" ? rule.level : null,
    money: plan.money,
  };
}

function carriedCut({ plan, models, source, cutoffFrom }: Study, model: number, lists: Measured[]): CutoffRule | null {
  const { cut } = models[model];
  if (cutoffFrom === null || !cut || cut.rule.kind === "threshold") return null;
  const { list } = lists[cutoffFrom];
  const top = chooseTop(list, cut.rule, plan.money, cut.stakes);
  if (!top) {
    throw new CutlineError(
      "bad-option",
      `--cutoff-from: group ${quote(source.grouping.names[cutoffFrom])} has only one class, so no cut can be chosen on it ` +
        `by ${nameOfRule(cut.rule)}. Name another group.`,
    );
  }
  const { threshold, tieShare } = cutAt(list, top, null);
  return atThreshold(threshold, tieShare);
}
