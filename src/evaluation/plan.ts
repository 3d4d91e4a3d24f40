import { CutlineError, quote } from "../data/error.js";
import { LIMITS } from "../data/limits.js";
import { fold, matchColumn, tidy } from "../data/names.js";
import type { Field } from "../data/table.js";
import { parseNumber } from "../data/values.js";
import type { Money } from "../measures/criteria.js";
import type { CutoffRule } from "../measures/cutoffs.js";
import { equalDepths, QUANTILE_NAMES } from "../measures/quantiles.js";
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

const EXCLUSIVE = [
  ["hit", "hitWhen"],
  ["hit", "eachClass"],
  ["hitWhen", "eachClass"],
  ["quantiles", "depths"],
  ["populationRate", "eachClass"],
] as const;

/** Above the class limit, so that the spellings of one class may be many. */
const SPELLINGS_PER_CLASS = 10;

export function planOf(names: readonly string[], options: EvaluateOptions): Plan {
  checkCombinations(options);
  const nameOf = (source: string) => {
    const index = matchColumn(names, source);
    return index < 0 ? source : tidy(names[index]);
  };
  if (options.target === undefined) {
    throw new CutlineError("bad-option", "Name the column of actual outcomes with --target.");
  }
  const given = (options.models ?? []).map((model) => (typeof model === "string" ? { score: model } : model));
  const scope = { target: nameOf(options.target), predicted: given.find((model) => model.predicted)?.predicted };
  const field = <Source extends string | undefined>(
    source: Source,
    kind: Field["kind"],
    flag: string,
    more?: Partial<Field>,
  ) =>
    (source === undefined ? null : { source: nameOf(source), kind, flag, scope, ...more }) as Source extends string
      ? Field
      : null;
  const amount = (option: "weight" | "revenue" | "cost") => {
    const source = options[option];
    if (typeof source !== "string") return source ?? null;
    const constant = matchColumn(names, source) < 0 ? parseNumber(source) : Number.NaN;
    return Number.isFinite(constant) ? constant : field(source, "number", flagOf(option));
  };
  const classLimit = { limit: LIMITS.classes * SPELLINGS_PER_CLASS };
  const modelPlan = (model: ModelOptions): ModelPlan => ({
    name: checkModel(model).name ?? null,
    score: field(model.score, "number", "--score", {
      scope: { ...scope, predicted: model.predicted ?? scope.predicted },
    }),
    predicted: field(model.predicted, "label", "--predicted", classLimit),
    confidence: field(model.confidence, "number", "--confidence"),
    probabilities: (model.probabilities ?? []).map((probability) => ({
      class: String(probability.class),
      field: field(probability.column, "number", "--score"),
    })),
    rule: null,
  });
  const rulePlan = (rule: string): ModelPlan => ({
    ...{ name: null, score: null, predicted: null, confidence: null, probabilities: [] },
    rule: field(rule, "condition", "--rule"),
  });

  const models = [...given.map(modelPlan), ...(options.rules ?? []).map(rulePlan)];
  checkModelCount(models.length);
  const [revenue, cost] = [amount("revenue"), amount("cost")];
  const partition = names.filter((name) => fold(name) === "partition");
  const by = options.by ?? (partition.length === 1 ? partition[0] : false);
  return {
    options,
    target: field(options.target, "label", "--target", classLimit),
    hitWhen: field(options.hitWhen, "condition", "--hit-when"),
    where: field(options.where, "condition", "--where"),
    by: by === false ? null : field(by, "label", "--by", options.by ? { limit: 2 * LIMITS.groups } : {}),
    byIsGuess: options.by === undefined,
    weight: checkWeight(amount("weight")),
    revenue: typeof revenue === "object" ? revenue : null,
    cost: typeof cost === "object" ? cost : null,
    models,
    money: moneyOf(revenue, cost, options),
    depths: depthsOf(options),
    cutoff: cutoffOf(options),
  };
}

/** The number columns that a model needs in every row. */
export const scoreFieldsOf = ({ score, confidence, probabilities, rule }: ModelPlan): Field[] =>
  [score, confidence, rule, ...probabilities.map(({ field }) => field)].filter((field) => field !== null);

function checkCombinations(options: EvaluateOptions): void {
  const isGiven = (option: keyof EvaluateOptions) =>
    options[option] !== undefined && (option !== "eachClass" || options.eachClass);
  for (const [first, second] of EXCLUSIVE) {
    if (isGiven(first) && isGiven(second)) {
      throw new CutlineError(
        "bad-option",
        `${flagOf(first)} and ${flagOf(second)} cannot be used together. Keep one of them.`,
      );
    }
  }
  const needsMoney = (["fixedCost", "budget"] as const).find(isGiven);
  if (needsMoney && !isGiven("revenue") && !isGiven("cost")) {
    throw new CutlineError("bad-option", `${flagOf(needsMoney)} needs the money per row. Add --revenue and --cost.`);
  }
  if (options.frequencyWeights && !isGiven("weight")) {
    throw new CutlineError("bad-option", "--frequency-weights needs the column of counts. Name it with --weight.");
  }
}

function checkModel(model: ModelOptions): ModelOptions {
  if (model.confidence !== undefined && model.predicted === undefined) {
    throw new CutlineError(
      "bad-option",
      `--confidence ${quote(model.confidence)} needs the class that it is the confidence in. Give one --predicted for each.`,
    );
  }
  if (model.score === undefined && model.predicted === undefined && !model.probabilities?.length) {
    throw new CutlineError("bad-option", "Each model needs a score, probabilities or a predicted class.");
  }
  return model;
}

function checkModelCount(count: number): void {
  if (count === 0) throw new CutlineError("bad-option", "Name a model's column with --score or --predicted.");
  if (count > LIMITS.models) {
    throw new CutlineError(
      "too-large",
      `There are ${count} models, and the limit is ${LIMITS.models}. Compare fewer at a time.`,
    );
  }
}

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
