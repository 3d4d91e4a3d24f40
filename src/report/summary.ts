import type { Decision, Evaluation, Group, Model } from "../evaluation/result.js";
import type { Misclassification } from "../measures/misclassification.js";
import { count, formatFigure, money, percent, plural, pValue, roundPercent, statistic } from "./format.js";
import { bestModelOf, onGroup } from "./tables.js";

/** The group that a summary leads with: the held-out partition, else the first. */
export const leadGroupOf = ({ groups, heldOut }: Evaluation): Group =>
  groups.find((group) => group.segment === heldOut) ?? groups[0];

/** The cut to act on. */
export const decisionOf = (model: Model): Decision | null => model.cutoff ?? model.ranking?.bestProfit ?? null;

/** What was analysed. A file goes by its name alone, without its folder. */
export function subjectOf({ target, files: own }: Evaluation, files = own): string {
  if (!files?.length) return target.column;
  const name = files[0] === "-" ? "standard input" : files[0].split(/[\\/]/).at(-1);
  return `${target.column} in ${name}${files.length > 1 ? ` and ${plural(files.length - 1, "more file")}` : ""}`;
}

const hitRule = ({ target, options }: Evaluation, group: Group) =>
  options.hitWhen ?? `${target.column} is ${group.hit}`;

/** Says whose figures a picture shows. */
export const caption = (result: Evaluation, group: Group): string =>
  `Hit: ${hitRule(result, group)} · ${plural(group.rows, "row")}${group.segment === "all" ? "" : ` of ${group.segment}`}`;

/** Which model is best, and by what. */
export function verdict(result: Evaluation, group: Group): string {
  const { name, ranking, misclassification } = bestModelOf(group);
  const place =
    onGroup(result, group) + (group.segment === result.heldOut && result.groups.length > 1 ? " (held out)" : "");
  const errorRate = misclassification?.overall.errorRate;
  const merit =
    ranking?.auc != null
      ? `has an AUC of ${statistic(ranking.auc)}`
      : errorRate != null
        ? `gets ${percent(errorRate)} wrong`
        : "cannot be judged";
  if (group.models.length === 1) return `${name} ${merit}${place}.`;
  const measure = { profit: "profit", auc: "AUC", errorCost: "error cost" }[group.best.by];
  return `${name} is the best of ${group.models.length} models${place}, by ${measure}. It ${merit}.`;
}

/** What to do, and what that reaches and earns. */
export function advice(result: Evaluation, model: Pick<Model, "name">, cut: Decision): string {
  const verb = result.money ? "Contact" : "Select";
  if (cut.weight === 0) {
    const reason =
      cut.rule === "profit"
        ? "makes a profit"
        : cut.rule === "threshold"
          ? `reaches ${cut.threshold}`
          : "meets the rule";
    const within = cut.rule === "profit" && result.money?.budget != null ? " within the budget" : "";
    return `${verb} nobody: no ${cut.rule === "threshold" ? "score" : "cut"} of ${model.name} ${reason}${within}.`;
  }
  const weighted = result.options.weight !== undefined && !result.options.frequencyWeights;
  const figures = [
    plural(cut.weight, weighted ? "weighted row" : "row"),
    cut.gain !== null && `${roundPercent(cut.gain)} of the hits`,
    cut.profit === null ? `response ${roundPercent(cut.response as number)}` : `profit ${money(cut.profit)}`,
  ];
  return `${verb} the top ${roundPercent(cut.depth)} by ${model.name}: ${figures.filter(Boolean).join(", ")}.`;
}

/** For a model that came with its own predictions, and so has no cut. */
export function topStatement({ ranking, isRule }: Model): string | null {
  const top = ranking?.quantiles[0];
  if (isRule || top?.gain == null) return null;
  return `Its top ${roundPercent(top.depth)} holds ${roundPercent(top.gain)} of the hits. To choose a cut, add --revenue and --cost, or --cutoff.`;
}

const RULES: Record<string, (level: string) => string> = {
  profit: () => "the most profitable cut",
  cost: () => "the cut with the least error cost",
  ks: () => "the cut that best separates hits from the rest (KS)",
  f1: () => "the cut with the best F1",
  top: (level) => `the top ${level}`,
  recall: (level) => `the smallest cut that finds ${level} of the hits`,
  precision: (level) => `the deepest cut whose response is ${level} or more`,
};

/** How a cut was chosen, and whether its figures flatter. */
export function provenance(result: Evaluation, group: Group, cut: Decision): string {
  const [kind, level] = cut.rule.split(":");
  if (kind === "threshold") {
    return result.options.cutoff === undefined
      ? "The usual cut for a probability. Set another with --cutoff."
      : "The threshold given.";
  }
  const budget =
    kind === "profit" && result.money?.budget != null ? ` within the budget of ${money(result.money.budget)}` : "";
  const rule = RULES[kind](level).replace("the", "The") + budget;
  if (cut.chosenOn === null) return `${rule}.`;
  if (cut.chosenOn !== group.name) return `${rule} on ${cut.chosenOn}, applied here.`;
  // A tree's groups come from no column, and it has no --cutoff-from.
  const other =
    result.heldOut !== null && result.options.by && result.groups.find(({ segment }) => segment !== group.segment);
  const remedy = other ? ` For a fair figure, add --cutoff-from ${other.segment}.` : "";
  return `${rule}. It was chosen on the rows it is judged on, which flatters it.${remedy}`;
}

export function tieNote({ tieShare }: Decision): string | null {
  return tieShare < 1 ? `Rows are tied at this threshold: take only ${percent(tieShare)} of those, at random.` : null;
}

export function moneyNote(cut: Decision): string | null {
  if (cut.revenue === null || cut.cost === null || cut.weight === 0) return null;
  const largest = Math.max(Math.abs(cut.revenue), cut.cost);
  const roi = cut.roi === null ? "" : `, ROI ${roundPercent(cut.roi)}`;
  const breakEven = cut.breakEvenResponse ? `; it breaks even at ${percent(cut.breakEvenResponse)}` : "";
  return `Revenue ${money(cut.revenue, largest)}, cost ${money(cut.cost, largest)}${roi}. Response is ${percent(cut.response as number)}${breakEven}.`;
}

/** Whether the best model's AUC is clearly above that of its closest rival. Null without paired tests. */
export function rivalry(group: Group): string | null {
  const best = group.best.model;
  const leads = group.comparisons.flatMap(({ first, second, aucDifference, pValue }) => {
    if ((first !== best && second !== best) || aucDifference === null) return [];
    return [
      { rival: first === best ? second : first, lead: first === best ? aucDifference : -aucDifference, p: pValue },
    ];
  });
  if (leads.length === 0) return null;
  const { rival, lead, p } = leads.reduce((closest, next) => (next.lead < closest.lead ? next : closest));
  if (p === null) return `There are too few rows to tell whether ${best} ranks better than ${rival}.`;
  const evidence = `(AUC ${lead < 0 ? "lower" : "higher"} by ${formatFigure(Math.abs(lead), "statistic")}, p ${p < 0.001 ? "" : "= "}${pValue(p)})`;
  if (p >= 0.05) return `${best} is not clearly better than ${rival}: the difference could be chance ${evidence}.`;
  return lead > 0
    ? `${best} is clearly better at ranking than ${rival} ${evidence}.`
    : `${best} earns most here, but is clearly worse at ranking than ${rival} ${evidence}.`;
}

export function hitStatement(result: Evaluation, group: Group): string {
  const weighted = group.weight !== group.rows;
  return `A hit is a row where ${hitRule(result, group)}: ${count(group.hits)} of ${count(group.weight)}${weighted ? " by weight" : ""} (${percent(group.hits / group.weight)}).`;
}

export function rowsStatement({ rows: { read, used, dropped } }: Pick<Evaluation, "rows">): string {
  const reasons = dropped.map((drop) => `${count(drop.count)} ${drop.reason}`).join(", ");
  return `${count(read)} read, ${count(used)} used, ${used === read ? "none dropped" : `${count(read - used)} dropped (${reasons})`}.`;
}

export function populationStatement({ options: { populationRate, populationSize } }: Evaluation): string | null {
  const parts = [
    populationSize !== undefined && plural(populationSize, "row"),
    populationRate !== undefined && `a hit rate of ${roundPercent(populationRate)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `Figures are scaled to a population with ${parts.join(" and ")}.` : null;
}

/** Null unless a warehouse summed some scores in ranges. */
export function boundStatement({ groups }: Evaluation): string | null {
  const bound = groups
    .flatMap(({ models }) => models)
    .reduce((most, { ranking }) => Math.max(most, ranking?.errorBound ?? 0), 0);
  if (bound === 0) return null;
  const shown = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 1, roundingMode: "ceil" }).format(bound);
  return `AUC, Gini and average precision are within ${shown}; the other figures are exact.`;
}

const LISTED_PRIORS = 12;

export function priorsStatement(
  { options }: Pick<Evaluation, "options">,
  { classes, overall }: Misclassification,
): string {
  const origin =
    options.priors === "equal" ? "equal" : (options.priors ?? "data") === "data" ? "from the data" : "as given";
  const shares =
    classes.length > LISTED_PRIORS ? "" : ` (${classes.map((row) => `${row.class} ${percent(row.prior)}`).join(", ")})`;
  const relative =
    overall.relativeCost === null ? "" : ` Relative cost ${statistic(overall.relativeCost)} (always one class: 1).`;
  return `Priors ${origin}${shares}.${relative}`;
}

export function ratesStatement({ sensitivity, specificity, precision, f1, mcc }: Misclassification): string | null {
  if (sensitivity === null && specificity === null) return null;
  const share = (value: number | null) => formatFigure(value, "percent");
  return `Sensitivity ${share(sensitivity)}, specificity ${share(specificity)}, precision ${share(precision)}, F1 ${statistic(f1)}, MCC ${statistic(mcc)}.`;
}

export function calibrationStatement(group: Group, { calibration }: Model): string | null {
  if (!calibration) return null;
  return `Brier score ${formatFigure(calibration.brier, "cost")} (${formatFigure((group.hits / group.weight) * (1 - group.hits / group.weight), "cost")} for a constant guess), log loss ${formatFigure(calibration.logLoss, "cost")}.`;
}
