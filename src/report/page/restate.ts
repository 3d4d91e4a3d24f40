import { matchClass } from "../../data/classes.js";
import { CutlineError } from "../../data/error.js";
import type { Formula } from "../../data/table.js";
import { atThreshold, nameOfRule, parseCutoff } from "../../evaluation/cutoff-option.js";
import { cutStakesOf, decisionAt, defaultCutoff, tableAt } from "../../evaluation/decision.js";
import { bestOf } from "../../evaluation/groups.js";
import type { EvaluateOptions } from "../../evaluation/options.js";
import type { Decision, Evaluation, Group, Line, Model, Ranking } from "../../evaluation/result.js";
import { stakesOf } from "../../evaluation/stakes.js";
import { cutAt, type Money } from "../../measures/criteria.js";
import { type CutStakes, chooseTop, mostProfitable } from "../../measures/cutoffs.js";
import { misclassification, type Stakes } from "../../measures/misclassification.js";
import { quantiles } from "../../measures/quantiles.js";
import { listOf } from "../lists.js";

/** The options that a reader has changed. One that is present but undefined was cleared. */
export type Changes = Pick<EvaluateOptions, "revenue" | "cost" | "fixedCost" | "errorCosts" | "priors">;

/** The result that the command gives with these options changed, but for its quantiles. */
export function withChanges(stored: Evaluation, changes: Changes): Evaluation {
  if (Object.keys(changes).length === 0) return stored;
  const options = { ...stored.options, ...changes };
  const money = moneyOf(options, stored.money);
  if (!money) Object.assign(options, { fixedCost: undefined, budget: undefined });
  if (!money && options.cutoff === "profit") options.cutoff = undefined;
  const isAboutMoney = "revenue" in changes || "cost" in changes;
  const warnings = stored.warnings.filter(({ code }) => !isAboutMoney || (code !== "no-cost" && code !== "no-revenue"));
  const changed = { ...stored, options, money, warnings };
  const groups = stored.groups.map((group) => {
    const models = group.models.map((_, index) => restateModel(changed, group, index));
    return { ...group, models, best: bestOf(models, options) };
  });
  return { ...changed, groups };
}

export function withQuantiles(result: Evaluation, depths: number[]): Evaluation {
  const divided = <Own extends Line>(line: Own | null) =>
    line && { ...line, quantiles: quantiles(listOf(line), depths, result.money) };
  const groups = result.groups.map((group) => ({
    ...group,
    models: group.models.map((model) => ({ ...model, ranking: divided(model.ranking) })),
    baseline: divided(group.baseline),
    bestLine: divided(group.bestLine),
  }));
  return { ...result, groups };
}

function moneyOf({ revenue, cost, fixedCost = 0, budget }: EvaluateOptions, run: Money | null): Money | null {
  if (revenue === undefined && cost === undefined) return null;
  return {
    revenue: run?.revenue === "column" ? "column" : Number(revenue ?? 0),
    cost: run?.cost === "column" ? "column" : Number(cost ?? 0),
    fixedCost,
    budget: budget ?? null,
  };
}

/**
 * With more than two classes, a cut's table and a table of predicted classes have different classes. Costs and
 * priors that name those of one leave the other at its defaults.
 */
function stakesWhereNamed<Own extends Stakes>(options: EvaluateOptions, stakesFor: (own: EvaluateOptions) => Own): Own {
  for (const dropped of [{}, { errorCosts: undefined }, { priors: undefined }]) {
    try {
      return stakesFor({ ...options, ...dropped });
    } catch (error) {
      if (!(error instanceof CutlineError)) throw error;
    }
  }
  return stakesFor({});
}

export function cutStakesIn({ target, options }: Evaluation, { hit }: Group): CutStakes {
  const kind = options.hitWhen === undefined && target.type !== "continuous" ? "class" : "condition";
  return stakesWhereNamed(options, (own) => cutStakesOf(target, { kind, name: hit }, own));
}

function restateModel(result: Evaluation, group: Group, index: number): Model {
  const { money, options } = result;
  const model = group.models[index];
  const { ranking, score, misclassification: table } = model;
  const restated = { ...model };
  if (ranking && score) {
    const list = listOf(ranking);
    const choice = { rule: "profit", chosenOn: group.name };
    restated.ranking = {
      ...ranking,
      bestProfit: money && decisionAt(list, mostProfitable(list, money), money, score, choice),
    };
  }
  if (model.cutoff) return { ...restated, ...restateCut(result, group, index, model.cutoff) };
  if (!table) return restated;
  const classes = table.classes.map((row) => row.class);
  const stakes = model.isRule ? cutStakesIn(result, group) : stakesWhereNamed(options, (own) => stakesOf(classes, own));
  const confusion = table.classes.map((row) => row.predicted);
  const hit = model.isRule ? (stakes as CutStakes).hit : classes.indexOf(group.hit);
  return { ...restated, misclassification: misclassification(confusion, stakes, hit) };
}

function restateCut(result: Evaluation, group: Group, index: number, stored: Decision) {
  const { money, options, groups } = result;
  const { ranking, score, calibration } = group.models[index];
  const list = listOf(ranking as Ranking);
  const stakes = cutStakesIn(result, group);
  const rule =
    options.cutoff === undefined ? defaultCutoff(options, calibration !== null) : parseCutoff(options.cutoff);
  const isCarried = options.cutoffFrom !== undefined && rule.kind !== "threshold";
  const source =
    (isCarried && groups.find((own) => own.hit === group.hit && isCutoffSource(own, stored, options))) || group;
  const sourceList = listOf(source.models[index].ranking as Ranking);
  const chosen = chooseTop(sourceList, rule, money, stakes);
  if (!chosen) return { cutoff: null, misclassification: null };

  const { threshold, tieShare } = rule.kind === "threshold" ? rule : cutAt(sourceList, chosen, null);
  const top = source === group ? chosen : (chooseTop(list, atThreshold(threshold, tieShare), money, stakes) ?? chosen);
  // A threshold inside a merged block cannot be applied here. The stored one above it is, and is the one reported.
  const isInsideBlock =
    source !== group &&
    threshold !== null &&
    threshold !== stored.threshold &&
    list.blocks.maxScore[top.blocks] >= threshold;
  const usesOutcomes = isCarried || (rule.kind !== "threshold" && rule.kind !== "top");
  const choice = {
    rule: nameOfRule(rule),
    chosenOn: usesOutcomes ? source.name : null,
    ...(isInsideBlock ? {} : { threshold, tieShare }),
  };
  return {
    cutoff: decisionAt(list, top, money, score as Formula, choice),
    misclassification: tableAt(list, top, stakes),
  };
}

const isCutoffSource = (group: Group, stored: Decision, { cutoffFrom }: EvaluateOptions) =>
  stored.chosenOn === null ? matchClass([group.segment], cutoffFrom as string) === 0 : group.name === stored.chosenOn;
