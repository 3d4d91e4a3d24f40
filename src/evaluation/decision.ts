import { conditionOf } from "../data/formulas.js";
import type { Formula } from "../data/table.js";
import { type Hit, type Target, withOppositeFlag } from "../data/target.js";
import { breakEvenResponse, cutAt, type Money } from "../measures/criteria.js";
import type { CutoffRule, CutStakes } from "../measures/cutoffs.js";
import { amountsOf, type RankedList, type Top } from "../measures/list.js";
import { confusionOfCut, type Misclassification, misclassification, rates } from "../measures/misclassification.js";
import { atThreshold } from "./cutoff-option.js";
import type { AnalysisOptions } from "./options.js";
import type { Decision } from "./result.js";
import { HIT_AND_OTHER, stakesOf } from "./stakes.js";

/** The two classes that a cut predicts, with their costs and priors. */
export function cutStakesOf(target: Target, hit: Pick<Hit, "kind" | "name">, options: AnalysisOptions): CutStakes {
  const classes = withOppositeFlag(target.classes);
  if (hit.kind !== "class" || classes.length !== 2) return { ...stakesOf(HIT_AND_OTHER, options), hit: 0 };
  return { ...stakesOf(classes, options), hit: classes.indexOf(hit.name) };
}

export const weighsProfit = ({ revenue, cost }: AnalysisOptions): boolean =>
  revenue !== undefined && cost !== undefined;

/** Where a model with only a score is cut when no cut-off is given. */
export function defaultCutoff(options: AnalysisOptions, withinUnit: boolean): CutoffRule {
  if (weighsProfit(options)) return { kind: "profit" };
  if (options.errorCosts?.length) return { kind: "cost" };
  return withinUnit ? atThreshold(0.5) : { kind: "ks" };
}

export type Choice = Pick<Decision, "rule" | "chosenOn"> & Partial<Pick<Decision, "threshold" | "tieShare">>;

/** A threshold that `choice` gives is reported as it is, rather than as the lowest score that reaches it. */
export function decisionAt(list: RankedList, top: Top, money: Money | null, score: Formula, choice: Choice): Decision {
  const selected = amountsOf(list, top);
  const cut = { ...cutAt(list, top, money), ...choice };
  return {
    ...cut,
    ...rates(confusionOfCut(selected, list.total, 0), 0),
    breakEvenResponse: money && breakEvenResponse(selected, money),
    condition: conditionOf(score, cut.threshold),
  };
}

export const tableAt = (list: RankedList, top: Top, stakes: CutStakes): Misclassification =>
  misclassification(confusionOfCut(amountsOf(list, top), list.total, stakes.hit), stakes, stakes.hit);
