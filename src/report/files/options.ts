import { CutlineError } from "../../data/error.js";
import { checkOptions, flag, oneOf } from "../../evaluation/options.js";
import { type ChartName, DIAGNOSTIC_CHARTS, MAIN_CHARTS, TREE_CHARTS } from "../charts/names.js";
import type { Verb } from "../result.js";

const EVALUATION_TABLES = [
  "quantiles",
  "misclassification",
  "models",
  "groups",
  "comparisons",
  "cuts",
  "calibration",
] as const;
const TREE_TABLES = ["leaves", "summary", "sequence", "importance", "response"] as const;

export type TableName = (typeof EVALUATION_TABLES | typeof TREE_TABLES)[number];

export const CHARTS: Record<Verb, (ChartName | "all")[]> = {
  evaluate: [...MAIN_CHARTS, ...DIAGNOSTIC_CHARTS, "all"],
  tree: [...TREE_CHARTS, ...MAIN_CHARTS, ...DIAGNOSTIC_CHARTS, "all"],
};

export const TABLES: Record<Verb, TableName[]> = {
  evaluate: [...EVALUATION_TABLES],
  tree: [...TREE_TABLES, ...EVALUATION_TABLES.filter((name) => name !== "comparisons")],
};

export interface ChartOptions {
  /** One chart, or `all` for the six main ones. By default `all`, and for a tree its diagram. */
  chart?: ChartName | "all";
  /** False draws each quantile's own figures. */
  cumulative?: boolean;
}

export interface TableOptions {
  /** By default `quantiles`, or `misclassification` where nothing is ranked, and for a tree `leaves`. */
  table?: TableName;
}

export interface FileOptions extends ChartOptions, TableOptions {}

/** Refuses what can be known from the options alone not to work. */
export function checkFileOptions(
  verb: Verb,
  given: unknown,
  run: { revenue?: unknown; cost?: unknown; compare?: unknown },
): FileOptions {
  const options = checkOptions(
    { chart: oneOf(...CHARTS[verb]), table: oneOf(...TABLES[verb]), cumulative: flag },
    given,
  );
  const { chart, table } = options;
  if (run.cost === undefined && (chart === "roi" || (chart === "profit" && run.revenue === undefined))) {
    throw new CutlineError("bad-option", `--chart ${chart} needs the money per row. Add --revenue and --cost.`);
  }
  if (table === "comparisons" && !run.compare) {
    throw new CutlineError("bad-option", "--table comparisons needs the paired tests. Add --compare.");
  }
  return options;
}
