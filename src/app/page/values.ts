import { clemName } from "../../data/formulas.js";
import { parseNumber } from "../../data/values.js";
import type { ModelOptions } from "../../evaluation/options.js";
import type { OptionName } from "./controls.js";

/** What the controls hold: text as it was typed, ticks, and the shapes below. */
export type Values = Partial<Record<OptionName, unknown>>;

export interface ModelsValue {
  /** The ticked score columns, and those among them on which low means a hit. */
  scores?: string[];
  reversed?: string[];
  /** The positions of the recognised models that were unticked. */
  dropped?: number[];
  /** Those that were put together column by column. */
  built?: ModelOptions[];
}

export interface CutoffValue {
  rule: string;
  amount: string;
}

export interface PriorsValue {
  kind: string;
  shares: Record<string, string>;
}

/** The text in each cell, under `cellKey`. */
export type CostsValue = Record<string, string>;

export const cellKey = (actual: string, predicted: string): string => JSON.stringify([actual, predicted]);

export const RULES_WITH_SHARE = ["top", "recall", "precision"];

/** Of each set, only one can hold. */
const ALTERNATIVES: OptionName[][] = [
  ["hit", "hitWhen", "eachClass"],
  ["quantiles", "depths"],
  ["folds", "foldColumn", "testShare", "testWhen"],
  ["seRule", "leaves"],
  ["top", "threshold"],
];

/** The options that name another's classes or groups, and so mean nothing once it changes. */
const DEPENDENTS: Partial<Record<OptionName, OptionName[]>> = {
  target: ["hit", "targetType", "errorCosts", "priors"],
  by: ["cutoffFrom", "reference"],
};

export function withValue(values: Values, option: OptionName, value: unknown): Values {
  const rivals = isBlank(value) ? [] : (ALTERNATIVES.find((set) => set.includes(option)) ?? []);
  const cleared = [...rivals, ...(DEPENDENTS[option] ?? [])].map((other) => [other, undefined]);
  const next: Values = { ...values, ...Object.fromEntries(cleared), [option]: value };
  if (option === "targetType" && value === "continuous") next.hit = undefined;
  if (option === "target" && next.models) next.models = { ...next.models, dropped: [] };
  return next;
}

export const isBlank = (value: unknown): boolean =>
  value === undefined ||
  (typeof value === "string" && value.trim() === "") ||
  (Array.isArray(value) && value.every(isBlank));

/** A decimal comma counts wherever a point cannot be meant. Text that is no number is left for the schema to refuse. */
export const numberOf = (text: string): number | string =>
  [parseNumber(text), parseNumber(text, "comma")].find(Number.isFinite) ?? text.trim();

export function modelsOf(
  value: ModelsValue,
  recognised: ModelOptions[],
  scorable: string[],
): (string | ModelOptions)[] {
  const { scores = [], reversed = [], dropped = [], built = [] } = value;
  return [
    ...recognised.filter((_, index) => !dropped.includes(index)),
    ...scorable
      .filter((name) => scores.includes(name))
      .map((name) => (reversed.includes(name) ? `-${clemName(name)}` : name)),
    ...built
      .map((model): ModelOptions => Object.fromEntries(Object.entries(model).filter(([, part]) => !isBlank(part))))
      .filter(({ score, predicted, probabilities }) => score ?? predicted ?? probabilities),
  ];
}

export function cutoffOf({ rule, amount }: CutoffValue): unknown {
  if (rule === "threshold") return numberOf(amount);
  if (!RULES_WITH_SHARE.includes(rule)) return rule;
  return isBlank(amount) ? undefined : `${rule}:${numberOf(amount.replace("%", ""))}%`;
}

export const costsOf = (cells: CostsValue, classes: string[]): unknown[] =>
  Object.entries(cells).flatMap(([key, text]) => {
    const [actual, predicted] = JSON.parse(key);
    if (isBlank(text) || !classes.includes(actual) || !classes.includes(predicted)) return [];
    const cost = numberOf(text);
    // Written out, a cost that is no number is refused by its cell's name.
    return typeof cost === "number" ? { actual, predicted, cost } : `${actual}:${predicted}=${cost}`;
  });

export function priorsOf({ kind, shares }: PriorsValue, classes: string[]): unknown {
  if (kind !== "own") return kind;
  const given = Object.entries(shares).filter(([name, text]) => classes.includes(name) && !isBlank(text));
  return given.length > 0 ? Object.fromEntries(given.map(([name, text]) => [name, numberOf(text)])) : undefined;
}
