import { CutlineError, quote, quoteAll } from "../data/error.js";
import { findColumn, fold, matchColumn, tidy } from "../data/names.js";
import type { Columns, Field } from "../data/table.js";
import { checkCombinations } from "../evaluation/combinations.js";
import { flagOf } from "../evaluation/flags.js";
import { type Plan, planOf } from "../evaluation/plan.js";
import { TREE_DEFAULTS, TREE_LIMITS, type TreeOptions } from "./options.js";
import type { TreeFit } from "./result.js";

/** A column that may become a predictor. */
export interface Candidate {
  field: Field;
  /** The user asked for it, so it is kept even if it looks like an identifier. */
  named: boolean;
  categorical: boolean;
}

/** The options, matched to a table's columns. No row has been read yet. */
export interface TreePlan extends Pick<Plan, "target" | "where" | "weight" | "revenue" | "cost"> {
  options: TreeOptions;
  foldColumn: Field | null;
  testWhen: Field | null;
  /** How many folds are drawn at random; 0 if none are. */
  folds: number;
  candidates: Candidate[];
  leftOut: TreeFit["leftOut"];
}

const EXCLUSIVE = [
  ["folds", "foldColumn", "testShare", "testWhen"],
  ["seRule", "leaves"],
] as const;

export function treePlanOf(table: Columns, options: TreeOptions): TreePlan {
  const { names } = table;
  checkCombinations(options);
  const isGiven = (option: keyof TreeOptions) => options[option] !== undefined && (option !== "folds" || options.folds);
  for (const set of EXCLUSIVE) {
    const [first, second] = set.filter(isGiven).map(flagOf);
    if (second)
      throw new CutlineError("bad-option", `${first} and ${second} cannot be used together. Keep one of them.`);
  }
  if (options.target === undefined) {
    throw new CutlineError(
      "bad-option",
      `Name the column to predict with --target. The columns are ${quoteAll(names, 30)}.`,
    );
  }
  const { target, where, weight, revenue, cost } = planOf(names, { ...options, target: options.target, by: false });
  const field = (option: "foldColumn" | "testWhen", kind: Field["kind"]): Field | null => {
    const source = options[option];
    return source === undefined ? null : { source, kind, flag: flagOf(option), scope: { target: target.source } };
  };
  const [foldColumn, testWhen] = [field("foldColumn", "label"), field("testWhen", "condition")];
  const isRandom = !foldColumn && !testWhen && options.testShare === undefined;
  const fields = { target, where, weight, revenue, cost, foldColumn, testWhen };
  return {
    options,
    ...fields,
    folds: isRandom ? (options.folds ?? TREE_DEFAULTS.folds) : 0,
    ...candidatesOf(table, options, Object.values(fields).filter(isField)),
  };
}

export const isField = (field: Field | number | null): field is Field => typeof field === "object" && field !== null;

function candidatesOf(table: Columns, options: TreeOptions, used: Field[]) {
  const { names } = table;
  const [named, ignored, categorical] = (["predictors", "ignore", "categorical"] as const).map(
    (option) => new Set(options[option]?.map((name) => findColumn(names, name, flagOf(option)))),
  );
  const target = matchColumn(names, used[0].source);
  if (named.has(target)) {
    throw new CutlineError(
      "bad-option",
      `--predictors: ${quote(names[target])} is the target, so it cannot also predict. Take it out of the list.`,
    );
  }
  const users = new Map(used.flatMap((field) => columnsOf(table, field).map((column) => [column, field.flag])));
  const reasonAgainst = (column: number) => {
    if (users.has(column)) return `is used by ${users.get(column)}`;
    if (fold(names[column]) === "partition") return "holds the partitions";
    return tidy(names[column]) === "" ? "has no name" : null;
  };
  const candidates: Candidate[] = [];
  const leftOut: TreeFit["leftOut"] = [];
  for (const [column, name] of names.entries()) {
    if (column === target || ignored.has(column) || (options.predictors && !named.has(column))) continue;
    const reason = named.has(column) ? null : reasonAgainst(column);
    const field: Field = { source: name, kind: "label", flag: "--predictors" };
    if (reason) leftOut.push({ column: tidy(name), reason });
    else candidates.push({ field, named: named.has(column), categorical: categorical.has(column) });
  }
  if (candidates.length > TREE_LIMITS.predictors) {
    throw new CutlineError(
      "too-large",
      `There are ${candidates.length} predictors, and the limit is ${TREE_LIMITS.predictors}. Choose some with --predictors.`,
    );
  }
  return { candidates, leftOut };
}

/** The columns that an option takes up. Those within a `--where` condition only choose the rows, and may still predict. */
function columnsOf({ names, namesIn }: Columns, { source, flag }: Field): number[] {
  const sources = matchColumn(names, source) >= 0 ? [source] : flag === "--where" ? [] : (namesIn?.(source) ?? []);
  return sources.map((name) => matchColumn(names, name)).filter((column) => column >= 0);
}
