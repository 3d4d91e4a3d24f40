import { CutlineError } from "../data/error.js";
import type { Warning } from "../evaluation/result.js";
import { CHARTS, checkFileOptions, TABLES } from "../report/files/options.js";
import { type Renderers, reportRenderers } from "../report/files/renderers.js";
import { jsonPieces } from "../report/json.js";
import type { Result as Reportable, Verb } from "../report/result.js";
import { checkKinds, checkOutputs, kindOf, writeWhole } from "../sources/write.js";
import { optionsFrom } from "./config.js";
import { type Flag, repeated } from "./flags.js";
import { print, tell, useColor, warn } from "./print.js";

export interface Outputs<Result> {
  paths: string[];
  renderers: Renderers<Result>;
  json: boolean;
  text(result: Result, color: boolean): Promise<string>;
}

export const outputFlags = (verb: Verb): Flag[] => [
  [
    "--out <path>",
    `write a report or other file: .html, .svg, .png, .xlsx, .csv, .md${verb === "tree" ? ", .sql" : ""} or .json; repeatable`,
    repeated,
  ],
  [
    "--chart <name>",
    `what an .svg or .png holds: ${CHARTS[verb].join(", ")} (default: ${verb === "tree" ? "tree" : "all, the first six"})`,
  ],
  ["--no-cumulative", "draw each quantile's own figures in an .svg or .png"],
  ["--table <name>", `what a .csv holds: ${TABLES[verb].join(", ")} (default: the first that applies)`],
];

/** The flags that say what a file holds, with the kinds of file that they apply to. */
const CONTENT_FLAGS = [
  ["chart", "--chart", [".svg", ".png"]],
  ["cumulative", "--no-cumulative", [".svg", ".png"]],
  ["table", "--table", [".csv"]],
] as const;

/** The library's options, from `--config` and the flags, and the renderers that the rest of them set up. */
export async function optionsAndRenderers(
  verb: Verb,
  { cumulative, ...others }: Record<string, unknown>,
  paths: string[],
): Promise<{ options: Record<string, unknown>; renderers: Renderers<Reportable> }> {
  // Commander makes a flag true when its --no- form is absent, which must not override an options file.
  const flags: Record<string, unknown> = { ...others, cumulative: cumulative ? undefined : cumulative };
  const { chart, table, cumulative: isCumulative, ...options } = await optionsFrom(flags);
  const contents = checkFileOptions(verb, { chart, table, cumulative: isCumulative }, options);
  for (const [option, flag, kinds] of CONTENT_FLAGS) {
    if (flags[option] === undefined || kinds.some((kind) => paths.map(kindOf).includes(kind))) continue;
    throw new CutlineError(
      "bad-option",
      `${flag} says what a ${kinds.join(" or ")} file holds. Name one, as in --out result${kinds[0]}.`,
    );
  }
  return { options, renderers: reportRenderers(contents) };
}

/** Fails before the work is done, rather than after. */
export async function checkDelivery<Result>({ paths, renderers }: Outputs<Result>, inputs: string[]): Promise<void> {
  checkKinds(paths, renderers);
  await checkOutputs(paths, inputs);
}

export async function deliver<Result>(
  result: Result,
  warnings: Warning[],
  outputs: Outputs<Result>,
  signal: AbortSignal,
): Promise<void> {
  // All are rendered first, so that a refusal leaves no file of this run beside one of the last.
  const contents = await Promise.all(outputs.paths.map((path) => outputs.renderers[kindOf(path)](result)));
  for (const [index, path] of outputs.paths.entries()) await writeWhole(path, contents[index], signal);
  await print(outputs.json ? jsonPieces(result) : await outputs.text(result, useColor()));
  await warn(warnings);
  if (outputs.paths.length > 0) await tell("Wrote ", outputs.paths.join(", "));
}
