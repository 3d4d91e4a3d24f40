import { evaluateTable } from "../evaluation/evaluation.js";
import { analysisEntries, type EvaluateOptions } from "../evaluation/options.js";
import { planOf } from "../evaluation/plan.js";
import type { Evaluation, Group, Model } from "../evaluation/result.js";
import { warningsOf } from "../evaluation/warnings.js";
import { type Misclassification, misclassification } from "../measures/misclassification.js";
import { sum } from "../measures/ratio.js";
import type { Work } from "../work/work.js";
import type { Holdout } from "./holdout.js";
import type { TreeOptions } from "./options.js";
import { inProbabilities } from "./places.js";
import { isField, type TreePlan } from "./plan.js";
import { probabilityColumn } from "./predict.js";
import type { Terms } from "./pricing.js";
import { GROUPS, PLACE, ScoredRows } from "./scored-rows.js";
import type { Trial } from "./validation.js";

/** The tree, the trees that validate it, and the size at which all are cut. */
export interface Fitted {
  tree: Trial;
  trials: Trial[];
  chosen: number;
  terms: Terms;
}

/** The labels of the scored rows are classes already, and must be taken just as they are. */
const SETTLED = { where: undefined, missing: [], decimal: "point", letterCase: "keep" } satisfies EvaluateOptions;

/** Evaluates the chosen tree as any other model is evaluated. `resolved` are the tree's options. */
export function* evaluateTree(
  { tree, trials, chosen, terms }: Fitted,
  { training, validation }: Holdout,
  plan: TreePlan,
  resolved: TreeOptions,
): Work<Evaluation> {
  const { target, hit, counts, classOf } = training;
  const hasFolds = validation.kind === "folds";
  const rows = new ScoredRows(training, terms, chosen, (hasFolds ? 2 : 1) * classOf.length);
  const leaves = rows.add(tree, 0);
  for (const trial of trials) rows.add(trial, 1);

  const model = { name: "tree", score: probabilityColumn(target.classes[hit]), predicted: "predicted" };
  const shared = Object.entries(resolved).filter(([option]) => Object.hasOwn(analysisEntries, option));
  const options: EvaluateOptions = { ...Object.fromEntries(shared), targetType: target.type, models: [model] };
  if (terms.split === "class-probability") delete options.errorCosts;
  const byPlace = hasFolds ? [{ ...model, name: PLACE, score: PLACE }] : [];
  const names = [...new Set([plan.weight, plan.revenue, plan.cost].filter(isField).map(({ source }) => source))];
  const asked = { ...options, ...SETTLED, target: target.column, by: "group", models: [model, ...byPlace] };
  const result = yield* evaluateTable(rows.asTable(names), asked);

  const [trained] = result.groups[0].models;
  function modelOf({ name, models: [own, placed] }: Group): Model {
    if (name === GROUPS[0]) return own;
    if (!placed) return { ...own, misclassification: underPriors(own.misclassification, trained, target.classes[hit]) };
    const { ranking, cutoff } = inProbabilities(placed, leaves, trained, resolved.budget !== undefined);
    // The two groups are the same rows, so any drift between their scores would be that of the folds' trees.
    const ranked = { ...own, ranking, stability: null };
    // A threshold that was given is a probability, so it is each fold's own probabilities that must reach it.
    if (own.cutoff?.rule === "threshold") return ranked;
    return { ...ranked, cutoff, misclassification: placed.misclassification };
  }
  const groups = result.groups.map((group): Group => {
    const own = modelOf(group);
    return {
      ...group,
      rows: hasFolds ? counts.used : group.rows,
      models: [terms.split === "class-probability" ? { ...own, misclassification: null } : own],
      best: { ...group.best, model: model.name },
    };
  });
  return {
    ...result,
    target,
    rows: counts,
    options,
    groups,
    heldOut: groups.length > 1 ? GROUPS[1] : null,
    warnings: warningsOf(groups, planOf(names, asked)),
  };
}

/** A test set is judged under the training rows' priors, as its cost in the sequence is. */
function underPriors(table: Misclassification | null, trained: Model, hit: string): Misclassification | null {
  if (!table || !trained.misclassification) return table;
  const rows = trained.misclassification.classes;
  const shares = rows.map(({ prior }, j) => (table.classes[j].weight > 0 ? prior : 0));
  if (sum(shares) === 0) return table;
  const classes = rows.map((row) => row.class);
  const stakes = { classes, costs: rows.map(({ costs }) => costs), priors: shares.map((share) => share / sum(shares)) };
  const confusion = table.classes.map(({ predicted }) => predicted);
  return misclassification(confusion, stakes, classes.includes(hit) ? classes.indexOf(hit) : 0);
}
