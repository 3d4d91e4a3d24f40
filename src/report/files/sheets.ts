import { CutlineError } from "../../data/error.js";
import type { Decision, Evaluation, Group, Model } from "../../evaluation/result.js";
import type { TreeFit } from "../../tree/result.js";
import { evaluationOf, isTreeFit, type Result } from "../result.js";
import { decisionOf } from "../summary.js";
import {
  type Cell,
  comparisonsTable,
  groupsTable,
  misclassificationTable,
  modelsTable,
  quantilesTable,
  type ReportTable,
  tableOf,
} from "../tables.js";
import { importanceTable, leavesTable, responseTable, sizesTable, treeSummaryTable } from "../tree-tables.js";
import { csvOf } from "./csv.js";
import { checkFileOptions, TABLES, type TableName, type TableOptions } from "./options.js";

/** Each table is made only when it is asked for. One without rows does not apply to this result. */
export type Sheets = Partial<Record<TableName, () => ReportTable>>;

/** A result's tables for a spreadsheet: one for all groups and models, which its first columns name. */
export function sheetsOf(result: Result): Sheets {
  if (!isTreeFit(result)) return evaluationSheets(result);
  const titled = (title: string, tableFor: (fit: TreeFit) => ReportTable) => () => ({ ...tableFor(result), title });
  return {
    summary: titled("Model summary", treeSummaryTable),
    leaves: titled("Leaves", leavesTable),
    sequence: titled("Sequence", sizesTable),
    importance: titled("Importance", importanceTable),
    response: titled("Response", responseTable),
    ...evaluationSheets(result.evaluation),
  };
}

/** One table as CSV: unrounded, with rates as fractions. */
export function toCsv(result: Result, given: TableOptions = {}): string {
  const verb = isTreeFit(result) ? "tree" : "evaluate";
  const { table } = checkFileOptions(verb, given, evaluationOf(result).options);
  const sheets = sheetsOf(result);
  for (const name of table ? [table] : TABLES[verb]) {
    const sheet = sheets[name]?.();
    if (sheet?.rows.length) return csvOf(sheet);
  }
  const filled = TABLES[verb].filter((name) => sheets[name]?.().rows.length);
  throw new CutlineError(
    "bad-option",
    `--table ${table} has no rows for these models. Choose from ${filled.join(", ")}.`,
  );
}

function evaluationSheets(result: Evaluation): Sheets {
  const byGroup = (title: string, tableFor: (group: Group) => ReportTable) => () =>
    stacked(
      title,
      ["Group"],
      result.groups.map((group) => ({ keys: [group.name], table: tableFor(group) })),
    );
  const byModel = (title: string, tableFor: (model: Model) => ReportTable | null) => () =>
    stacked(
      title,
      ["Group", "Model"],
      result.groups.flatMap(({ name, models }) =>
        models.map((model) => ({ keys: [name, model.name], table: tableFor(model) })),
      ),
    );
  return {
    models: byGroup("Models", (group) => modelsTable(result, group, true)),
    cuts: byModel("Cuts", (model) => cutTable(decisionOf(model))),
    quantiles: byModel("Quantiles", ({ name, ranking }) => ranking && quantilesTable(name, ranking.quantiles, true)),
    misclassification: byModel(
      "Misclassification",
      ({ name, misclassification: table }) => table && misclassificationTable(name, table, true),
    ),
    calibration: byModel("Calibration", calibrationTable),
    comparisons: byGroup("Comparisons", (group) => comparisonsTable(result, group)),
    groups: () => ({ ...groupsTable(result), title: "Groups" }),
  };
}

/** Tables one under another. A column that only some of them have keeps its place, and is blank for the others. */
function stacked(title: string, keys: string[], parts: { keys: Cell[]; table: ReportTable | null }[]): ReportTable {
  const columns: ReportTable["columns"] = [];
  const placeOf = (header: string) => columns.findIndex((column) => column.header === header);
  for (const { table } of parts) {
    let next = 0;
    for (const column of table?.columns ?? []) {
      if (placeOf(column.header) < 0) columns.splice(next, 0, column);
      next = placeOf(column.header) + 1;
    }
  }
  const rows = parts.flatMap(({ keys: own, table }) => {
    const sources = columns.map(({ header }) => table?.columns.findIndex((column) => column.header === header) ?? -1);
    return (table?.rows ?? []).map((row) => [...own, ...sources.map((source) => row[source] ?? null)]);
  });
  return { title, columns: [...keys.map((header) => ({ header, format: "text" as const })), ...columns], rows };
}

const cutTable = (cut: Decision | null) =>
  cut &&
  tableOf(
    "Cut",
    [cut],
    [
      ["Rule", "text", () => cut.rule],
      ["Chosen on", "text", () => cut.chosenOn],
      ["Threshold", "score", () => cut.threshold],
      ["Tie share", "percent", () => cut.tieShare],
      ["Depth", "percent", () => cut.depth],
      ["Rows", "count", () => cut.weight],
      ["Hits", "count", () => cut.hits],
      ["Gain", "percent", () => cut.gain],
      ["Response", "percent", () => cut.response],
      ["Lift", "lift", () => cut.lift],
      ["Revenue", "money", () => cut.revenue],
      ["Cost", "money", () => cut.cost],
      ["Profit", "money", () => cut.profit],
      ["ROI", "percent", () => cut.roi],
      ["Specificity", "percent", () => cut.specificity],
      ["F1", "statistic", () => cut.f1],
      ["MCC", "statistic", () => cut.mcc],
      ["SQL", "text", () => cut.condition.sql],
      ["CLEM", "text", () => cut.condition.clem],
    ],
  );

const calibrationTable = ({ calibration }: Model) =>
  calibration &&
  tableOf("Calibration", calibration.quantiles, [
    ["Quantile", "count", (_, index) => index + 1],
    ["Mean score", "score", (quantile) => quantile.predicted],
    ["Response", "percent", (quantile) => quantile.observed],
    ["95% from", "percent", (quantile) => quantile.interval[0]],
    ["to", "percent", (quantile) => quantile.interval[1]],
  ]);
