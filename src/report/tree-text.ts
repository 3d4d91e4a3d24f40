import { leastCostly } from "../tree/choice.js";
import type { Leaf, TreeFit, TreeNode } from "../tree/result.js";
import { count, percent, plural } from "./format.js";
import * as say from "./summary.js";
import { errorCostsTable, quantilesTable, type ReportTable } from "./tables.js";
import { type Styles, stylesOf, tableLines, wrap } from "./terminal.js";
import { joinSections, labelled, type TextOptions } from "./text.js";
import { driversStatement, methodFacts, treeVerdict } from "./tree-summary.js";
import {
  hitShareOf,
  importanceTable,
  rankedLeaves,
  responseTable,
  sizesTable,
  treeErrorsTable,
  treeSummaryTable,
} from "./tree-tables.js";

const MOST = { leavesDrawn: 32, depthDrawn: 15, leavesNamed: 3, predictors: 12, classes: 40, neighbours: 3 };

/** The summary that `cutline tree` prints: the answer first, in lines of at most 100 columns. */
export function treeToText(fit: TreeFit, { color = false }: TextOptions = {}): string {
  const styles = stylesOf(color);
  const { evaluation, leaves } = fit;
  const group = say.leadGroupOf(evaluation);
  const [{ ranking, misclassification }] = group.models;
  const lines = (table: ReportTable | null, most = MOST.classes) => (table ? shortLines(table, most, styles) : []);
  const costs = misclassification && errorCostsTable(misclassification);
  const rates = misclassification && say.ratesStatement(misclassification);
  const hasSplits = leaves.length > 1;
  const cut = say.decisionOf(group.models[0]);
  const drivers = driversStatement(fit);
  return joinSections([
    [
      ...wrap(treeVerdict(fit)).map(styles.answer),
      ...(cut ? wrap(say.advice(evaluation, { name: "the tree" }, cut)).map(styles.answer) : []),
      ...(drivers ? wrap(drivers) : []),
    ],
    factLines(fit),
    treeLines(fit, styles),
    hasSplits ? extremeLeafLines(fit, styles) : [],
    lines(treeSummaryTable(fit)),
    lines(responseTable(fit)),
    [...lines(treeErrorsTable(fit)), ...(rates ? wrap(`On ${group.name}: ${rates}`, "  ") : [])],
    costs && costs.rows.length <= MOST.classes ? lines(costs) : [],
    fit.sequence.length > 1 ? sizeLines(fit, styles) : [],
    hasSplits ? lines(importanceTable(fit), MOST.predictors) : [],
    hasSplits && ranking ? tableLines(quantilesTable(`the tree on ${group.name}`, ranking.quantiles), styles) : [],
    fit.notes.flatMap((note) => labelled("Note", note)),
  ]);
}

function shortLines(table: ReportTable, most: number, styles: Styles): string[] {
  const more = table.rows.length - most;
  if (more <= 1) return tableLines(table, styles);
  return [...tableLines({ ...table, rows: table.rows.slice(0, most) }, styles), moreLine(more)];
}

const moreLine = (more: number) => `  and ${count(more)} more, which --out and --json include.`;

function factLines(fit: TreeFit): string[] {
  const { evaluation } = fit;
  const group = say.leadGroupOf(evaluation);
  const cut = say.decisionOf(group.models[0]);
  const provenance = cut && say.provenance(evaluation, group, cut);
  return [
    ...(cut && cut.weight > 0 ? labelled("Cut", cut.condition.clem, say.tieNote(cut), provenance) : []),
    ...labelled("Money", cut && say.moneyNote(cut)),
    ...labelled("Hit", say.hitStatement(evaluation, evaluation.groups[0]), say.populationStatement(evaluation)),
    ...labelled("Rows", say.rowsStatement(evaluation)),
    ...methodFacts(fit).flatMap(([label, sentence]) => labelled(label, sentence)),
  ];
}

const figuresOf = (fit: TreeFit, { rows, weights }: Leaf | TreeNode) =>
  `${plural(rows, "row")}, ${percent(hitShareOf(fit, weights))} ${fit.model.hit}`;

/** A large tree is drawn as the smaller one of its sequence that fits a screen or two. */
function treeLines(fit: TreeFit, styles: Styles): string[] {
  const { nodes, sequence, chosen } = fit;
  const drawn = Math.min(
    chosen,
    sequence.findLastIndex(({ leaves }) => leaves <= MOST.leavesDrawn),
  );
  const lines: string[] = [];
  function draw(node: TreeNode, branch: string, trunk: string): void {
    const split = node.split && node.split.from <= drawn && node.depth < MOST.depthDrawn ? node.split : null;
    const end = node.leaf !== null ? ` → ${node.class} (leaf ${node.leaf})` : split ? "" : " …";
    const text = `${node.condition || "All"}: ${figuresOf(fit, node)}${end}`;
    const [first, ...rest] = wrap(text, branch);
    lines.push(first, ...rest.map((line) => (trunk + (split ? "│" : "")).padEnd(branch.length) + line.trimStart()));
    if (!split) return;
    draw(nodes[split.left], `${trunk}├─ `, `${trunk}│  `);
    draw(nodes[split.right], `${trunk}└─ `, `${trunk}   `);
  }
  draw(nodes[0], "  ", "  ");
  const isWhole = lines.every((line) => !line.endsWith("…"));
  const title = isWhole ? "The tree" : "The top of the tree (… is split further: see --out tree.html)";
  return [styles.strong(title), ...lines];
}

function extremeLeafLines(fit: TreeFit, styles: Styles): string[] {
  const ranked = rankedLeaves(fit);
  const named = Math.min(MOST.leavesNamed, Math.floor(ranked.length / 2));
  const share = (leaf: Leaf) => hitShareOf(fit, leaf.weights);
  const worst = ranked.toSorted((a, b) => share(a) - share(b));
  const section = (title: string, leaves: Leaf[]) => [
    ...wrap(title).map(styles.strong),
    ...leaves.slice(0, named).flatMap((leaf) => wrap(`${figuresOf(fit, leaf)}: ${leaf.rule}`, `  Leaf ${leaf.id}  `)),
  ];
  return [
    ...section(`Most likely to be ${fit.model.hit}`, ranked),
    ...section(`Least likely to be ${fit.model.hit}`, worst),
  ];
}

/** The chosen size with its neighbours, the least costly one and both ends. */
function sizeLines(fit: TreeFit, styles: Styles): string[] {
  const { sequence, chosen } = fit;
  const landmarks = [0, leastCostly(sequence), sequence.length - 1];
  const sizes = [...sequence.keys()].filter(
    (size) => Math.abs(size - chosen) <= MOST.neighbours || landmarks.includes(size),
  );
  const more = sequence.length - sizes.length;
  return [...tableLines(sizesTable(fit, sizes), styles, sizes.indexOf(chosen)), ...(more > 0 ? [moreLine(more)] : [])];
}
