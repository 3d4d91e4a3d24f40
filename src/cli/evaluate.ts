import type { Command } from "commander";
import { CutlineError } from "../data/error.js";
import type { Evaluation } from "../evaluation/result.js";
import {
  addFlags,
  CUT_FLAGS,
  JSON_FLAG,
  MEMORY_FLAG,
  MONEY_FLAGS,
  READ_FLAGS,
  ROW_FLAGS,
  RUN_FLAGS,
  repeated,
  TARGET_FLAGS,
} from "./flags.js";
import { type ModelFlag, modelsFrom } from "./models.js";
import { checkDelivery, deliver, type Outputs, optionsAndRenderers, outputFlags } from "./outputs.js";
import { withProgress } from "./progress.js";

const EXAMPLES = `
<x> is a column, a number or an expression.

Examples:
  Which model is best, where to cut, and what that earns:
    cutline evaluate scored.csv --target churn --score logistic --score boosting \\
      --revenue value --cost 60 --by Partition

  A weighted misclassification table, where a missed "yes" costs five false alarms:
    cutline evaluate scored.csv --target bought --predicted guess --weight n --error-cost yes:no=5

  An export from SPSS Modeler, SAS, KNIME and others needs no flags:
    cutline evaluate export.csv --out report.html`;

export function addEvaluate(program: Command, signal: AbortSignal): void {
  const command = program
    .command("evaluate")
    .description("compare scored models: which is best, where to cut, and what that earns")
    .argument("<files...>", "the scored rows; - reads standard input")
    .addHelpText("after", EXAMPLES);
  const modelFlags: ModelFlag[] = [];
  const collect = (role: ModelFlag["role"]) => (column: string) => modelFlags.push({ role, column });
  addFlags(command, "Outcome:", [
    ...TARGET_FLAGS,
    ["--hit-when <condition>", "what counts as a hit, in place of --hit"],
    ["--target-type <type>", "flag, nominal or continuous (default: inferred)"],
    ["--each-class", "judge each class against the rest"],
  ]);
  addFlags(command, "Models (all repeatable):", [
    ["--score <x>", "a model; higher means more likely a hit", collect("score")],
    ["--predicted <column>", "a model's predicted class", collect("predicted")],
    ["--confidence <column>", "its confidence in that class", collect("confidence")],
    ["--rule <condition>", "a business rule, shown as one more model", repeated],
  ]);
  addFlags(command, "Money and errors:", MONEY_FLAGS);
  addFlags(command, "Cuts:", [
    ...CUT_FLAGS,
    ["--cutoff-from <group>", "choose the cut on this group and apply it to all"],
  ]);
  addFlags(command, "Rows and groups:", [
    ...ROW_FLAGS,
    ["--by <column>", "split by partition, segment or period (default: Partition)"],
    ["--no-by", "do not split, even by a column named Partition"],
    ["--compare", "test whether the models really differ"],
    ["--reference <group>", "the group that stability is measured against (default: the first)"],
  ]);
  addFlags(command, "Reading:", READ_FLAGS);
  addFlags(command, "Output:", [JSON_FLAG, ...outputFlags("evaluate")]);
  addFlags(command, "Running:", [
    ...RUN_FLAGS,
    MEMORY_FLAG,
    ["--trino <url>", "read catalog.schema.table from this Trino cluster, in place of a file"],
  ]);

  command.action(async (files: string[], { score, predicted, confidence, json, out = [], ...flags }) => {
    const models = modelFlags.length > 0 ? modelsFrom(modelFlags) : undefined;
    const { options, renderers } = await optionsAndRenderers("evaluate", { ...flags, models }, out);
    const outputs: Outputs<Evaluation> = {
      paths: out,
      renderers,
      json,
      text: async (result, color) => (await import("../report/text.js")).evaluationToText(result, { color }),
    };
    await checkDelivery(outputs, flags.config ? [...files, flags.config] : files);
    const { evaluateFile } = await import("../jobs/evaluate.js");
    const result = await withProgress((onProgress) => evaluateFile(files, { ...options, signal, onProgress })).catch(
      (error) => withFilesNamed(error, files),
    );
    await deliver(result, result.warnings, outputs, signal);
  });
}

/** A refusal may suggest a command, which can be pasted once it names the user's own files. */
async function withFilesNamed(error: unknown, files: string[]): Promise<never> {
  if (error instanceof CutlineError) {
    const named = files.map((await import("../report/command.js")).shellWord).join(" ");
    error.message = error.message.replace(/(?<=\n {2}cutline \w+ )FILE/g, () => named);
  }
  throw error;
}
