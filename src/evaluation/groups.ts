import type { Formula } from "../data/table.js";
import { type Blocks, weightOf } from "../measures/blocks.js";
import { chooseTop, mostProfitable } from "../measures/cutoffs.js";
import { rankedList } from "../measures/list.js";
import { type Misclassification, misclassification } from "../measures/misclassification.js";
import { quantiles } from "../measures/quantiles.js";
import { TOLERANCE } from "../measures/ratio.js";
import { bandShares, stabilityIndex } from "../measures/stability.js";
import type { Work } from "../work/work.js";
import { comparisonsOf } from "./comparisons.js";
import { nameOfRule } from "./cutoff-option.js";
import { decisionAt, tableAt, weighsProfit } from "./decision.js";
import { type ModelLists, rankLists } from "./lists.js";
import type { AnalysisOptions } from "./options.js";
import { calibrationOf, rankingOf } from "./ranking.js";
import type { Group, Model } from "./result.js";
import { stakesOf } from "./stakes.js";
import type { Study } from "./study.js";

/** The result's groups for one hit. */
export function* groupsOf(study: Study): Work<Group[]> {
  const { plan, source, hit, populations } = study;
  const ownTables: (Misclassification[] | null)[] = [];
  for (const model of study.models.keys()) ownTables.push(yield* predictedTables(study, model));
  const lists = yield* rankLists(study);
  const comparisons = plan.options.compare ? yield* comparisonsOf(study, lists) : [];
  const ranked = study.models.some((model) => model.scoring);
  const lineOf = (blocks: Blocks<number[]>) =>
    ranked ? { quantiles: quantiles(rankedList(blocks), plan.depths, plan.money), blocks } : null;

  return populations.map(({ total, baseline, bestLine }, group) => {
    const models = lists.map((own, model) => modelOf(study, group, model, own, ownTables[model]?.[group] ?? null));
    return {
      name: groupName(study, group),
      segment: source.grouping.names[group],
      hit: hit.name,
      rows: rowsIn(study, group),
      weight: weightOf(total),
      hits: total.hits,
      models,
      best: bestOf(models, plan.options),
      comparisons: comparisons[group] ?? [],
      baseline: lineOf(baseline),
      bestLine: lineOf(bestLine),
    };
  });
}

const rowsIn = ({ sample }: Study, group: number) => sample.totals[group].hit.rows + sample.totals[group].other.rows;

function groupName({ plan, source: { grouping }, hit }: Study, group: number): string {
  if (!plan.options.eachClass) return grouping.names[group];
  return grouping.column === null ? hit.name : `${grouping.names[group]}: ${hit.name}`;
}

/** Each group's table of a model's own predicted classes, unless a cut makes its table. */
function* predictedTables(study: Study, model: number): Work<Misclassification[] | null> {
  const { plan, source, sample, hit, scales } = study;
  const prediction = source.predictions[model];
  if (!prediction || study.models[model].cut) return null;
  const stakes = stakesOf(prediction.classes, plan.options);
  const hitClass = hit.kind === "class" ? prediction.classes.indexOf(hit.name) : -1;
  return (yield* sample.confusions(model, scales)).map((confusion) => misclassification(confusion, stakes, hitClass));
}

function modelOf(study: Study, group: number, index: number, own: ModelLists, table: Misclassification | null): Model {
  const { plan, detail, reference } = study;
  const { name, formula, scoring, probabilities } = study.models[index];
  const identity = { name, score: formula, isRule: scoring?.kind === "rule" };
  if (!formula) {
    return { ...identity, ranking: null, cutoff: null, misclassification: table, calibration: null, stability: null };
  }
  const measured = own.lists[group];
  const { list } = measured;
  const ranking = rankingOf(measured, study.populations[group].evidence, plan, detail);
  const choice = { rule: "profit", chosenOn: groupName(study, group) };
  const bestProfit = plan.money && decisionAt(list, mostProfitable(list, plan.money), plan.money, formula, choice);
  const sharesIn = (group: number) => {
    const { hit, other } = study.populations[group].evidence;
    return bandShares(own.lists[group].list, own.bandFloors, hit.records + other.records);
  };
  return {
    ...identity,
    ranking: { ...ranking, bestProfit },
    ...(table ? { cutoff: null, misclassification: table } : cutOf(study, group, index, own, formula)),
    calibration: probabilities ? calibrationOf(measured, ranking.quantiles, detail) : null,
    stability: group === reference ? null : stabilityIndex(sharesIn(group), sharesIn(reference)),
  };
}

function cutOf(study: Study, group: number, index: number, { lists, carried }: ModelLists, formula: Formula) {
  const { cut, scoring } = study.models[index];
  const { list } = lists[group];
  const { money } = study.plan;
  const top = cut && chooseTop(list, carried ?? cut.rule, money, cut.stakes);
  if (!cut || !top) return { cutoff: null, misclassification: null };
  const applied = carried ?? cut.rule;
  const usesOutcomes = cut.rule.kind !== "threshold" && cut.rule.kind !== "top";
  const choice = {
    rule: nameOfRule(cut.rule),
    chosenOn: carried || usesOutcomes ? groupName(study, study.cutoffFrom ?? group) : null,
    ...(applied.kind === "threshold" ? { threshold: applied.threshold, tieShare: applied.tieShare } : {}),
  };
  return {
    cutoff: scoring?.kind === "rule" ? null : decisionAt(list, top, money, formula, choice),
    misclassification: tableAt(list, top, cut.stakes),
  };
}

/** By profit where money is weighed, else by AUC, else by error cost. Of equally good models, the first. */
export function bestOf(models: Model[], options: AnalysisOptions): Group["best"] {
  const merits: [Group["best"]["by"], (model: Model) => number | null | undefined][] = [
    ["profit", (model) => (weighsProfit(options) ? model.ranking?.bestProfit?.profit : null)],
    ["auc", (model) => model.ranking?.auc],
    ["errorCost", (model) => -(model.misclassification?.overall.errorCost ?? Infinity)],
  ];
  for (const [by, meritOf] of merits) {
    const values = models.map((model) => meritOf(model) ?? -Infinity);
    const most = Math.max(...values);
    if (most > -Infinity)
      return { model: models[values.findIndex((value) => value >= most - TOLERANCE * Math.abs(most))].name, by };
  }
  return { model: models[0].name, by: "errorCost" };
}
