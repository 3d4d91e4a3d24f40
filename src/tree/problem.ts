import type { SplitMethod } from "./options.js";
import type { Test, Values } from "./placing.js";

/** All that growing needs, in a form that any thread can read. Classes and predictors are referred to by position. */
export interface Problem {
  rows: number;
  classOf: Uint16Array;
  hit: number;
  weight: Float64Array | null;
  /** The weights count records, so size limits follow them. */
  countsWeight: boolean;
  columns: Values[];
  /** For each predictor, how many levels it has; 0 for numbers. */
  levels: number[];
  lists: Lists;
  priors: number[];
  costs: number[][];
  split: SplitMethod;
  minSplit: number;
  minLeaf: number;
  maxDepth: number;
  surrogates: number;
  missingPenalty: number;
  levelPenalty: number;
}

/**
 * List 0 holds the rows in their own order, and each number predictor has a list of them sorted by its value. A node
 * has the same stretch of every list. Splitting it moves each list into the slot that the one before has just left,
 * so one spare slot serves all and nothing is copied back.
 */
export interface Lists {
  entries: Int32Array;
  slots: number;
  /** For each predictor, its list; 0 if it has levels. */
  listOf: number[];
  /** For each predictor, whether it has so few values that their tags tell them all apart. */
  tagsSuffice: boolean[];
}

/** Where a list begins once it has been moved `turns` times. */
export const slotStart = ({ lists: { slots }, rows }: Problem, list: number, turns: number): number =>
  ((list + 1 + turns * (slots - 1)) % slots) * rows;

/** The rows of a node. */
export interface Tally {
  /** Rows, or the records that they stand for. */
  size: number;
  /** For each class. */
  weights: Float64Array;
}

export interface Split extends Test {
  /** After penalties. */
  improvement: number;
  /** With the node's own split; 1 for that itself. */
  association: number;
}

/** A split as a search has just found it. */
export interface Found extends Split {
  /** For numbers: where the higher values begin in the predictor's list. */
  cut: number;
}

/** How a node's split divides the mass of the rows that it can place. */
export interface Division {
  /** For each row, its mass if it goes left, minus that if it goes right, and 0 if it cannot be placed. */
  pull: Float64Array;
  left: number;
  right: number;
}

/** Searches one kind of predictor. `open` says which predictor and node the other methods then work on. */
export interface Splitter {
  /** False if the predictor has nothing left to split on, here or below. */
  open(predictor: number, start: number, end: number, node: Tally): boolean;
  /** The best split, if it improves by more than `bar`. */
  split(bar: number): Found | null;
  /** The split that agrees best with the division, if it beats sending all rows one way. */
  surrogate(division: Division): Found | null;
  improvementOf(surrogate: Found): number;
}

/** What is left of an improvement when the predictor is present in only some of a node's rows. */
export const missingFactor = ({ missingPenalty }: Problem, present: Tally, node: Tally): number =>
  missingPenalty === 0 ? 1 : (present.size / node.size) ** missingPenalty;
