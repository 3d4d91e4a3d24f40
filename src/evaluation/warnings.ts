import { quote, quoteAll } from "../data/error.js";
import type { Plan } from "./plan.js";
import type { Group, Model, Warning } from "./result.js";

interface Check {
  code: string;
  applies(model: Model, group: Group, plan: Plan): boolean | undefined;
  /** `place` is empty or names the groups; `models` names the models. */
  message(place: string, models: string): string;
}

const hasOneClass = (group: Group) => group.hits === 0 || group.hits === group.weight;

const CHECKS: Check[] = [
  {
    code: "no-hits",
    applies: (_, group) => group.hits === 0,
    message: (place) => `There are no hits${place}, so gain, lift, AUC and the figures built on them are undefined.`,
  },
  {
    code: "only-hits",
    applies: (_, group) => group.hits === group.weight,
    message: (place) => `Every row${place} is a hit, so AUC and the figures built on it are undefined.`,
  },
  {
    code: "few-rows",
    applies: ({ ranking }) => ranking?.auc != null && ranking.aucInterval === null,
    message: (place) =>
      `Intervals and paired tests are undefined${place}: they need at least two hits and two other rows.`,
  },
  {
    code: "worse-than-chance",
    applies: ({ ranking }) => (ranking?.auc ?? 1) < 0.5 - 1e-12,
    message: (place, models) =>
      `The AUC of ${models} is under 0.5${place}, which is worse than chance. Check the hit. ` +
      "If a high score means no hit, negate it, as in --score=-points.",
  },
  {
    code: "absent-class",
    applies: (model, group) =>
      !hasOneClass(group) && model.misclassification?.classes.some(({ weight }) => weight === 0),
    message: (place) => `A class has no rows${place}, so its error rate and cost are undefined.`,
  },
  {
    code: "one-prediction",
    applies: ({ misclassification: table, cutoff }) =>
      table?.sensitivity != null && table.specificity !== null && table.mcc === null && cutoff?.weight !== 0,
    message: (place, models) => `Every row${place} gets the same prediction from ${models}, so MCC is undefined.`,
  },
  {
    code: "free-guess",
    applies: ({ misclassification: table }, group) =>
      !hasOneClass(group) && table?.overall.errorCost != null && table.overall.relativeCost === null,
    message: (place) => `Always predicting one class costs nothing${place}, so the relative cost is undefined.`,
  },
  {
    code: "no-cost",
    applies: ({ ranking }, _, { money }) => money !== null && ranking?.quantiles.some(({ roi }) => roi === null),
    message: (place) => `ROI is undefined${place} for rows that cost nothing. Give their cost with --cost.`,
  },
  {
    code: "no-revenue",
    applies: ({ ranking }, group, { money }) =>
      money !== null && group.hits > 0 && ranking?.quantiles[0].revenueGain === null,
    message: (place) => `There is no revenue${place}, so its shares are undefined. Give it with --revenue.`,
  },
  {
    code: "precision-not-reached",
    applies: ({ cutoff }, group) =>
      cutoff?.rule.startsWith("precision") && cutoff.threshold === null && cutoff.chosenOn === group.name,
    message: (place, models) => `No cut of ${models} reaches that precision${place}, so nobody is selected.`,
  },
];

/** One warning per cause, however many groups and models it touches. */
export function warningsOf(groups: Group[], plan: Plan): Warning[] {
  const warnings = CHECKS.flatMap(({ code, applies, message }) => {
    const found = groups.flatMap((group) =>
      group.models.filter((model) => applies(model, group, plan)).map((model) => ({ group, model })),
    );
    if (found.length === 0) return [];
    const places = [...new Set(found.map(({ group }) => group.name))];
    const place = groups.length === 1 ? "" : ` in ${places.length === 1 ? "group" : "groups"} ${quoteAll(places, 5)}`;
    return [{ code, message: message(place, quoteAll([...new Set(found.map(({ model }) => model.name))], 5)) }];
  });
  const shared = plan.options.eachClass ? plan.models.find((model) => model.score)?.score : null;
  if (shared) {
    const message = `Every class is ranked by the same score, ${quote(shared.source)}. A model usually has one probability per class.`;
    warnings.push({ code: "one-score-for-all-classes", message });
  }
  return warnings;
}
