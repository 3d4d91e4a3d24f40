import { CutlineError, counted } from "../../data/error.js";
import { type Amounts, amountsAbove, boundaryAt, weightOf } from "../../measures/blocks.js";
import { budgetLimit } from "../../measures/cutoffs.js";
import { blocksPassing, type Landmarks } from "../../measures/landmarks.js";
import type { RankedList } from "../../measures/list.js";
import { clamp, sum, TOLERANCE } from "../../measures/ratio.js";
import { errorsOf, partsForBound } from "./bounds.js";
import { contenders, type Goal, goalsOf, meritOf, sizeOf } from "./goals.js";
import { isTie, listFrom, type Range, type RangedList, type Split } from "./ranges.js";

/** A range that must be known score by score is split in this many. Fewer would return less, in more passes. */
const FAN_OUT = 32;
/** Where many ranges could hold an optimum, they share about this many parts. */
const PARTS_PER_GOAL = 60_000;
/** Past this many, the merit is too level for bounds to tell the ranges apart, and the cluster searches them itself. */
const MOST_CONTENDERS = 30_000;
const SPANS = 2000;
/** What comes back for one list is bounded by this, whatever the table holds. */
const MOST_RANGES = 1_500_000;

type Span = Pick<Range, "minScore" | "maxScore" | "rows">;

/** For each span of the list, the highest that a merit rises from the span's top. */
export type PeakFinder = (spans: Span[], slope: Amounts) => Promise<number[]>;

/** The ranges that must be narrower before the list's figures are known, in descending order. */
export async function splitsOf(list: RangedList, findPeaks: PeakFinder): Promise<Split[]> {
  const { ranges, request } = list;
  const ranked = listFrom(ranges);
  const parts = partsForBound(errorsOf(list, ranked));
  const need = (index: number, count: number) => {
    parts[index] = Math.max(parts[index], count);
  };
  // A short list is kept whole, so it must be seen whole, or be seen to be longer.
  const exact =
    ranges.length <= request.plan.mostWhole ? ranges.keys() : landmarkRanges(ranked, request.plan.landmarks);
  for (const index of exact) need(index, FAN_OUT);

  let widest = { name: "AUC", count: 0 };
  for (const goal of goalsOf(ranked, request)) {
    let found = contenders(ranges, ranked, goal);
    // F1's slope moves with its level, so a range that trails by one slope may lead by the next.
    if (found.length > MOST_CONTENDERS && goal.name !== "--cutoff f1") {
      found = await searched(ranges, ranked, goal, found, findPeaks);
    }
    for (const index of found) need(index, clamp(Math.floor(PARTS_PER_GOAL / found.length), 3, FAN_OUT));
    if (found.length > widest.count) widest = { name: goal.name, count: found.length };
  }

  const splits = ranges.flatMap((range, index) =>
    parts[index] > 1 && !isTie(range) ? [{ list, range, parts: parts[index] }] : [],
  );
  if (ranges.length + sum(splits.map(({ range, parts }) => Math.min(parts, range.rows))) > MOST_RANGES) {
    throw new CutlineError(
      "too-large",
      `Trino cannot settle ${widest.name} for this table without returning over ${counted(MOST_RANGES)} ` +
        "score ranges, because too many cuts are almost equally good. Round the score, or export the columns and evaluate the file.",
    );
  }
  return splits;
}

/** The ranges in which a quantile, a threshold, a recall or a budget falls. */
function* landmarkRanges({ blocks, running, total }: RankedList, landmarks: Landmarks): Generator<number> {
  const { depths, thresholds, recall, money } = landmarks;
  const budget = money && budgetLimit(money);
  const limits: [Float64Array, number][] = depths.map((depth) => [running.weight, depth * weightOf(total)]);
  if (recall !== null && total.hits > 0) limits.push([running.hits, recall * total.hits * (1 - TOLERANCE)]);
  if (budget) limits.push([running[budget.on], budget.limit]);
  for (const [sums, limit] of limits) {
    const { first, last } = blocksPassing(sums, blocks.length, limit);
    // A sum stands still across rows that add nothing to it, and nothing depends on their order.
    for (let index = Math.max(first, 0); index <= Math.min(last, blocks.length - 1); index++) {
      if (sums[index + 1] > sums[index]) yield index;
    }
  }
  for (const threshold of thresholds) {
    const boundary = boundaryAt(blocks, threshold);
    if (blocks.maxScore[boundary] >= threshold) yield boundary;
    if (blocks.minScore[boundary - 1] === threshold) yield boundary - 1;
  }
}

/** Has the cluster find the one span of contenders that holds the best cut, and clears the others. */
async function searched(ranges: Range[], { running }: RankedList, goal: Goal, found: number[], findPeaks: PeakFinder) {
  const length = Math.ceil(found.length / SPANS);
  const runs = Array.from({ length: Math.ceil(found.length / length) }, (_, run) =>
    found.slice(run * length, (run + 1) * length),
  );
  const ends = runs.map((run) => ({ top: run[0], bottom: run[run.length - 1] }));
  const spans = ends.map(({ top, bottom }) => ({
    maxScore: ranges[top].maxScore,
    minScore: ranges[bottom].minScore,
    rows: sum(ranges.slice(top, bottom + 1).map((range) => range.rows)),
  }));
  const peaks = (await findPeaks(spans, goal.slope)).map(
    (peak, run) => peak + meritOf(goal.slope, amountsAbove(running, ends[run].top)),
  );
  const highest = Math.max(goal.level, ...peaks);
  const rounding = (run: number) => TOLERANCE * sizeOf(goal.slope, amountsAbove(running, ends[run].bottom + 1));
  // A precision is met by the largest cut that reaches its level. Any other goal takes the smallest of the best.
  const kept =
    goal.equalUntil === Infinity
      ? peaks.findLastIndex((peak) => peak >= goal.level)
      : peaks.findIndex((peak, run) => peak >= highest - rounding(run));
  for (const index of runs.filter((_, run) => run !== kept).flat()) {
    ranges[index].cleared = [...ranges[index].cleared, goal.name];
  }
  return runs[kept] ?? [];
}
