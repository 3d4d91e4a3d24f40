import * as v from "valibot";
import { CutlineError, quote } from "../data/error.js";
import { LIMITS } from "../data/limits.js";
import { suggestion } from "../data/names.js";
import type { TargetType } from "../data/target.js";
import type { Spelling } from "../data/values.js";
import { QUANTILE_NAMES } from "../measures/quantiles.js";
import { flagOf } from "./flags.js";

/** A class, written as it is in the data. */
export type Label = string | number | boolean;

/** A model's columns. It needs a score, probabilities or a predicted class. */
export interface ModelOptions {
  /** By default the score's name, else the prediction's. */
  name?: string;
  /** Higher means more likely a hit. */
  score?: string;
  /** The predicted class. */
  predicted?: string;
  /** The confidence in the predicted class, whichever that is. */
  confidence?: string;
  /** One column per class. The hit's is the score; of two classes, the other's will do. */
  probabilities?: { class: Label; column: string }[];
}

export interface ErrorCost {
  actual: Label;
  predicted: Label;
  cost: number;
}

/** What evaluating scores and fitting a tree have in common. Where files are read, a column may be an expression. */
export interface AnalysisOptions extends Spelling {
  /** The column of actual outcomes. */
  target?: string;
  /** The class to find. */
  hit?: Label;
  /** Keeps only the rows where this holds. */
  where?: string;
  /** A column of row weights, or one weight for all. */
  weight?: string | number;
  /** The weights count repeated records, rather than correct a sample. */
  frequencyWeights?: boolean;
  /** What each selected hit earns: a column or an amount. */
  revenue?: string | number;
  /** What each selected row costs: a column or an amount. */
  cost?: string | number;
  /** Paid once, if anybody is selected. */
  fixedCost?: number;
  /** The most that the most profitable cut may cost, the fixed cost included. */
  budget?: number;
  /** How many equal groups the ranked list is cut into. Ten by default. */
  quantiles?: number | keyof typeof QUANTILE_NAMES;
  /** The groups' lower edges in percent, in place of `quantiles`. */
  depths?: number[];
  /** Cells of the cost matrix, as objects or as `"ACTUAL:PREDICTED=N"`. Any other error costs 1. */
  errorCosts?: (ErrorCost | string)[];
  /** `"data"`, `"equal"`, or each class's share as an object or as `"A=0.1,B=0.9"`. */
  priors?: string | Record<string, number>;
  /** A threshold, or `profit`, `cost`, `ks`, `f1`, `top:20%`, `recall:90%` or `precision:80%`. */
  cutoff?: number | string;
  /** The share of hits in the real population, from 0 to 1. */
  populationRate?: number;
  /** The number of rows in the real population. */
  populationSize?: number;
}

export interface EvaluateOptions extends AnalysisOptions {
  /** Score columns, or each model's columns. */
  models?: (string | ModelOptions)[];
  /** Business rules: conditions that are shown as models after the others. */
  rules?: string[];
  /** A condition that says which rows are hits, in place of `hit`. */
  hitWhen?: string;
  targetType?: TargetType;
  /** Makes one group per class, each against the rest. */
  eachClass?: boolean;
  /** The column of partitions, segments or periods. `false` also ignores a column named Partition. */
  by?: string | false;
  /** The group on which the cut is chosen, to be applied to all. */
  cutoffFrom?: string;
  /** Adds paired tests between the models. */
  compare?: boolean;
  /** The group that stability is measured against. The first by default. */
  reference?: string;
}

export const name = v.pipe(v.string("text"), v.nonEmpty("text that is not empty"));
export const flag = v.boolean("true or false");
export const oneOf = <const Choice extends string>(...choices: Choice[]) =>
  v.picklist(choices, `one of ${choices.join(", ")}`);
export const numberThat = (holds: (value: number) => boolean, wanted: string) =>
  v.pipe(
    v.number(wanted),
    v.check((value) => Number.isFinite(value) && holds(value), wanted),
  );
export const wholeNumber = (least: number, most = Infinity) =>
  numberThat(
    (value) => Number.isInteger(value) && value >= least && value <= most,
    most === Infinity ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`,
  );
export const listOf = <Item extends v.GenericSchema>(item: Item) => v.array(item, "a list");

const label = v.union([v.string(), v.number(), v.boolean()], "a class");
const amount = numberThat((value) => value >= 0, "a number, 0 or more");
const columnOrNumber = v.union([name, numberThat(() => true, "a finite number")], "a column or a number");
const quantileNames = Object.keys(QUANTILE_NAMES) as (keyof typeof QUANTILE_NAMES)[];

export const spellingEntries = {
  missing: listOf(v.string("text")),
  decimal: oneOf("point", "comma"),
  letterCase: oneOf("ignore", "keep"),
};

export const analysisEntries = {
  ...spellingEntries,
  target: name,
  hit: label,
  where: name,
  weight: columnOrNumber,
  frequencyWeights: flag,
  revenue: columnOrNumber,
  cost: columnOrNumber,
  fixedCost: amount,
  budget: amount,
  quantiles: v.union(
    [wholeNumber(2, LIMITS.quantiles), v.picklist(quantileNames)],
    `a number from 2 to ${LIMITS.quantiles}, or one of ${quantileNames.join(", ")}`,
  ),
  depths: v.pipe(
    listOf(numberThat((depth) => depth >= 1e-6 && depth <= 100, "percentages above 0 and up to 100")),
    v.maxLength(LIMITS.quantiles, `at most ${LIMITS.quantiles} percentages`),
  ),
  errorCosts: listOf(
    v.union(
      [name, v.strictObject({ actual: label, predicted: label, cost: v.number() })],
      "ACTUAL:PREDICTED=N, as in yes:no=5",
    ),
  ),
  priors: v.custom<string | Record<string, number>>(
    (priors) => typeof priors === "string" || (typeof priors === "object" && priors !== null),
    "data, equal, or shares as in yes=0.1,no=0.9",
  ),
  cutoff: v.union([name, v.number()], "a number or a rule"),
  populationRate: numberThat((rate) => rate > 0 && rate < 1, "a share between 0 and 1, such as 0.02 or 2%"),
  populationSize: numberThat((size) => size > 0 && size <= 1e15, "a number above 0"),
};

const model = v.partial(
  v.strictObject({
    name,
    score: name,
    predicted: name,
    confidence: name,
    probabilities: listOf(v.strictObject({ class: label, column: name })),
  }),
);

export const evaluateEntries = {
  ...analysisEntries,
  models: listOf(v.union([name, model], "columns, or objects of name, score, predicted, confidence and probabilities")),
  rules: listOf(name),
  hitWhen: name,
  targetType: oneOf("flag", "nominal", "continuous"),
  eachClass: flag,
  by: v.union([name, v.literal(false)], "a column, or false"),
  cutoffFrom: name,
  compare: flag,
  reference: name,
} satisfies Record<keyof EvaluateOptions, v.GenericSchema>;

export type Checked<Entries extends v.ObjectEntries> = { [Option in keyof Entries]?: v.InferOutput<Entries[Option]> };

/** A copy of the options, without those that are undefined. Unknown and ill-formed ones are refused. */
export function checkOptions<Entries extends v.ObjectEntries>(entries: Entries, options: unknown): Checked<Entries> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new CutlineError("bad-option", 'The options must be an object, as in { "target": "churn" }.');
  }
  const checked: Record<string, unknown> = {};
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(entries, option)) {
      const remedy = suggestion(Object.keys(entries), option) || ` The options are ${Object.keys(entries).join(", ")}.`;
      throw new CutlineError("bad-option", `There is no option ${quote(option)}.${remedy}`);
    }
    const { success, output, issues } = v.safeParse(entries[option], value);
    if (!success) {
      const found =
        typeof issues[0].input === "string" ? quote(issues[0].input) : (JSON.stringify(issues[0].input) ?? "nothing");
      throw new CutlineError(
        "bad-option",
        `${flagOf(option)} must be ${issues[0].message}, not ${found.slice(0, 200)}.`,
      );
    }
    checked[option] = output;
  }
  return checked as Checked<Entries>;
}
