import { CutlineError } from "../data/error.js";
import { LIMITS } from "../data/limits.js";
import { fold, matchColumn, tidy } from "../data/names.js";
import type { Field } from "../data/table.js";
import { parseNumber } from "../data/values.js";
import type { Money } from "../measures/criteria.js";
import type { CutoffRule } from "../measures/cutoffs.js";
import { equalDepths, QUANTILE_NAMES } from "../measures/quantiles.js";
import { checkModels } from "./combinations.js";
import { parseCutoff } from "./cutoff-option.js";
import { flagOf } from "./flags.js";
import type { EvaluateOptions, ModelOptions } from "./options.js";

export interface ModelPlan {
  name: string | null;
  score: Field | null;
  predicted: Field | null;
  confidence: Field | null;
  probabilities: { class: string; field: Field }[];
  rule: Field | null;
}

/** The options, matched to a table's columns. No row has been read yet. */
export interface Plan {
  options: EvaluateOptions;
  /** What was found by the columns' names, where the options left it out. */
  found?: string;
  target: Field;
  hitWhen: Field | null;
  where: Field | null;
  by: Field | null;
  /** `by` was not asked for, so it counts only if its values are partitions. */
  byIsGuess: boolean;
  weight: Field | number | null;
  revenue: Field | null;
  cost: Field | null;
  models: ModelPlan[];
  money: Money | null;
  /** The quantiles' lower edges, as ascending shares that end with 1. */
  depths: number[];
  cutoff: CutoffRule | null;
}

/** Above the class limit, so that the spellings of one class may be many. */
const CLASS_LIMIT = { limit: 10 * LIMITS.classes };

const NO_COLUMNS = { name: null, score: null, predicted: null, confidence: null, probabilities: [], rule: null };

/** Makes a field whose source, if it is a column's name, is spelt as the table has it. */
type FieldMaker = (source: string, kind: Field["kind"], flag: string, more?: Partial<Field>) => Field;

export const targetField = (source: string): Field => ({ source, kind: "label", flag: "--target", ...CLASS_LIMIT });

export function planOf(names: readonly string[], options: EvaluateOptions & { target: string }): Plan {
  const { hitWhen, where, rules = [] } = options;
  const models = (options.models ?? []).map((model) => (typeof model === "string" ? { score: model } : model));
  checkModels(models, rules);
  const spelt = (source: string) => tidy(names[matchColumn(names, source)] ?? "") || source;
  const scope = { target: spelt(options.target), predicted: models.find((model) => model.predicted)?.predicted };
  const field: FieldMaker = (source, kind, flag, more) => ({ source: spelt(source), kind, flag, scope, ...more });
  const [weight, revenue, cost] = (["weight", "revenue", "cost"] as const).map((option) => {
    const source = options[option];
    if (typeof source !== "string") return source ?? null;
    const constant = matchColumn(names, source) < 0 ? parseNumber(source) : Number.NaN;
    return Number.isFinite(constant) ? constant : field(source, "number", flagOf(option));
  });
  return {
    options,
    target: targetField(scope.target),
    hitWhen: hitWhen ? field(hitWhen, "condition", "--hit-when") : null,
    where: where ? field(where, "condition", "--where") : null,
    by: byField(names, options.by, field),
    byIsGuess: options.by === undefined,
    weight: checkWeight(weight),
    revenue: typeof revenue === "object" ? revenue : null,
    cost: typeof cost === "object" ? cost : null,
    models: [
      ...models.map((model) => modelPlan(model, { ...scope, predicted: model.predicted ?? scope.predicted }, field)),
      ...rules.map((rule) => ({ ...NO_COLUMNS, rule: field(rule, "condition", "--rule") })),
    ],
    money: moneyOf(revenue, cost, options),
    depths: depthsOf(options),
    cutoff: cutoffOf(options),
  };
}

function modelPlan(model: ModelOptions, scope: Field["scope"], field: FieldMaker): ModelPlan {
  const { name = null, score, predicted, confidence, probabilities = [] } = model;
  return {
    name,
    score: score ? field(score, "number", "--score", { scope }) : null,
    predicted: predicted ? field(predicted, "label", "--predicted", CLASS_LIMIT) : null,
    confidence: confidence ? field(confidence, "number", "--confidence", { scope }) : null,
    probabilities: probabilities.map((probability) => ({
      class: String(probability.class),
      field: field(probability.column, "number", "--score"),
    })),
    rule: null,
  };
}

function byField(names: readonly string[], by: EvaluateOptions["by"], field: FieldMaker): Field | null {
  if (by !== undefined) return by ? field(by, "label", "--by", { limit: 2 * LIMITS.groups }) : null;
  const partitions = names.filter((name) => fold(name) === "partition");
  return partitions.length === 1 ? field(partitions[0], "label", "--by") : null;
}

/** The number columns that a model needs in every row. */
export const scoreFieldsOf = ({ score, confidence, probabilities, rule }: ModelPlan): Field[] =>
  [score, confidence, rule, ...probabilities.map(({ field }) => field)].filter((field) => field !== null);

function checkWeight(weight: Field | number | null): Field | number | null {
  if (typeof weight === "number" && weight <= 0)
    throw new CutlineError("bad-option", `--weight must be above 0, not ${weight}.`);
  return weight;
}

function moneyOf(revenue: Field | number | null, cost: Field | number | null, options: EvaluateOptions): Money | null {
  if (revenue === null && cost === null) return null;
  if (typeof cost === "number" && cost < 0)
    throw new CutlineError("bad-option", `--cost must be 0 or more, not ${cost}.`);
  const perRow = (amount: Field | number | null) =>
    amount === null ? 0 : typeof amount === "number" ? amount : "column";
  return {
    revenue: perRow(revenue),
    cost: perRow(cost),
    fixedCost: options.fixedCost ?? 0,
    budget: options.budget ?? null,
  };
}

export function depthsOf({ quantiles = 10, depths }: Pick<EvaluateOptions, "quantiles" | "depths">): number[] {
  if (!depths) return equalDepths(typeof quantiles === "number" ? quantiles : QUANTILE_NAMES[quantiles]);
  return [...new Set([...depths, 100].map((percent) => Number((percent / 100).toPrecision(11))))].sort((a, b) => a - b);
}

function cutoffOf({ cutoff, revenue, cost }: EvaluateOptions): CutoffRule | null {
  const rule = cutoff === undefined ? null : parseCutoff(cutoff);
  if (rule?.kind === "profit" && revenue === undefined && cost === undefined) {
    throw new CutlineError("bad-option", "--cutoff profit needs the money per row. Add --revenue and --cost.");
  }
  return rule;
}
