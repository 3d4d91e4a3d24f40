import { resolve } from "node:path";
import type { Command } from "commander";
import { CutlineError, quote } from "../data/error.js";
import { jsonPieces } from "../report/json.js";
import { checkOutputs, writeWhole } from "../sources/write.js";
import type { TreeFit } from "../tree/result.js";
import {
  addFlags,
  CUT_FLAGS,
  commaList,
  JSON_FLAG,
  MEMORY_FLAG,
  MONEY_FLAGS,
  numeric,
  READ_FLAGS,
  ROW_FLAGS,
  RUN_FLAGS,
  TARGET_FLAGS,
} from "./flags.js";
import { checkDelivery, deliver, type Outputs, optionsAndRenderers, outputFlags } from "./outputs.js";
import { tell } from "./print.js";
import { withProgress } from "./progress.js";

const EXAMPLES = `
<x> is a column, a number or an expression.
Priors are equal by default, as in Minitab, but follow the data once error costs are given.

Examples:
  From raw data to a validated, pruned tree and its report:
    cutline tree customers.csv --target churn --out tree.html

  A short tree for a loan desk, where a missed bad loan costs five refused good ones:
    cutline tree loans.csv --target status --hit bad --error-cost bad:good=5 --leaves 8

  Score new rows with it, here or in a database:
    cutline tree customers.csv --target churn --save model.json --out tree.sql
    cutline predict model.json new.csv --out scored.csv`;

export function addTree(program: Command, signal: AbortSignal): void {
  const command = program
    .command("tree")
    .description("fit, prune and validate a classification tree")
    .argument("<files...>", "the rows to learn from; - reads standard input")
    .addHelpText("after", EXAMPLES);
  addFlags(command, "Outcome and predictors:", [
    ...TARGET_FLAGS,
    ["--predictors <list>", "the columns to split on (default: all that no other flag uses)", commaList],
    ["--ignore <list>", "columns to leave out", commaList],
    ["--categorical <list>", "number columns that hold codes; text is always categorical", commaList],
  ]);
  addFlags(command, "Growing:", [
    ["--split <method>", "gini (default), entropy, twoing or class-probability"],
    ["--min-split <n>", "the fewest rows in a node that is split (default: 10)", numeric],
    ["--min-leaf <n>", "the fewest rows in a leaf (default: 3)", numeric],
    ["--max-depth <n>", "the root is at depth 0 (default: 30)", numeric],
    ["--surrogates <n>", "splits that stand in where a value is missing (default: 10)", numeric],
    ["--missing-penalty <k>", "hold back predictors with missing values, 0 to 2 (default: 0)", numeric],
    ["--level-penalty <k>", "hold back predictors with many levels, 0 to 5 (default: 1)", numeric],
  ]);
  addFlags(command, "Validation and size:", [
    ["--folds <n>", "stratified folds (default: 10); 0 validates nothing", numeric],
    ["--fold-column <column>", "take each row's fold from this column"],
    ["--test-share <share>", "hold out a random test set, such as 30%", numeric],
    ["--test-when <condition>", "hold out the rows where this holds"],
    ["--seed <n>", "decides the random folds or test set (default: 1)", numeric],
    ["--se-rule <k>", "choose the smallest tree within k standard errors of the best (default: 1)", numeric],
    ["--leaves <n>", "choose the largest tree with at most n leaves", numeric],
  ]);
  addFlags(command, "Money and errors:", MONEY_FLAGS);
  addFlags(command, "Cuts:", CUT_FLAGS);
  addFlags(command, "Rows:", ROW_FLAGS);
  addFlags(command, "Reading:", READ_FLAGS);
  addFlags(command, "Output:", [
    JSON_FLAG,
    ["--save <model.json>", "write the tree for cutline predict"],
    ...outputFlags("tree"),
  ]);
  addFlags(command, "Running:", [...RUN_FLAGS, MEMORY_FLAG]);

  command.action(async (files: string[], { json, save, out = [], ...flags }) => {
    const { options, renderers } = await optionsAndRenderers("tree", flags, out);
    const outputs: Outputs<TreeFit> = {
      paths: out,
      renderers: { ...renderers, ".sql": async (fit) => (await import("../tree/sql.js")).treeToSql(fit) },
      json,
      text: async (fit, color) => (await import("../report/tree-text.js")).treeToText(fit, { color }),
    };
    const inputs = flags.config ? [...files, flags.config] : files;
    await checkDelivery(outputs, inputs);
    if (save !== undefined) await checkSave(save, out, inputs);
    const { fitTreeFile } = await import("../jobs/tree.js");
    const fit = await withProgress((onProgress) => fitTreeFile(files, { ...options, signal, onProgress }));
    if (save !== undefined) await writeWhole(save, jsonPieces(fit.model), signal);
    await deliver(fit, fit.evaluation.warnings, outputs, signal);
    if (save !== undefined) await tell("Saved the tree as ", save);
  });
}

async function checkSave(save: string, out: string[], inputs: string[]): Promise<void> {
  if (out.some((path) => resolve(path) === resolve(save))) {
    throw new CutlineError("bad-option", `--save and --out both name ${quote(save)}. Give each a file of its own.`);
  }
  await checkOutputs([save], inputs);
}
