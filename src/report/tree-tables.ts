import type { Group } from "../evaluation/result.js";
import type { Errors } from "../measures/misclassification.js";
import { sum } from "../measures/ratio.js";
import { leastCostly } from "../tree/choice.js";
import type { Leaf, TreeFit } from "../tree/result.js";
import { type ReportTable, tableOf } from "./tables.js";

const isWeighted = ({ options }: TreeFit) => options.weight !== undefined;

/** The share of some class weights that is the hit's. */
export const hitShareOf = ({ model }: TreeFit, weights: number[]): number =>
  weights[model.classes.indexOf(model.hit)] / sum(weights);

/** Minitab's "response information". */
export function responseTable(fit: TreeFit): ReportTable {
  const { model, method, nodes } = fit;
  const { weights } = nodes[0];
  return tableOf(`Classes of ${model.target} in the training rows`, model.classes, [
    ["Class", "text", (name) => (name === model.hit ? `${name} (hit)` : name)],
    [isWeighted(fit) ? "Weight" : "Rows", "count", (_, j) => weights[j]],
    ["Share", "percent", (_, j) => weights[j] / sum(weights)],
    ["Prior", "percent", (_, j) => method.priors[j]],
  ]);
}

/** Minitab's "model summary". */
export function treeSummaryTable({ evaluation, sequence, chosen }: TreeFit): ReportTable {
  const { trainingCost, validationCost } = sequence[chosen];
  const tree = (group: Group) => group.models[0];
  return tableOf("Model summary", evaluation.groups, [
    ["Rows", "text", (group) => group.name],
    ["Count", "count", (group) => group.rows],
    ["Relative cost", "cost", (_, index) => (index === 0 ? trainingCost : validationCost)],
    ["Error", "percent", (group) => tree(group).misclassification?.overall.errorRate],
    ["AUC", "statistic", (group) => tree(group).ranking?.auc],
    ["95% from", "statistic", (group) => tree(group).ranking?.aucInterval?.[0]],
    ["to", "statistic", (group) => tree(group).ranking?.aucInterval?.[1]],
    ["Top lift", "lift", (group) => tree(group).ranking?.quantiles[0].lift],
    ["Log loss", "cost", (group) => tree(group).calibration?.logLoss],
    ["Best profit", "money", (group) => tree(group).ranking?.bestProfit?.profit],
  ]);
}

/** With more classes than this, the predicted weights would make the table several screens wide. */
const MOST_CLASSES_ACROSS = 12;

/** The confusion matrix and its errors, training and validation side by side. Null for class probability. */
export function treeErrorsTable({ evaluation: { groups } }: TreeFit): ReportTable | null {
  const sides = groups.flatMap(({ models: [{ misclassification: table }] }, index) => {
    if (!table) return [];
    const predicted = table.classes.map((_, column) => sum(table.classes.map((row) => row.predicted[column])));
    const rows: (Errors & { class: string; predicted: number[] })[] = [
      ...table.classes,
      { ...table.overall, class: "All", predicted },
    ];
    return [{ rows, prefix: groups.length === 1 ? "" : ["Train ", "Valid "][index] }];
  });
  if (sides.length === 0) return null;
  const names = sides[0].rows.map((row) => row.class);
  const across = names.length - 1 <= MOST_CLASSES_ACROSS ? names.slice(0, -1) : [];
  type Column = Parameters<typeof tableOf<string>>[2][number];
  const source = groups[0].models[0].cutoff ? "at the cut" : "by the leaves' classes";
  return tableOf(`Misclassification ${source} (→ is the predicted class)`, names, [
    ["Actual", "text", (name) => name],
    ...sides.flatMap(({ rows, prefix }): Column[] => [
      [`${prefix}count`.replace(/^c/, "C"), "count", (_, j) => rows[j].weight],
      ...across.map((name, column): Column => [`→ ${name}`, "count", (_, j) => rows[j].predicted[column]]),
      ["% error", "percent", (_, j) => rows[j].errorRate],
      ["Cost", "cost", (_, j) => rows[j].errorCost],
    ]),
  ]);
}

/** `sizes` are positions in the sequence; all of them by default. */
export function sizesTable({ sequence, chosen }: TreeFit, sizes = [...sequence.keys()]): ReportTable {
  const least = sequence[0].validationCost === null ? -1 : leastCostly(sequence);
  const markOf = (size: number) => [size === chosen && "chosen", size === least && "least cost"].filter(Boolean);
  return tableOf("Relative cost by size", sizes, [
    ["Leaves", "count", (size) => sequence[size].leaves],
    ["Training", "cost", (size) => sequence[size].trainingCost],
    ["Validation", "cost", (size) => sequence[size].validationCost],
    ["Std error", "cost", (size) => sequence[size].standardError],
    ["Note", "text", (size) => markOf(size).join(", ")],
  ]);
}

export function importanceTable({ importance }: TreeFit): ReportTable {
  return tableOf("Relative importance", importance, [
    ["Predictor", "text", ({ predictor }) => predictor],
    ["Importance", "percent", ({ relative }) => relative / 100],
  ]);
}

/** From the highest share of hits to the lowest; of equal ones, the heavier first. */
export const rankedLeaves = (fit: TreeFit): Leaf[] =>
  fit.leaves.toSorted(
    (a, b) => hitShareOf(fit, b.weights) - hitShareOf(fit, a.weights) || sum(b.weights) - sum(a.weights),
  );

/** Every leaf, best first. */
export function leavesTable(fit: TreeFit): ReportTable {
  const { weights } = fit.nodes[0];
  return tableOf("Leaves, from the most hits to the fewest", rankedLeaves(fit), [
    ["Leaf", "count", (leaf) => leaf.id],
    ["Class", "text", (leaf) => leaf.class],
    ["Rows", "count", (leaf) => leaf.rows],
    ["Share", "percent", (leaf) => sum(leaf.weights) / sum(weights)],
    ["Response", "percent", (leaf) => hitShareOf(fit, leaf.weights)],
    ["Lift", "lift", (leaf) => hitShareOf(fit, leaf.weights) / hitShareOf(fit, weights) || 0],
    ["Rule", "text", (leaf) => leaf.rule],
  ]);
}
