import type { Evaluation } from "../../evaluation/result.js";
import type { TreeFit } from "../../tree/result.js";
import { findingsOf } from "../findings.js";
import { evaluationOf, isTreeFit, type Result } from "../result.js";
import { leadGroupOf, subjectOf } from "../summary.js";
import {
  bestModelOf,
  comparisonsTable,
  errorCostsTable,
  formatCells,
  groupsTable,
  labelColumns,
  misclassificationTable,
  modelsTable,
  onGroup,
  quantilesTable,
  type ReportTable,
} from "../tables.js";
import { printable } from "../terminal.js";
import {
  importanceTable,
  leavesTable,
  responseTable,
  sizesTable,
  treeErrorsTable,
  treeSummaryTable,
} from "../tree-tables.js";

/** Escapes whatever could start markup within a line. An underscore inside a word cannot. */
const plain = (text: string) =>
  printable(text).replace(/[\\`*[\]<|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu, "\\$&");

function tableBlock(table: ReportTable): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    `## ${plain(table.title)}\n`,
    line(table.columns.map(({ header }) => plain(header))),
    line(labelColumns(table).map((isLabel) => (isLabel ? ":--" : "--:"))),
    ...formatCells(table).map((cells) => line(cells.map(plain))),
  ].join("\n");
}

function evaluationTables(result: Evaluation): (ReportTable | null)[] {
  const group = leadGroupOf(result);
  const { name, ranking, misclassification } = bestModelOf(group);
  const subject = name + onGroup(result, group);
  return [
    modelsTable(result, group),
    comparisonsTable(result, group),
    result.groups.length > 1 ? groupsTable(result) : null,
    ranking && quantilesTable(subject, ranking.quantiles),
    misclassification && misclassificationTable(subject, misclassification),
    misclassification && errorCostsTable(misclassification),
  ];
}

function treeTables(fit: TreeFit): (ReportTable | null)[] {
  const group = leadGroupOf(fit.evaluation);
  const [{ ranking, misclassification }] = group.models;
  return [
    treeSummaryTable(fit),
    leavesTable(fit),
    importanceTable(fit),
    responseTable(fit),
    treeErrorsTable(fit),
    misclassification && errorCostsTable(misclassification),
    sizesTable(fit),
    ranking && quantilesTable(`the tree on ${group.name}`, ranking.quantiles),
  ];
}

/** The summary and its tables as Markdown, with GitHub's tables. */
export function toMarkdown(result: Result): string {
  const evaluation = evaluationOf(result);
  const { answer, facts, repeat } = findingsOf(result);
  const tables = isTreeFit(result) ? treeTables(result) : evaluationTables(result);
  const blocks = [
    `# ${plain(subjectOf(evaluation, result.files))}`,
    `**Answer:** ${plain(answer)}`,
    facts.map(([label, text]) => `- **${label}:** ${plain(text)}`).join("\n"),
    ...tables.flatMap((table) => (table?.rows.length ? [tableBlock(table)] : [])),
    "## To repeat it",
    // Nothing in an indented block can end it, as backticks could end a fenced one.
    ...repeat.flatMap(([label, text]) => [`${label}:`, text.replace(/^/gm, "    ")]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
