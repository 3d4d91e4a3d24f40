import type { Formula } from "../../data/table.js";
import { decisionAt, defaultCutoff, tableAt } from "../../evaluation/decision.js";
import type { Decision, Evaluation, Group, Model, Ranking } from "../../evaluation/result.js";
import { lastAtMost, weightOf } from "../../measures/blocks.js";
import { chooseTop } from "../../measures/cutoffs.js";
import { type RankedList, type Top, wholeBlocks } from "../../measures/list.js";
import type { Misclassification } from "../../measures/misclassification.js";
import { clamp } from "../../measures/ratio.js";
import { listOf } from "../lists.js";
import { decisionOf } from "../summary.js";
import { cutStakesIn } from "./restate.js";

export type BestBy = "profit" | "cost" | "ks" | "f1";

/** The run's own cut, the best by some rule, or the one nearest to a depth. Each carries over to another model. */
export type CutChoice = { by: "run" | BestBy } | { by: "hand"; depth: number };

export interface ChosenCut {
  decision: Decision;
  /** Null for the run's own cut, where the model's table stands. */
  table: Misclassification | null;
}

export function chosenCut(result: Evaluation, group: Group, model: Model, choice: CutChoice): ChosenCut {
  const own = decisionOf(model);
  if (choice.by === "run" && own) return { decision: own, table: null };
  const list = listOf(model.ranking as Ranking);
  const stakes = cutStakesIn(result, group);
  const at = (top: Top, rule: string) => ({
    decision: decisionAt(list, top, result.money, model.score as Formula, { rule, chosenOn: group.name }),
    table: choice.by === "run" ? null : tableAt(list, top, stakes),
  });
  if (choice.by === "hand") return at(wholeBlocks(boundaryNear(list, choice.depth)), "hand");
  const kind = choice.by === "run" ? (defaultCutoff(result.options, false).kind as BestBy) : choice.by;
  const top = chooseTop(list, { kind }, result.money, stakes);
  return top ? at(top, kind) : at(wholeBlocks(0), "hand");
}

/** Of equal values, the last: on the ROC chart that is the cut with the most hits for its false alarms. */
function nearest(ascending: Float64Array, value: number): number {
  const below = Math.max(0, lastAtMost(ascending, ascending.length, value));
  const isNextNearer = ascending[below + 1] - value < value - ascending[below];
  return isNextNearer ? lastAtMost(ascending, ascending.length, ascending[below + 1]) : below;
}

/**
 * The boundaries that a threshold can reach, with one of the running sums at each. The pooled folds of a tree are
 * ranked more finely than its leaves' scores, so neighbouring blocks there can share a score.
 */
function stopsOf({ blocks: { minScore }, running }: RankedList, sums: "weight" | "others" = "weight") {
  const boundaries = [...running.weight.keys()].filter((boundary) => minScore[boundary - 1] !== minScore[boundary]);
  return { boundaries, sums: Float64Array.from(boundaries, (boundary) => running[sums][boundary]) };
}

function boundaryNear(list: RankedList, depth: number): number {
  const { boundaries, sums } = stopsOf(list);
  return boundaries[nearest(sums, depth * weightOf(list.total))];
}

export function depthAtFalsePositiveRate(list: RankedList, rate: number): number {
  const { boundaries, sums } = stopsOf(list, "others");
  return list.running.weight[boundaries[nearest(sums, rate * list.total.others)]] / weightOf(list.total);
}

/** The next multiple of `step` up or down the list, but at least one threshold away, so that ties cannot hold the cut. */
export function stepFrom(list: RankedList, depth: number, direction: 1 | -1, step: number): number {
  const depths = stopsOf(list).sums.map((weight) => weight / weightOf(list.total));
  const from = nearest(depths, depth);
  const to = step > 0 ? nearest(depths, (Math.round(depth / step) + direction) * step) : from;
  return depths[clamp((to - from) * direction > 0 ? to : from + direction, 0, depths.length - 1)];
}
