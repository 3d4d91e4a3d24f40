import { leastCostly } from "../tree/choice.js";
import type { TreeFit } from "../tree/result.js";
import { count, formatFigure, percent, plural, statistic } from "./format.js";
import { leadGroupOf } from "./summary.js";

const leavesOf = (leaves: number) => plural(leaves, "leaf", "leaves");

/** What the tree is, and how well it does on the rows that judge it best. */
export function treeVerdict({ evaluation, leaves, model }: TreeFit): string {
  const { ranking, misclassification } = leadGroupOf(evaluation).models[0];
  const errorRate = misclassification?.overall.errorRate;
  const merits = [
    ranking?.auc != null && `has an AUC of ${statistic(ranking.auc)}`,
    errorRate != null && `gets ${percent(errorRate)} wrong`,
  ].filter(Boolean);
  const rows = evaluation.heldOut === null ? "its own training rows" : "held-out rows";
  return `A tree of ${leavesOf(leaves.length)} for ${model.target} ${merits.join(" and ") || "was fitted"} on ${rows}.`;
}

/** Null for a tree of one leaf. */
export function driversStatement({ importance }: TreeFit): string | null {
  const names = importance.filter(({ relative }) => relative > 0).map(({ predictor }) => predictor);
  if (names.length === 0) return null;
  return `${names[0]} matters most${names.length > 1 ? `, then ${names.slice(1, 3).join(" and ")}` : ""}.`;
}

const METHODS = { gini: "Gini", entropy: "entropy", twoing: "twoing", "class-probability": "class probability" };
const MOST_LEFT_OUT = 8;

/** Minitab's "method" table, as sentences under short labels. */
export function methodFacts(fit: TreeFit): [label: string, sentence: string][] {
  const { method, options, predictors, leftOut } = fit;
  const categorical = predictors.filter(({ levels }) => levels !== null).length;
  const reasons = leftOut.slice(0, MOST_LEFT_OUT).map(({ column, reason }) => `${column || "A column"} ${reason}`);
  if (leftOut.length > MOST_LEFT_OUT) reasons.push(`${count(leftOut.length - MOST_LEFT_OUT)} more`);
  const priors = options.priors === "equal" ? "equal" : options.priors === "data" ? "from the data" : "as given";
  return [
    [
      "Splits",
      `By ${METHODS[method.split]}, with priors ${priors}, on ${plural(predictors.length, "predictor")} ` +
        `(${count(categorical)} categorical).${reasons.length > 0 ? ` Left out: ${reasons.join("; ")}.` : ""}`,
    ],
    ["Check", validationStatement(fit)],
    ["Size", choiceStatement(fit)],
  ];
}

function validationStatement({ method: { validation }, options }: TreeFit): string {
  if (validation.kind === "none") return "None.";
  const drawn = `drawn within each class (seed ${options.seed})`;
  if (validation.kind === "folds") {
    return `Cross-validation with ${validation.folds} folds, ${validation.column ? `from ${validation.column}` : drawn}.`;
  }
  return `A test set of ${plural(validation.rows, "row")}, ${validation.condition ? `where ${validation.condition}` : drawn}.`;
}

function choiceStatement({ method: { choice }, sequence }: TreeFit): string {
  if (choice.rule === "largest") return "The largest tree of the pruning sequence.";
  if (choice.rule === "leaves")
    return `The largest tree of the pruning sequence with at most ${leavesOf(choice.most)}.`;
  const { leaves, validationCost } = sequence[leastCostly(sequence)];
  const least = `the least validation cost, ${formatFigure(validationCost, "cost")} at ${leavesOf(leaves)}`;
  if (choice.errors === 0) return `The tree with ${least}.`;
  return `The smallest tree within ${choice.errors} standard error${choice.errors === 1 ? "" : "s"} of ${least}.`;
}
