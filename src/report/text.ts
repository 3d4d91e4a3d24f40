import type { Evaluation, Group, Model } from "../evaluation/result.js";
import { count } from "./format.js";
import * as say from "./summary.js";
import {
  bestModelOf,
  comparisonsTable,
  errorCostsTable,
  groupsTable,
  misclassificationTable,
  modelsTable,
  onGroup,
  quantilesTable,
  type ReportTable,
} from "./tables.js";
import { type Styles, stylesOf, tableLines, wrap } from "./terminal.js";

export interface TextOptions {
  /** Adds terminal colours. */
  color?: boolean;
}

const MOST_LISTED = 40;
const LABEL_WIDTH = 7;

export function evaluationToText(result: Evaluation, { color = false }: TextOptions = {}): string {
  const styles = stylesOf(color);
  const group = say.leadGroupOf(result);
  const model = bestModelOf(group);
  const subject = model.name + onGroup(result, group);
  return joinSections([
    answerLines(result, group, model, styles),
    factLines(result, group, model),
    tableLines(modelsTable(result, group), styles, group.models.length > 1 ? group.models.indexOf(model) : -1),
    group.comparisons.length > 0 ? shortTableLines(comparisonsTable(result, group), styles) : [],
    result.groups.length > 1 ? shortTableLines(groupsTable(result), styles) : [],
    model.ranking ? tableLines(quantilesTable(subject, model.ranking.quantiles), styles) : [],
    misclassificationLines(result, subject, model, styles),
  ]);
}

export const joinSections = (sections: string[][]): string =>
  `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;

/** Sentences under a short label; those that are null are left out. */
export function labelled(label: string, ...sentences: (string | null | undefined | false)[]): string[] {
  return sentences
    .filter(Boolean)
    .flatMap((text, index) => wrap(text as string, (index === 0 ? label : "").padEnd(LABEL_WIDTH)));
}

function answerLines(result: Evaluation, group: Group, model: Model, styles: Styles): string[] {
  const cut = say.decisionOf(model);
  const segments = result.groups.length > 1 && result.heldOut === null;
  return [
    ...wrap(say.verdict(result, group)).map(styles.answer),
    ...(cut ? wrap(say.advice(result, model, cut)).map(styles.answer) : []),
    ...[
      !cut && say.topStatement(model),
      say.rivalry(group),
      segments && `This is the first of ${count(result.groups.length)} groups, which are listed below.`,
    ]
      .filter((text) => typeof text === "string")
      .flatMap((text) => wrap(text)),
  ];
}

function factLines(result: Evaluation, group: Group, model: Model): string[] {
  const cut = say.decisionOf(model);
  return [
    ...(cut && cut.weight > 0
      ? labelled("Cut", cut.condition.clem, say.tieNote(cut), say.provenance(result, group, cut))
      : []),
    ...labelled("Money", cut && say.moneyNote(cut)),
    ...labelled("Fit", say.calibrationStatement(group, model)),
    ...labelled("Hit", say.hitStatement(result, group), say.populationStatement(result)),
    ...labelled("Found", result.found),
    ...labelled("Rows", say.rowsStatement(result), say.boundStatement(result)),
  ];
}

function shortTableLines(table: ReportTable, styles: Styles): string[] {
  const more = table.rows.length - MOST_LISTED;
  const lines = tableLines({ ...table, rows: table.rows.slice(0, MOST_LISTED) }, styles);
  return more > 0 ? [...lines, `  and ${count(more)} more, which --out and --json include.`] : lines;
}

function misclassificationLines(
  result: Evaluation,
  subject: string,
  { misclassification }: Model,
  styles: Styles,
): string[] {
  if (!misclassification) return [];
  const costs = errorCostsTable(misclassification);
  const table = misclassificationTable(subject, misclassification);
  // A matrix of many classes would fill several screens.
  const isShown = (_: unknown, column: number) =>
    misclassification.classes.length <= MOST_LISTED || !table.columns[column].header.startsWith("→");
  const shown = {
    title: `${table.title} (→ is the predicted class)`,
    columns: table.columns.filter(isShown),
    rows: table.rows.map((row) => row.filter(isShown)),
  };
  return [
    ...tableLines(shown, styles),
    ...[say.ratesStatement(misclassification), say.priorsStatement(result, misclassification)].flatMap((text) =>
      text ? wrap(text, "  ") : [],
    ),
    ...(costs && costs.rows.length <= MOST_LISTED ? ["", ...tableLines(costs, styles)] : []),
  ];
}
