import type { Amounts } from "./blocks.js";
import { ratio, sum } from "./ratio.js";

/** The classes of a table, with what each error costs and how common each class is taken to be. */
export interface Stakes {
  classes: string[];
  /** `costs[actual][predicted]`, zero on the diagonal. */
  costs: number[][];
  priors: "data" | "equal" | number[];
}

export interface Errors {
  weight: number;
  misclassified: number;
  errorRate: number | null;
  accuracy: number | null;
  errorCost: number | null;
}

export interface ClassErrors extends Errors {
  class: string;
  prior: number;
  /** The weight of this class that is predicted as each class, in the table's order. */
  predicted: number[];
  /** What predicting this class as each class costs. */
  costs: number[];
}

export interface Rates {
  sensitivity: number | null;
  specificity: number | null;
  precision: number | null;
  f1: number | null;
  mcc: number | null;
}

/** The rates are null unless there are two classes and one of them is the hit. */
export interface Misclassification extends Rates {
  classes: ClassErrors[];
  /** `relativeCost` is the cost over that of always predicting the cheapest class. */
  overall: Errors & { relativeCost: number | null };
}

export function priorsOf({ priors }: Stakes, weights: number[]): number[] {
  if (Array.isArray(priors)) return priors;
  const shares = priors === "data" ? weights : weights.map((weight) => (weight > 0 ? 1 : 0));
  const total = sum(shares);
  return shares.map((share) => share / total);
}

/** `confusion[actual][predicted]` holds weights. `hit` is the hit's position among the classes, or -1. */
export function misclassification(confusion: number[][], stakes: Stakes, hit: number): Misclassification {
  const weights = confusion.map(sum);
  const priors = priorsOf(stakes, weights);
  const classes = confusion.map((predicted, actual): ClassErrors => {
    const costs = stakes.costs[actual];
    const misclassified = sum(predicted.filter((_, column) => column !== actual));
    const errorCost = ratio(sum(predicted.map((weight, column) => weight * costs[column])), weights[actual]);
    const figures = errors(weights[actual], predicted[actual], misclassified, errorCost);
    return { class: stakes.classes[actual], prior: priors[actual], ...figures, predicted, costs };
  });
  const likely = classes.filter(({ prior }) => prior > 0);
  const errorCost = sum(likely.map(({ prior, errorCost }) => prior * (errorCost ?? Number.NaN)));
  const constantCosts = classes.map((_, always) => sum(likely.map(({ prior, costs }) => prior * costs[always])));
  const correct = sum(confusion.map((predicted, actual) => predicted[actual]));
  const misclassified = sum(classes.map((row) => row.misclassified));
  return {
    classes,
    overall: {
      ...errors(sum(weights), correct, misclassified, ratio(errorCost, 1)),
      relativeCost: ratio(errorCost, Math.min(...constantCosts)),
    },
    ...(confusion.length === 2 && hit >= 0 ? rates(confusion, hit) : NO_RATES),
  };
}

function errors(weight: number, correct: number, misclassified: number, errorCost: number | null): Errors {
  return {
    weight,
    misclassified,
    errorRate: ratio(misclassified, weight),
    accuracy: ratio(correct, weight),
    errorCost,
  };
}

const NO_RATES: Rates = { sensitivity: null, specificity: null, precision: null, f1: null, mcc: null };

export function rates(confusion: number[][], hit: number): Rates {
  const other = 1 - hit;
  const [found, missed] = [confusion[hit][hit], confusion[hit][other]];
  const [falseAlarms, cleared] = [confusion[other][hit], confusion[other][other]];
  const margins =
    Math.sqrt((found + missed) * (falseAlarms + cleared)) * Math.sqrt((found + falseAlarms) * (missed + cleared));
  return {
    sensitivity: ratio(found, found + missed),
    specificity: ratio(cleared, cleared + falseAlarms),
    precision: ratio(found, found + falseAlarms),
    f1: ratio(2 * found, 2 * found + missed + falseAlarms),
    mcc: ratio(found * cleared - missed * falseAlarms, margins),
  };
}

/** The table of a cut that predicts the hit for the rows it selects. `hit` is 0 or 1. */
export function confusionOfCut(selected: Amounts, total: Amounts, hit: number): number[][] {
  const rows = [
    [selected.hits, Math.max(0, total.hits - selected.hits)],
    [selected.others, Math.max(0, total.others - selected.others)],
  ];
  return hit === 0 ? rows : rows.map((row) => row.toReversed()).toReversed();
}
