import { CutlineError, quote } from "../data/error.js";
import { sum } from "../measures/ratio.js";
import { allocateLike } from "../work/parts.js";
import { dealRecords, dealRows, evenPlaces, recordsIn, testPlaces } from "./dealing.js";
import { TREE_DEFAULTS } from "./options.js";
import type { TreePlan } from "./plan.js";
import type { TreeMethod } from "./result.js";
import { gathered, type Training } from "./training.js";

/** Which rows validate the tree. */
export interface Holdout {
  /** Under frequency weights, a row whose records were dealt to several folds has become several rows. */
  training: Training;
  validation: TreeMethod["validation"];
  /** For each row; the test set is fold 1. Null if nothing is validated. */
  foldOf: Int32Array | null;
  /** The folds that have rows, unless there is a test set. */
  folds: number[];
  /** The class weights of the rows that grow the tree. */
  totals: number[];
}

export function holdoutOf(given: Training, plan: TreePlan): Holdout {
  const { options, foldColumn } = plan;
  const isTest = options.testShare !== undefined || options.testWhen !== undefined;
  const isDealt = plan.folds > 0 || options.testShare !== undefined;
  const { training, foldOf } = isDealt ? deal(given, plan) : { training: given, foldOf: given.givenFolds };
  const totalsWhere = (holds: (row: number) => boolean, rows: string) => {
    const totals = training.target.classes.map(() => 0);
    const { classOf, weight } = training;
    for (let row = 0; row < classOf.length; row++) if (holds(row)) totals[classOf[row]] += weight?.[row] ?? 1;
    return checkClasses(training, totals, rows);
  };
  if (foldOf && isTest) {
    const flag = options.testWhen ? "--test-when" : "--test-share";
    const totals = totalsWhere((row) => foldOf[row] === 0, `the training rows that ${flag} leaves`);
    totalsWhere((row) => foldOf[row] === 1, `the test rows that ${flag} takes`);
    const rows = sum(foldOf);
    const validation = { kind: "test", rows, condition: options.testWhen ?? null } as const;
    return { training, validation, foldOf, folds: [], totals };
  }
  const totals = totalsWhere(() => true, "the rows that are left");
  if (!foldOf) return { training, validation: { kind: "none" }, foldOf, folds: [], totals };
  const folds = [...new Set(foldOf)].sort((a, b) => a - b);
  if (foldColumn && folds.length < 2) {
    throw new CutlineError(
      "bad-option",
      `--fold-column: column ${quote(foldColumn.source)} has only one value, and folds need two or more. Name another.`,
    );
  }
  const validation = { kind: "folds", folds: folds.length, column: foldColumn?.source ?? null } as const;
  return { training, validation, foldOf, folds, totals };
}

function checkClasses({ target }: Training, totals: number[], rows: string): number[] {
  const present = target.classes.filter((_, j) => totals[j] > 0);
  if (present.length >= 2) return totals;
  const found = present.length === 0 ? "has no values" : `holds only ${quote(present[0])}`;
  throw new CutlineError(
    "no-rows",
    `Column ${quote(target.column)} ${found} in ${rows}. They need two classes: choose the rows another way.`,
  );
}

function deal(training: Training, { folds, options }: TreePlan): { training: Training; foldOf: Int32Array } {
  const { classOf, target } = training;
  const { testShare, seed = TREE_DEFAULTS.seed } = options;
  const weight = options.frequencyWeights ? training.weight : null;
  const records = target.classes.map(() => 0);
  for (let row = 0; row < classOf.length; row++) records[classOf[row]] += weight ? recordsIn(weight[row]) : 1;
  const places =
    testShare === undefined ? evenPlaces(records, Math.min(folds, sum(records))) : testPlaces(records, testShare);
  if (!weight) {
    return { training, foldOf: dealRows(classOf, places, seed, allocateLike(classOf, Int32Array, classOf.length)) };
  }
  const { rows, ...pieces } = dealRecords(classOf, weight, places, seed);
  const foldOf = allocateLike(classOf, Int32Array, rows.length);
  const weights = allocateLike(classOf, Float64Array, rows.length);
  foldOf.set(pieces.folds);
  weights.set(pieces.weights);
  const { revenue, cost, predictors } = training;
  return {
    foldOf,
    training: {
      ...training,
      classOf: gathered(classOf, rows),
      weight: weights,
      revenue: revenue && gathered(revenue, rows),
      cost: cost && gathered(cost, rows),
      predictors: predictors.map((predictor) => ({ ...predictor, values: gathered(predictor.values, rows) })),
      locate: (piece) => training.locate(rows[piece]),
    },
  };
}
