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
  /** Null where it is the model's own predicted classes, rather than this cut, that make its table. */
  table: Misclassification | null;
}

export function chosenCut(result: Evaluation, group: Group, model: Model, choice: CutChoice): ChosenCut {
  const own = decisionOf(model);
  if (choice.by === "run" && own) return { decision: own, table: model.cutoff && model.misclassification };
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

const boundaryNear = ({ running, total }: RankedList, depth: number) =>
  nearest(running.weight, depth * weightOf(total));

const depthOf = ({ running, total }: RankedList, boundary: number) => running.weight[boundary] / weightOf(total);

export const depthAtFalsePositiveRate = (list: RankedList, rate: number): number =>
  depthOf(list, nearest(list.running.others, rate * list.total.others));

/** The next multiple of `step` up or down the list, but at least one threshold away, so that ties cannot hold the cut. */
export function stepFrom(list: RankedList, depth: number, direction: 1 | -1, step: number): number {
  const from = boundaryNear(list, depth);
  const to = step > 0 ? boundaryNear(list, (Math.round(depth / step) + direction) * step) : from;
  return depthOf(list, clamp((to - from) * direction > 0 ? to : from + direction, 0, list.blocks.length));
}
