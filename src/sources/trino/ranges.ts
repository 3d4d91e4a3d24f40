import type { RankRequest } from "../../evaluation/source.js";
import { type BlockColumn, blocksOf } from "../../measures/blocks.js";
import { type RankedList, rankedList } from "../../measures/list.js";
import type { Sums } from "../../measures/sums.js";
import type { ByClass, Evidence } from "../../measures/uncertainty.js";

/** The sums over all rows of a list from one score to another. It is a tie block once the two are equal. */
export interface Range extends Record<BlockColumn, number> {
  rows: number;
  /** The revenue of its hits that do not lose money. */
  gains: number;
  /** The goals whose best cut is known to lie elsewhere. */
  cleared: readonly string[];
}

/** One model's ranking of one group, as far as it is known. */
export interface RangedList {
  request: RankRequest;
  scale: ByClass<number>;
  evidence: ByClass<Evidence>;
  /** In descending order. */
  ranges: Range[];
  calibration: Pick<Sums, "squaredError" | "logLoss">;
}

/** A range that is to be replaced by about this many narrower ones. */
export interface Split {
  list: RangedList;
  range: Range;
  parts: number;
}

export const isTie = (range: Range): boolean => range.minScore === range.maxScore;

export const blocksFrom = (ranges: Range[]) =>
  blocksOf(ranges.length, (name) => new Float64Array(ranges.length).map((_, index) => ranges[index][name]));

export const listFrom = (ranges: Range[]): RankedList => rankedList(blocksFrom(ranges));
