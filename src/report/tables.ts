import type { Evaluation, Group, Model } from "../evaluation/result.js";
import type { Errors, Misclassification } from "../measures/misclassification.js";
import { QUANTILE_NAMES, type Quantile } from "../measures/quantiles.js";
import { sum } from "../measures/ratio.js";
import { type Format, formatFigure } from "./format.js";

export type Cell = number | string | null;

/** A table of unrounded figures, for any rendering. */
export interface ReportTable {
  title: string;
  columns: { header: string; format: Format }[];
  rows: Cell[][];
}

type ColumnOf<Row> = [header: string, format: Format, cell: (row: Row, index: number) => Cell | undefined];

/** A column that is `false`, or has no figure in any row, is left out. */
export function tableOf<Row>(title: string, rows: readonly Row[], definitions: (ColumnOf<Row> | false)[]): ReportTable {
  const columns = definitions
    .filter((column) => column !== false)
    .map(([header, format, cell]) => ({ header, format, cells: rows.map((row, index) => cell(row, index) ?? null) }))
    .filter(({ cells }) => cells.some((cell) => cell !== null));
  return {
    title,
    columns: columns.map(({ header, format }) => ({ header, format })),
    rows: rows.map((_, row) => columns.map(({ cells }) => cells[row])),
  };
}

/** Every cell as it is shown to a reader. */
export function formatCells({ columns, rows }: ReportTable): string[][] {
  const amounts = rows.flatMap((row) =>
    row.filter((cell, column) => columns[column].format === "money" && typeof cell === "number"),
  );
  const largest = (amounts as number[]).reduce((most, amount) => Math.max(most, Math.abs(amount)), 0);
  return rows.map((row) => row.map((cell, column) => formatFigure(cell, columns[column].format, largest)));
}

/** Whether each column holds words, which are aligned left, rather than figures. */
export const labelColumns = ({ columns, rows }: ReportTable): boolean[] =>
  columns.map((_, column) => rows.some((row) => typeof row[column] === "string"));

export const bestModelOf = (group: Group): Model =>
  group.models.find((model) => model.name === group.best.model) as Model;

/** ` on 2_Testing`, or nothing for the only group. */
export const onGroup = (result: Evaluation, group: Group): string =>
  result.groups.length > 1 ? ` on ${group.name}` : "";

/** `isFull` adds the columns that only a spreadsheet has room for. */
export function modelsTable(result: Evaluation, group: Group, isFull = false): ReportTable {
  return tableOf(`Models${onGroup(result, group)}`, group.models, [
    ["Model", "text", (model) => model.name],
    ["AUC", "statistic", (model) => model.ranking?.auc],
    ["95% from", "statistic", (model) => model.ranking?.aucInterval?.[0]],
    ["to", "statistic", (model) => model.ranking?.aucInterval?.[1]],
    ["Gini", "statistic", (model) => model.ranking?.gini],
    ["KS", "statistic", (model) => model.ranking?.ks],
    ["Top lift", "lift", (model) => model.ranking?.quantiles[0].lift],
    (isFull || !result.money) && ["Avg precision", "statistic", (model) => model.ranking?.averagePrecision],
    ["Error", "percent", (model) => model.misclassification?.overall.errorRate],
    (isFull || !result.money || group.best.by === "errorCost") && [
      "Error cost",
      "cost",
      (model) => model.misclassification?.overall.errorCost,
    ],
    ["Best depth", "percent", (model) => model.ranking?.bestProfit?.depth],
    ["Best profit", "money", (model) => model.ranking?.bestProfit?.profit],
    ["ROI", "percent", (model) => model.ranking?.bestProfit?.roi],
    isFull && ["Brier", "cost", (model) => model.calibration?.brier],
    isFull && ["Log loss", "cost", (model) => model.calibration?.logLoss],
    isFull && ["PSI", "statistic", (model) => model.stability],
  ]);
}

export function groupsTable(result: Evaluation): ReportTable {
  return tableOf("The best model of each group", result.groups, [
    ["Group", "text", (group) => group.name],
    ["Rows", "count", (group) => group.rows],
    ["Hit rate", "percent", (group) => group.hits / group.weight],
    ["Best model", "text", (group) => group.best.model],
    ["AUC", "statistic", (group) => bestModelOf(group).ranking?.auc],
    ["Error", "percent", (group) => bestModelOf(group).misclassification?.overall.errorRate],
    ["Best depth", "percent", (group) => bestModelOf(group).ranking?.bestProfit?.depth],
    ["Best profit", "money", (group) => bestModelOf(group).ranking?.bestProfit?.profit],
    ["PSI", "statistic", (group) => bestModelOf(group).stability],
  ]);
}

export function comparisonsTable(result: Evaluation, group: Group): ReportTable {
  return tableOf(`Paired tests${onGroup(result, group)}`, group.comparisons, [
    ["First", "text", (comparison) => comparison.first],
    ["Second", "text", (comparison) => comparison.second],
    ["AUC difference", "cost", (comparison) => comparison.aucDifference],
    ["95% from", "cost", (comparison) => comparison.interval?.[0]],
    ["to", "cost", (comparison) => comparison.interval?.[1]],
    ["p", "pValue", (comparison) => comparison.pValue],
  ]);
}

const areEqual = (quantiles: Quantile[]) =>
  quantiles.every(({ depth }, i) => Math.abs(depth * quantiles.length - i - 1) < 1e-9);

/** `Decile` for ten equal groups, and so on. */
export function quantileName(quantiles: Quantile[]): string {
  const named = Object.entries(QUANTILE_NAMES).find(([, count]) => count === quantiles.length && areEqual(quantiles));
  return named ? named[0][0].toUpperCase() + named[0].slice(1, -1) : "Quantile";
}

/** `subject` names the model, and its group if there are several. */
export function quantilesTable(subject: string, quantiles: Quantile[], isFull = false): ReportTable {
  const name = quantileName(quantiles);
  return tableOf(`${name}s of ${subject}`, quantiles, [
    areEqual(quantiles) && [name, "count", (_, index) => index + 1],
    (isFull || !areEqual(quantiles)) && ["Depth", "percent", (quantile) => quantile.depth],
    isFull && ["Max score", "score", (quantile) => quantile.maxScore],
    ["Min score", "score", (quantile) => quantile.minScore],
    ["Rows", "count", (quantile) => quantile.weight],
    ["Hits", "count", (quantile) => quantile.hits],
    ["Response", "percent", (quantile) => quantile.response],
    ["Lift", "lift", (quantile) => quantile.lift],
    isFull && ["Gain", "percent", (quantile) => quantile.gain],
    isFull && ["Cum rows", "count", (quantile) => quantile.cumulative.weight],
    isFull && ["Cum hits", "count", (quantile) => quantile.cumulative.hits],
    isFull && ["Cum response", "percent", (quantile) => quantile.cumulative.response],
    ["Cum gain", "percent", (quantile) => quantile.cumulative.gain],
    ["Cum lift", "lift", (quantile) => quantile.cumulative.lift],
    isFull && ["Revenue", "money", (quantile) => quantile.revenue],
    isFull && ["Cost", "money", (quantile) => quantile.cost],
    ["Profit", "money", (quantile) => quantile.profit],
    isFull && ["ROI", "percent", (quantile) => quantile.roi],
    ["Cum profit", "money", (quantile) => quantile.cumulative.profit],
    ["Cum ROI", "percent", (quantile) => quantile.cumulative.roi],
  ]);
}

export function misclassificationTable(
  subject: string,
  { classes, overall }: Misclassification,
  isFull = false,
): ReportTable {
  const predicted = classes.map((_, column) => sum(classes.map((row) => row.predicted[column])));
  const rows: (Errors & { class: string; predicted: number[] })[] = [
    ...classes,
    { ...overall, class: "All", predicted },
  ];
  return tableOf(`Misclassification by ${subject}`, rows, [
    ["Actual", "text", (row) => row.class],
    ["Count", "count", (row) => row.weight],
    ...classes.map(
      (predicted, column): ColumnOf<(typeof rows)[number]> => [
        `→ ${predicted.class}`,
        "count",
        (row) => row.predicted[column],
      ],
    ),
    ["Misclassified", "count", (row) => row.misclassified],
    ["% error", "percent", (row) => row.errorRate],
    ["Cost", "cost", (row) => row.errorCost],
    isFull && ["Prior", "percent", (_, index) => classes[index]?.prior],
  ]);
}

/** Null when every error costs 1. */
export function errorCostsTable({ classes }: Misclassification): ReportTable | null {
  if (classes.every(({ costs }, actual) => costs.every((cost, predicted) => predicted === actual || cost === 1)))
    return null;
  return tableOf("Error costs", classes, [
    ["Actual", "text", (row) => row.class],
    ...classes.map(
      (predicted, column): ColumnOf<(typeof classes)[number]> => [
        `→ ${predicted.class}`,
        "text",
        (row) => row.costs[column],
      ],
    ),
  ]);
}
