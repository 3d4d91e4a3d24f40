import type { Formula } from "../data/table.js";
import type { Target } from "../data/target.js";
import type { Blocks } from "../measures/blocks.js";
import type { Cut, Money } from "../measures/criteria.js";
import type { Misclassification, Rates } from "../measures/misclassification.js";
import type { Quantile } from "../measures/quantiles.js";
import type { Interval } from "../measures/uncertainty.js";
import type { EvaluateOptions } from "./options.js";

/** Plain JSON, never rounded. Rates are fractions, and a figure that is undefined is null. */
export interface Evaluation {
  version: 1;
  /** The files that were read, as they were named. */
  files?: string[];
  /** Which tool's columns were recognised, when no model was named. */
  found?: string;
  target: Target;
  rows: RowCounts;
  /** As resolved: enough to repeat the run. */
  options: EvaluateOptions;
  money: Money | null;
  /** One named `all`, or one per value of `by`. */
  groups: Group[];
  /** The last partition's name, where the groups are partitions. */
  heldOut: string | null;
  warnings: Warning[];
}

export interface RowCounts {
  read: number;
  used: number;
  dropped: { reason: string; count: number }[];
}

export interface Warning {
  code: string;
  message: string;
}

export interface Group {
  name: string;
  /** The value of `by` that its rows have, or `all`. It differs from `name` only under `eachClass`. */
  segment: string;
  hit: string;
  rows: number;
  weight: number;
  hits: number;
  models: Model[];
  best: { model: string; by: "profit" | "auc" | "errorCost" };
  comparisons: Comparison[];
  /** What ranking at random gives, and what a perfect ranking gives. Null when nothing is ranked. */
  baseline: Line | null;
  bestLine: Line | null;
}

export interface Comparison {
  first: string;
  second: string;
  /** First minus second. */
  aucDifference: number | null;
  interval: Interval | null;
  pValue: number | null;
}

export interface Model {
  name: string;
  /** How the score is computed from the columns. */
  score: Formula | null;
  isRule: boolean;
  /** Null without a score. */
  ranking: Ranking | null;
  /** The cut behind `misclassification`. Null for a rule, and when the predicted classes came with the data. */
  cutoff: Decision | null;
  misclassification: Misclassification | null;
  /** For probabilities only. */
  calibration: Calibration | null;
  /** The population stability index against the reference group; null for that group itself. */
  stability: number | null;
}

export interface Line {
  quantiles: Quantile[];
  /** The tie blocks, merged wherever no figure depends on them. Other quantiles and cuts can be computed from them. */
  blocks: Blocks<number[]>;
}

export interface Ranking extends Line {
  auc: number | null;
  aucInterval: Interval | null;
  gini: number | null;
  ks: number | null;
  averagePrecision: number | null;
  /**
   * Only where a warehouse summed some scores in ranges: the most by which `auc`, its interval, `gini` and
   * `averagePrecision` may be out. The other figures are exact, but a best cut that is computed from `blocks` for other
   * money or costs may then fall slightly short of the true one.
   */
  errorBound?: number;
  /** The empty cut, then one per tie block; past 1000 blocks, a choice that is denser at the top. */
  curve: Cut[];
  bestProfit: Decision | null;
  /** `blocks` gives exact figures for any number of equal quantiles that divides this. */
  resolution: number;
}

/** A cut with all that is needed to act on it. */
export interface Decision extends Cut, Rates {
  /** As `cutoff` takes it, or `threshold` for a number. */
  rule: string;
  /** The group whose outcomes chose it, where any did. Its figures in that group flatter. */
  chosenOn: string | null;
  /** The response at which the selected rows would just pay for themselves. */
  breakEvenResponse: number | null;
  /** Selects the rows with `score >= threshold`, the whole tie at the threshold included. */
  condition: Formula;
}

export interface Calibration {
  brier: number;
  logLoss: number;
  /** Each quantile's mean score against its response. */
  quantiles: { predicted: number; observed: number; interval: Interval }[];
  /** At each threshold: of acting on the rows that reach it, and of acting on all rows. */
  netBenefit: { threshold: number; model: number; all: number }[];
}
