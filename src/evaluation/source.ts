import type { Field } from "../data/table.js";
import type { Hit, Target } from "../data/target.js";
import type { CutoffRule, CutStakes } from "../measures/cutoffs.js";
import type { SweepPlan, Swept } from "../measures/sweep.js";
import type { ByClass } from "../measures/uncertainty.js";
import type { Totals } from "../ranking/totals.js";
import type { Work } from "../work/work.js";
import type { Prediction } from "./predictions.js";
import type { RowCounts } from "./result.js";

/**
 * The rows of a plan, wherever they are. A source only adds rows up: every formula and every choice is made from
 * what it returns. Groups and models are referred to by position.
 */
export interface Source {
  target: Target;
  /** One, or one per class. */
  hits: Hit[];
  rows: RowCounts;
  grouping: Grouping;
  /** For each model, its predicted classes if it has any. */
  predictions: (Prediction | null)[];
  /** `scorings` has an entry for each model. */
  forHit(hit: Hit, scorings: (Scoring | null)[]): Work<Sample>;
}

export interface Grouping {
  /** The column that the groups come from, or null for the one group of all rows. */
  column: string | null;
  /** In the result's order. Each has at least one row. */
  names: string[];
  partitioned: boolean;
}

/** How a model's columns become a score for one hit. */
export type Scoring =
  | { kind: "score" | "rule"; field: Field }
  /** One minus the other class's probability. */
  | { kind: "complement"; field: Field }
  /** A continuous target's predicted value. */
  | { kind: "value"; field: Field }
  /** 0.5 plus half the confidence where the prediction is its class number `hit`, and minus it elsewhere. */
  | { kind: "confidence"; field: Field; hit: number };

export interface ScoreRange {
  min: number;
  max: number;
}

/** The rows, with one thing counted as a hit. `scales` holds each group's factors for the weights of its classes. */
export interface Sample {
  totals: Totals[];
  /** For each model with a score, its extremes over all groups. */
  scoreRanges: (ScoreRange | null)[];
  rank(requests: RankRequest[], scales: ByClass<number>[]): Work<Swept[]>;
  /** For each class, the sum of squared weight times (first's placement − second's − aucDifference)². */
  pair(requests: PairRequest[], scales: ByClass<number>[]): Work<ByClass<number>[]>;
  /** For each group, weights as `[actual][predicted]` in the classes of the model's prediction. */
  confusions(model: number, scales: ByClass<number>[]): Work<number[][][]>;
}

export interface RankRequest {
  group: number;
  model: number;
  plan: SweepPlan;
  /** The cut that will be chosen on the list, for a source that does not see every block. */
  cut: { rule: CutoffRule; stakes: CutStakes } | null;
}

/** Both models have been ranked in this group. */
export interface PairRequest {
  group: number;
  first: number;
  second: number;
  aucDifference: number;
}
