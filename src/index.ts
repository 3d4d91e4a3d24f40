import { type Data, memoryTable } from "./data/memory-table.js";
import { evaluateTable } from "./evaluation/evaluation.js";
import { checkOptions, type EvaluateOptions, evaluateEntries } from "./evaluation/options.js";
import type { Evaluation } from "./evaluation/result.js";
import { fitTable } from "./tree/fit.js";
import { type TreeOptions, treeEntries } from "./tree/options.js";
import { treePlanOf } from "./tree/plan.js";
import type { TreeFit } from "./tree/result.js";
import { runInPlace } from "./work/work.js";

export { CutlineError, type ErrorCode, type Question } from "./data/error.js";
export type { ArrowTable, Data } from "./data/memory-table.js";
export type { Formula } from "./data/table.js";
export type { Target, TargetType } from "./data/target.js";
export type { ErrorCost, EvaluateOptions, Label, ModelOptions } from "./evaluation/options.js";
export type * from "./evaluation/result.js";
export type { Blocks } from "./measures/blocks.js";
export type { Criteria, Cut, Money } from "./measures/criteria.js";
export type { ClassErrors, Errors, Misclassification, Rates } from "./measures/misclassification.js";
export type { Quantile } from "./measures/quantiles.js";
export type { Interval } from "./measures/uncertainty.js";
export type { SplitMethod, TreeOptions } from "./tree/options.js";
export { type Predictions, predict } from "./tree/predict.js";
export type * from "./tree/result.js";
export { treeToSql } from "./tree/sql.js";

/**
 * Compares scored models: which is best, where to cut its list, and what that earns or costs.
 * The data is never changed. Bad input throws a `CutlineError`.
 */
export function evaluate(data: Data, options: EvaluateOptions): Evaluation {
  const checked = checkOptions(evaluateEntries, options);
  return runInPlace(evaluateTable(memoryTable(data, checked), checked));
}

/**
 * Grows, prunes and validates a classification tree.
 * The data is never changed. Bad input throws a `CutlineError`.
 */
export function fitTree(data: Data, options: TreeOptions): TreeFit {
  const checked = checkOptions(treeEntries, options);
  const table = memoryTable(data, checked);
  return runInPlace(fitTable(table, treePlanOf(table, checked)));
}
