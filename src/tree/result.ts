import type { Spelling } from "../data/values.js";
import type { Evaluation } from "../evaluation/result.js";
import type { SplitMethod, TreeOptions } from "./options.js";

/** Plain JSON, never rounded. Every list of weights, priors or costs follows `model.classes`. */
export interface TreeFit {
  version: 1;
  /** The files that were read, as they were named. */
  files?: string[];
  /** As resolved: enough to repeat the run. */
  options: TreeOptions;
  method: TreeMethod;
  /** The chosen tree: what `--save` writes. */
  model: TreeModel;
  /** The chosen tree's leaves, from left to right. */
  leaves: Leaf[];
  /** The pruning sequence, smallest first. */
  sequence: TreeSize[];
  /** The chosen tree's position in `sequence`. */
  chosen: number;
  /** Tree number `largestShown` of the sequence, which holds every smaller one. Each node comes before its children. */
  nodes: TreeNode[];
  /** At least `chosen`, unless the chosen tree has over 1,000 leaves: `nodes` is then only its top. */
  largestShown: number;
  /** Every predictor, largest first, with 100 at the top. All are 0 for a tree of one leaf. */
  importance: { predictor: string; relative: number }[];
  /** The columns that the tree could split on. */
  predictors: PredictorSummary[];
  /** The columns that were left out unasked. A reason reads on from "it", as in "only counts the rows". */
  leftOut: { column: string; reason: string }[];
  /** Sentences on how to read this tree's figures. Warnings are in `evaluation.warnings`. */
  notes: string[];
  /**
   * The chosen tree as one model named `tree`, in the groups `training` and, unless nothing was validated,
   * `validation`. Every score and threshold is a leaf's probability of the hit.
   */
  evaluation: Evaluation;
}

export interface TreeMethod {
  split: SplitMethod;
  priors: number[];
  /** `costs[actual][predicted]`. */
  costs: number[][];
  validation:
    | { kind: "none" }
    /** `column` is null where the folds were drawn at random. */
    | { kind: "folds"; folds: number; column: string | null }
    /** `condition` is null where the rows were drawn at random. */
    | { kind: "test"; rows: number; condition: string | null };
  /** How the size was chosen. */
  choice: { rule: "standard-error"; errors: number } | { rule: "leaves"; most: number } | { rule: "largest" };
}

export interface PredictorSummary {
  name: string;
  /** How many levels a categorical predictor has; null for numbers. */
  levels: number | null;
  /** In how many rows it is missing. */
  missing: number;
}

export interface Leaf {
  /** From 1, as `predict` gives it. */
  id: number;
  class: string;
  /** Of the training rows. */
  weights: number[];
  /** Or the records that they stand for, under `frequencyWeights`. */
  rows: number;
  /** In plain words, as in `contract is Month-to-month and tenure <= 5.5`. */
  rule: string;
}

/** Costs are relative to that of the tree of one leaf. */
export interface TreeSize {
  leaves: number;
  /** The least relative cost per leaf at which this tree is the best. */
  complexity: number;
  trainingCost: number;
  validationCost: number | null;
  standardError: number | null;
}

export interface TreeNode {
  /** A position in `nodes`; null for the root. */
  parent: number | null;
  depth: number;
  /** What leads here from the parent, as in `tenure <= 5.5`; empty for the root. */
  condition: string;
  /** All that leads here from the root, with each predictor named once. */
  rule: string;
  class: string;
  /** Of the training rows. */
  weights: number[];
  /** Or the records that they stand for, under `frequencyWeights`. */
  rows: number;
  /** Its id, if it is a leaf of the chosen tree. */
  leaf: number | null;
  split: {
    /** Positions in `nodes`. */
    left: number;
    right: number;
    /** The node is split in this tree of the sequence and in all larger ones. */
    from: number;
    predictor: string;
    improvement: number;
    /** What sends a row left where the predictor is missing, best first. Given only within the chosen tree. */
    surrogates: { condition: string; association: number }[];
  } | null;
}

/** All that `predict` needs, and no training rows. */
export interface TreeModel {
  format: "cutline-tree";
  version: 1;
  target: string;
  classes: string[];
  hit: string;
  /** How the training data's values were written. New data is read the same way. */
  spelling: Spelling;
  /** Only those that a split or a surrogate uses. */
  predictors: ModelPredictor[];
  /** The root first, and each node before its children. */
  nodes: ModelNode[];
}

export interface ModelPredictor {
  name: string;
  /** The levels of a `code` are numbers, so 1 and 1.0 are one. Those of a `flag` are true and false, in any words. */
  type: "number" | "text" | "code" | "flag";
}

export type ModelNode = ModelLeaf | ModelBranch;

export interface ModelLeaf {
  leaf: number;
  class: string;
  /** Each class's probability is its share of these. */
  weights: number[];
}

export type Side = "left" | "right";

export interface ModelBranch {
  /** The split, then its surrogates. A row follows the first that can place it. */
  splits: ModelSplit[];
  /** Where a row goes that none can place. */
  otherwise: Side;
  /** Positions in `nodes`. */
  left: number;
  right: number;
}

export type ModelSplit =
  /** Values up to and including the threshold go to the side `low`. */
  | { predictor: string; threshold: number; low: Side }
  /** A level in neither list cannot be placed. */
  | { predictor: string; left: string[]; right: string[] };
