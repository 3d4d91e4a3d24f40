import * as v from "valibot";
import {
  type AnalysisOptions,
  analysisEntries,
  listOf,
  name,
  numberThat,
  oneOf,
  wholeNumber,
} from "../evaluation/options.js";

const SPLIT_METHODS = ["gini", "entropy", "twoing", "class-probability"] as const;

export type SplitMethod = (typeof SPLIT_METHODS)[number];

export const TREE_LIMITS = {
  depth: 100,
  folds: 1000,
  predictors: 10_000,
  rows: 500_000_000,
  values: 1_000_000_000,
} as const;

export interface TreeOptions extends AnalysisOptions {
  /** The columns to split on. By default, every column that no other option uses, and not `Partition`. */
  predictors?: string[];
  /** Columns that are not to be predictors. */
  ignore?: string[];
  /** Number columns whose values are codes rather than amounts. Text is always categorical. */
  categorical?: string[];
  /** What a split improves. Gini by default. */
  split?: SplitMethod;
  /** The fewest rows that a node needs to be split. 10 by default. */
  minSplit?: number;
  /** The fewest rows on each side of a split. 3 by default. */
  minLeaf?: number;
  /** The root is at depth 0. 30 by default. */
  maxDepth?: number;
  /** How many splits may stand in for each split where its value is missing. 10 by default. */
  surrogates?: number;
  /** How many stratified folds validate the tree. 10 by default; 0 validates nothing. */
  folds?: number;
  /** The column that holds each row's fold. */
  foldColumn?: string;
  /** The share of rows, from 0 to 1, that is drawn at random as a test set. */
  testShare?: number;
  /** A condition that holds for the rows of the test set. */
  testWhen?: string;
  /** Decides the random folds or test set. 1 by default. */
  seed?: number;
  /** Chooses the smallest tree within this many standard errors of the least cost. 1 by default. */
  seRule?: number;
  /** Chooses the largest tree in the pruning sequence with at most this many leaves. */
  leaves?: number;
  /** How strongly predictors with missing values are held back, from 0 to 2. 0 by default. */
  missingPenalty?: number;
  /** How strongly predictors with many levels are held back, from 0 to 5. 1 by default. */
  levelPenalty?: number;
}

export const TREE_DEFAULTS = {
  split: "gini",
  minSplit: 10,
  minLeaf: 3,
  maxDepth: 30,
  surrogates: 10,
  folds: 10,
  seed: 1,
  seRule: 1,
  missingPenalty: 0,
  levelPenalty: 1,
} as const satisfies TreeOptions;

const upTo = (most: number) => numberThat((value) => value >= 0 && value <= most, `a number from 0 to ${most}`);

export const treeEntries = {
  ...analysisEntries,
  predictors: v.pipe(listOf(name), v.nonEmpty("a list of at least one column")),
  ignore: listOf(name),
  categorical: listOf(name),
  split: oneOf(...SPLIT_METHODS),
  minSplit: wholeNumber(2),
  minLeaf: wholeNumber(1),
  maxDepth: wholeNumber(0, TREE_LIMITS.depth),
  surrogates: wholeNumber(0),
  folds: numberThat(
    (folds) => Number.isInteger(folds) && folds >= 0 && folds !== 1 && folds <= TREE_LIMITS.folds,
    `a whole number from 2 to ${TREE_LIMITS.folds}, or 0 to validate nothing`,
  ),
  foldColumn: name,
  testShare: numberThat((share) => share > 0 && share < 1, "a share between 0 and 1, such as 0.3 or 30%"),
  testWhen: name,
  seed: wholeNumber(0, 2 ** 32 - 1),
  seRule: numberThat((errors) => errors >= 0, "a number, 0 or more"),
  leaves: wholeNumber(1),
  missingPenalty: upTo(2),
  levelPenalty: upTo(5),
} satisfies Record<keyof TreeOptions, v.GenericSchema>;
