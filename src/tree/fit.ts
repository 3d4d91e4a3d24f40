import { CutlineError } from "../data/error.js";
import type { Table } from "../data/table.js";
import { cutStakesOf } from "../evaluation/decision.js";
import { stakesOf } from "../evaluation/stakes.js";
import { priorsOf } from "../measures/misclassification.js";
import { sum } from "../measures/ratio.js";
import { spread, type Work } from "../work/work.js";
import { chooseSize } from "./choice.js";
import { describeChosen, describeShown } from "./describe.js";
import { sortLists } from "./entries.js";
import { foldTask, growTree } from "./growth.js";
import { type Holdout, holdoutOf } from "./holdout.js";
import { TREE_DEFAULTS, TREE_LIMITS, type TreeOptions } from "./options.js";
import type { TreePlan } from "./plan.js";
import { Pricing, type Terms } from "./pricing.js";
import type { Problem } from "./problem.js";
import { sequenceOf } from "./pruning.js";
import { treeNotes, treeWarnings } from "./remarks.js";
import type { TreeFit, TreeMethod } from "./result.js";
import { evaluateTree } from "./scoring.js";
import { readTraining, type Training } from "./training.js";
import { trialOf, validationCosts } from "./validation.js";

/** What the memory that a tree needs depends on. */
export interface Shape {
  rows: number;
  predictors: number;
  classes: number;
  mostLevels: number;
  folds: number;
}

/** Grows, prunes, validates and describes a tree. `admit` may refuse the work once its size is known. */
export function* fitTable(table: Table, plan: TreePlan, admit?: (shape: Shape) => void): Work<TreeFit> {
  const holdout = holdoutOf(yield* readTraining(table, plan), plan);
  const { training, validation, foldOf, totals } = holdout;
  const options = resolvedOptions(plan, training);
  const terms = termsOf(options, holdout);
  const shape = shapeOf(holdout);
  admit?.(shape);
  const problem = yield* problemOf(training, terms, options);

  const inputs = holdout.folds.map((fold) => ({ problem, foldOf: foldOf as Int32Array, fold }));
  const foldWork = { ...foldTask, long: shape.rows * shape.predictors > LONG_FOLD };
  const folds = inputs.length > 0 ? yield* spread(foldWork, inputs, "Cross-validating") : [];
  const grown = yield* growTree(problem, validation.kind === "test" ? foldOf : null, foldWork.long && folds.length > 0);

  const pricing = new Pricing(terms, totals);
  const pruning = sequenceOf(grown.nodes, grown.complexities, pricing);
  const tree = { ...grown, splitFrom: pruning.splitFrom };
  const trials = validation.kind === "test" ? [tree] : folds.map((fold) => trialOf(fold, pruning));
  const costs = trials.length > 0 ? validationCosts(trials, pruning, problem) : [];
  const sequence = pruning.sizes.map(({ leaves, complexity, risk }, size) => ({
    leaves,
    complexity: complexity / pruning.sizes[0].risk,
    trainingCost: risk / pruning.sizes[0].risk,
    ...(costs[size] ?? { validationCost: null, standardError: null }),
  }));
  const method = { ...terms, validation, choice: choiceOf(options, validation) };
  const chosen = chooseSize(sequence, method.choice);

  const evaluation = yield* evaluateTree({ tree, trials, chosen, terms }, holdout, plan, options);
  const fit = {
    version: 1 as const,
    options,
    method,
    ...describeChosen({ ...tree, chosen, pricing }, training, options),
    sequence,
    chosen,
    ...describeShown({ ...tree, chosen, pricing }, training, sequence),
    predictors: training.predictors.map(({ name, type, levels, missing }) => ({
      name,
      levels: type === "number" ? null : levels.length,
      missing,
    })),
    leftOut: training.leftOut,
    evaluation,
  };
  evaluation.warnings.unshift(...treeWarnings(fit, training, training.leftOut.slice(plan.leftOut.length)));
  return { ...fit, notes: treeNotes(fit, training) };
}

/** Rows times predictors: a smaller fold is over before anybody could cancel it. */
const LONG_FOLD = 1e6;

function resolvedOptions({ options, folds, target }: TreePlan, training: Training): TreeOptions {
  const hasCosts = options.split !== "class-probability" && !!options.errorCosts?.length;
  const resolved: TreeOptions = {
    ...TREE_DEFAULTS,
    priors: hasCosts ? "data" : "equal",
    ...options,
    target: target.source,
    hit: training.target.classes[training.hit],
  };
  if (folds === 0 && options.folds === undefined) delete resolved.folds;
  if (options.leaves !== undefined) delete resolved.seRule;
  if (!options.depths) resolved.quantiles ??= 10;
  return resolved;
}

function termsOf(options: TreeOptions, { training: { target, hit }, totals }: Holdout): Terms {
  const { split = TREE_DEFAULTS.split, populationRate: rate, priors } = options;
  const given = stakesOf(target.classes, options);
  // The evaluation would refuse these too, but only after the tree had been grown.
  if (options.cutoff !== undefined) cutStakesOf(target, { kind: "class", name: target.classes[hit] }, options);
  const others = sum(totals) - totals[hit];
  const weights =
    rate === undefined || totals[hit] === 0
      ? totals
      : totals.map((total, j) => (j === hit ? rate : ((1 - rate) * total) / others));
  const { costs } = split === "class-probability" ? stakesOf(target.classes, { priors }) : given;
  const terms = { split, priors: priorsOf(given, weights), costs };
  if (new Pricing(terms, totals).ownRisk(totals, 0) > 0) return terms;
  throw new CutlineError(
    "bad-option",
    "Under these priors and error costs, always predicting one class costs nothing, so no tree can do better. " +
      "Change --priors or --error-cost.",
  );
}

function shapeOf({ training: { classOf, predictors, target }, folds }: Holdout): Shape {
  const rows = classOf.length;
  if (rows > TREE_LIMITS.rows || rows * (predictors.length + 2) > TREE_LIMITS.values) {
    throw new CutlineError(
      "too-large",
      `${rows} rows of ${predictors.length} predictors are too many: the limits are ${TREE_LIMITS.rows} rows and ` +
        `${TREE_LIMITS.values} values. Take a sample with --where, or choose fewer with --predictors.`,
    );
  }
  const mostLevels = Math.max(0, ...predictors.map(({ levels }) => levels.length));
  return { rows, predictors: predictors.length, classes: target.classes.length, mostLevels, folds: folds.length };
}

function* problemOf({ classOf, hit, weight, predictors }: Training, terms: Terms, options: TreeOptions): Work<Problem> {
  const { minSplit, minLeaf, maxDepth, surrogates, missingPenalty, levelPenalty } = { ...TREE_DEFAULTS, ...options };
  const columns = predictors.map(({ values }) => values);
  return {
    rows: classOf.length,
    countsWeight: !!options.frequencyWeights,
    levels: predictors.map(({ levels }) => levels.length),
    lists: yield* sortLists(columns, classOf),
    ...{ classOf, hit, weight, columns, minSplit, minLeaf, maxDepth, surrogates, missingPenalty, levelPenalty },
    ...terms,
  };
}

function choiceOf({ leaves, seRule = TREE_DEFAULTS.seRule }: TreeOptions, { kind }: TreeMethod["validation"]) {
  if (leaves !== undefined) return { rule: "leaves", most: leaves } as const;
  return kind === "none" ? ({ rule: "largest" } as const) : ({ rule: "standard-error", errors: seRule } as const);
}
