import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import type { Columns } from "../data/table.js";
import type { Hit } from "../data/target.js";
import type { Amounts } from "../measures/blocks.js";
import { campaignCost, type Money, revenueOf } from "../measures/criteria.js";
import type { CutoffRule, CutStakes } from "../measures/cutoffs.js";
import type { ByClass } from "../measures/uncertainty.js";
import type { Work } from "../work/work.js";
import { atThreshold } from "./cutoff-option.js";
import { cutStakesOf, defaultCutoff } from "./decision.js";
import type { Plan } from "./plan.js";
import { type Population, populationOf, scalesOf } from "./population.js";
import { type Detail, detailFor } from "./ranking.js";
import { type ScoredModel, scoredModels } from "./scoring.js";
import type { Sample, Source } from "./source.js";

export interface StudiedModel extends ScoredModel {
  /** The cut that makes its table, or null when its own predicted classes do. */
  cut: { rule: CutoffRule; stakes: CutStakes } | null;
  probabilities: boolean;
}

/** Everything that is settled for one hit before any list is ranked. */
export interface Study {
  plan: Plan;
  source: Source;
  sample: Sample;
  hit: Hit;
  models: StudiedModel[];
  /** For each group. */
  scales: ByClass<number>[];
  populations: Population[];
  /** The group that stability is measured against, and the one that chooses the cut for all. */
  reference: number;
  cutoffFrom: number | null;
  detail: Detail;
}

export function* studyOf(plan: Plan, source: Source, hit: Hit, columns: Columns): Work<Study> {
  const { options } = plan;
  const { grouping } = source;
  const reference = options.reference === undefined ? 0 : findGroup(source, options.reference, "--reference");
  const cutoffFrom = options.cutoffFrom === undefined ? null : findGroup(source, options.cutoffFrom, "--cutoff-from");
  const scored = scoredModels(plan, source, hit, columns);
  const sample = yield* source.forHit(
    hit,
    scored.map((model) => model.scoring),
  );
  const models = scored.map((model, index): StudiedModel => {
    const range = sample.scoreRanges[index];
    const withinUnit = range !== null && range.min >= 0 && range.max <= 1;
    const kind = model.scoring?.kind;
    const ownRule = source.predictions[index] ? null : defaultCutoff(options, withinUnit);
    const rule = kind === "rule" ? atThreshold(1) : kind && (plan.cutoff ?? ownRule);
    return {
      ...model,
      cut: rule ? { rule, stakes: cutStakesOf(source.target, hit, options) } : null,
      probabilities: withinUnit && kind !== "rule" && kind !== "confidence",
    };
  });
  const lists = source.hits.length * models.length;
  const scales = scalesOf(sample.totals, grouping, options);
  const populations = sample.totals.map((totals, group) =>
    populationOf(totals, scales[group], !!options.frequencyWeights),
  );
  if (plan.money) for (const { total } of populations) checkTotal(total, plan.money);
  return {
    ...{ plan, source, sample, hit, models, scales, reference, cutoffFrom },
    populations,
    detail: detailFor(grouping.names.length * lists, source.rows.used * lists),
  };
}

function checkTotal(total: Amounts, money: Money): void {
  if (Number.isFinite(Math.abs(revenueOf(total, money)) + campaignCost(total, money))) return;
  throw new CutlineError(
    "bad-value",
    "The revenue or cost adds up to more than a number can hold. Give it in larger units.",
  );
}

function findGroup({ grouping }: Source, wanted: string, flag: string): number {
  const index = matchClass(grouping.names, wanted);
  if (index >= 0) return index;
  const remedy =
    grouping.column === null ? "Name the column of groups with --by." : `The groups are ${quoteAll(grouping.names)}.`;
  throw new CutlineError("bad-option", `${flag}: there is no group ${quote(wanted)}. ${remedy}`);
}
