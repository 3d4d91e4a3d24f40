import type { Command } from "commander";
import { checkOutputs } from "../sources/write.js";
import { optionsFrom, readJson } from "./config.js";
import { addFlags, MEMORY_FLAG, numeric, READ_FLAGS, RUN_FLAGS } from "./flags.js";
import { withProgress } from "./progress.js";
import { destinationsOf, ROW_OUTPUT_FLAGS, summarise } from "./rows.js";

const EXAMPLES = `
Examples:
  The customers to call, by the best model and the cut of an evaluation:
    cutline evaluate scored.csv --target churn --score logistic --revenue value --cost 60 \\
      --out result.json
    cutline select new.csv --from result.json --out list.xlsx

  The best fifth by expected revenue:
    cutline select new.csv --score "logistic * value" --top 20% --out list.csv`;

export function addSelect(program: Command, signal: AbortSignal): void {
  const command = program
    .command("select")
    .description("list the rows that a cut selects, best first")
    .argument("<files...>", "the rows to choose from, which need no outcome; - reads standard input")
    .addHelpText("after", EXAMPLES);
  addFlags(command, "A saved cut:", [
    ["--from <result.json>", "take the score and the cut from a result of evaluate"],
    ["--model <name>", "its model (default: the best)"],
    ["--group <name>", "its group (default: the held-out one, else the first)"],
  ]);
  addFlags(command, "Or your own:", [
    ["--score <x>", "a column or an expression; higher comes first"],
    ["--threshold <n>", "select the rows that score this or more", numeric],
    ["--top <n|percent>", "select this many rows, or a share such as 20%"],
  ]);
  addFlags(command, "Rows:", [
    ["--where <condition>", "consider only the rows where this holds"],
    ["--seed <n>", "decides the draw when only part of a tie is selected (default: 1)", numeric],
  ]);
  addFlags(command, "Reading:", READ_FLAGS);
  addFlags(command, "Output:", ROW_OUTPUT_FLAGS);
  addFlags(command, "Running:", [...RUN_FLAGS, MEMORY_FLAG]);

  command.action(async (files: string[], { json, out, ...flags }) => {
    const destinations = destinationsOf({ out, json });
    const options = await optionsFrom(flags);
    await checkOutputs(
      out ?? [],
      [flags.config, options.from].filter((path) => typeof path === "string"),
    );
    const from = typeof options.from === "string" ? await readJson(options.from, "result") : options.from;
    const [{ selectFile }, { selectionSentences }] = await Promise.all([
      import("../jobs/select.js"),
      import("../report/rows.js"),
    ]);
    const selection = await withProgress((onProgress) =>
      selectFile(files, { ...options, from: from as object, out: destinations, signal, onProgress }),
    );
    await summarise(selection, selectionSentences(selection), { out, json });
  });
}
