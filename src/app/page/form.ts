import type { GenericSchema } from "valibot";
import { CutlineError, quote } from "../../data/error.js";
import type { Field } from "../../data/table.js";
import { parseCutoff } from "../../evaluation/cutoff-option.js";
import { flagOf } from "../../evaluation/flags.js";
import { checkOptions, type ModelOptions } from "../../evaluation/options.js";
import { HIT_AND_OTHER } from "../../evaluation/stakes.js";
import { problemWith } from "../../expressions/field.js";
import type { Options, Outcome, PreviewColumn, Run } from "../protocol.js";
import { CONTROLS, type OptionName, READING, RUNNING } from "./controls.js";
import * as value from "./values.js";

/** Some options' controls, and what they choose from. */
export interface Form {
  /** Starts each control's id. */
  name: string;
  /** The library's schema for the job. */
  entries: Partial<Record<OptionName, GenericSchema>>;
  values: value.Values;
  set(option: OptionName, value: unknown): void;
  columns: PreviewColumn[];
  outcome?: Outcome;
  /** The latest report. */
  run?: Run;
}

export const idOf = ({ name }: Form, option: string): string => `${name}-${option}`;

export const hasOption = ({ entries }: Pick<Form, "entries">, option: OptionName): boolean =>
  option in entries || READING.includes(option) || RUNNING.includes(option);

/** The number columns that are not the target, nor part of a recognised model. */
export function scorableColumns({ columns, values, outcome }: Form): PreviewColumn[] {
  const taken = (outcome?.models ?? []).flatMap(({ predicted, confidence, probabilities = [] }) => [
    ...[predicted, confidence],
    ...probabilities.map(({ column }) => column),
  ]);
  return columns.filter(({ name, holds }) => holds !== "text" && name !== values.target && !taken.includes(name));
}

export function chosenModels(form: Form): (string | ModelOptions)[] {
  const scorable = scorableColumns(form).map(({ name }) => name);
  return value.modelsOf(form.values.models ?? {}, form.outcome?.models ?? [], scorable);
}

/** The classes that costs and priors are given for. A cut tells only the hit from the rest. */
export function tabledClasses(form: Form): string[] {
  const { values, outcome } = form;
  const classes = outcome?.classes.map(({ name }) => name) ?? [];
  if (!outcome || !hasOption(form, "models")) return classes;
  const models = chosenModels(form);
  const arePredicted =
    models.length > 0 &&
    models.every((model) => typeof model !== "string" && model.predicted) &&
    !(values.cutoff as value.CutoffValue | undefined)?.rule;
  const hasClasses = classes.length > 0 && values.targetType !== "continuous";
  return hasClasses && (arePredicted || (classes.length <= 2 && value.isBlank(values.hitWhen)))
    ? classes
    : HIT_AND_OTHER;
}

/** What a control holds, as the library takes it. */
function optionOf(form: Form, option: OptionName): unknown {
  const held = form.values[option];
  const text = held as string;
  const { kind } = CONTROLS[option];
  if (kind === "models") {
    const models = chosenModels(form);
    // Models that are recognised again need no naming, which keeps the command short.
    const areFound = JSON.stringify(models) === JSON.stringify(form.outcome?.models);
    return areFound && value.isBlank(form.values.rules) ? undefined : models;
  }
  if (value.isBlank(held)) return undefined;
  switch (kind) {
    case "number":
      return value.numberOf(text);
    case "amount":
      return form.columns.some(({ name }) => name === text.trim()) ? text.trim() : value.numberOf(text);
    case "words":
      return text.split(",").map((word) => word.trim());
    case "numbers":
      return text.split(/[,;\s%]+/).flatMap((word) => (word ? value.numberOf(word) : []));
    case "check":
      return held || undefined;
    case "columns":
      return form.columns
        .map(({ name }) => name)
        .filter((name) => (held as string[]).includes(name) && name !== form.values.target);
    case "rules":
      return (held as string[]).filter((rule) => !value.isBlank(rule));
    case "cutoff":
      return value.cutoffOf(held as value.CutoffValue);
    case "errorCosts":
      return value.costsOf(held as value.CostsValue, tabledClasses(form));
    case "priors":
      return value.priorsOf(held as value.PriorsValue, tabledClasses(form));
    default:
      return held;
  }
}

export function optionsOf(form: Form, names = Object.keys(CONTROLS) as OptionName[]): Options {
  const entries = names.filter((option) => hasOption(form, option)).map((option) => [option, optionOf(form, option)]);
  return Object.fromEntries(entries.filter(([, given]) => !value.isBlank(given)));
}

/** What is wrong with an expression, as far as can be told without reading a row. */
export function expressionFault(form: Form, option: OptionName, source: unknown, kind: Field["kind"]): string | null {
  if (typeof source !== "string" || value.isBlank(source)) return null;
  const predicted = chosenModels(form).flatMap((model) => (typeof model === "string" ? [] : (model.predicted ?? [])));
  const scope = { target: form.values.target as string | undefined, predicted: predicted[0] };
  return problemWith({ source, kind, flag: flagOf(option), scope }, form.columns)?.message ?? null;
}

/** What is wrong with a control's value by itself. */
export function faultOf(form: Form, option: OptionName): string | null {
  const given = optionsOf(form, [option])[option];
  const { kind } = CONTROLS[option];
  const schema = form.entries[option];
  if (given === undefined || !schema) return null;
  if (kind === "amount") return expressionFault(form, option, given, "number");
  if (kind === "condition" || kind === "rules") {
    return (
      [given]
        .flat()
        .map((source) => expressionFault(form, option, source, "condition"))
        .find(Boolean) ?? null
    );
  }
  if (kind === "errorCosts") {
    const cells = Object.values(form.values.errorCosts as value.CostsValue).filter((text) => !value.isBlank(text));
    const wrong = cells.find((text) => !(Number(value.numberOf(text)) >= 0));
    return wrong === undefined ? null : `A cost must be a number, 0 or more, not ${quote(wrong)}.`;
  }
  try {
    checkOptions({ [option]: schema }, { [option]: given });
    if (kind === "cutoff") parseCutoff(given as string);
    return null;
  } catch (error) {
    if (!(error instanceof CutlineError)) throw error;
    if (kind !== "cutoff") return error.message;
    return String(given).endsWith("%") ? "Type a percentage above 0 and up to 100." : "Type a number, such as 0.5.";
  }
}

export const faultyOptions = (form: Form): OptionName[] =>
  (Object.keys(form.entries) as OptionName[]).filter((option) => option in CONTROLS && faultOf(form, option));
