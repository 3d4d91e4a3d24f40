import type { Command } from "commander";
import { quote } from "../data/error.js";
import { checkOutputs } from "../sources/write.js";
import { optionsFrom, readJson } from "./config.js";
import { addFlags, MEMORY_FLAG, READ_FLAGS, RUN_FLAGS } from "./flags.js";
import { withProgress } from "./progress.js";
import { destinationsOf, ROW_OUTPUT_FLAGS, summarise } from "./rows.js";

const EXAMPLES = `
It writes the input's columns, then predicted, probability(CLASS) for each class, and leaf.

Example:
    cutline tree customers.csv --target churn --save tree.json
    cutline predict tree.json new.csv --out scored.csv`;

export function addPredict(program: Command, signal: AbortSignal): void {
  const command = program
    .command("predict")
    .description("score rows with a saved tree")
    .argument("<model>", "a tree saved by cutline tree --save")
    .argument("<files...>", "the rows to score; - reads standard input")
    .addHelpText("after", EXAMPLES);
  addFlags(command, "Reading:", READ_FLAGS);
  addFlags(command, "Output:", ROW_OUTPUT_FLAGS);
  addFlags(command, "Running:", [...RUN_FLAGS, MEMORY_FLAG]);

  command.action(async (path: string, files: string[], { json, out, ...flags }) => {
    const destinations = destinationsOf({ out, json });
    const options = await optionsFrom(flags);
    await checkOutputs(out ?? [], flags.config ? [path, flags.config] : [path]);
    const [{ checkModel }, { predictFile }, { predictionSentences }] = await Promise.all([
      import("../tree/model.js"),
      import("../jobs/predict.js"),
      import("../report/rows.js"),
    ]);
    const model = checkModel(await readJson(path, "model", "bad-model"), `The model ${quote(path)}`);
    const predicted = await withProgress((onProgress) =>
      predictFile(model, files, { ...options, out: destinations, signal, onProgress }),
    );
    await summarise(predicted, predictionSentences(predicted), { out, json });
  });
}
