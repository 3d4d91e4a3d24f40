import { extname } from "node:path";
import { CutlineError, quote } from "../data/error.js";
import type { Warning } from "../evaluation/result.js";
import { jsonPieces } from "../report/json.js";
import { checkOutputs, writeWhole } from "../sources/write.js";
import { print, tell, useColor, warn } from "./print.js";

export type Content = string | Uint8Array | Iterable<string>;

/** What each extension given to `--out` holds. Heavy renderers are imported only when they are called. */
export type Renderers<Result> = Record<string, (result: Result) => Content | Promise<Content>>;

export interface Outputs<Result> {
  paths: string[];
  renderers: Renderers<Result>;
  json: boolean;
  text(result: Result, color: boolean): Promise<string>;
}

const kindOf = (path: string) => extname(path).toLowerCase();

/** Fails before the work is done, rather than after. */
export async function checkDelivery<Result>({ paths, renderers }: Outputs<Result>, inputs: string[]): Promise<void> {
  const unknown = paths.find((path) => !Object.hasOwn(renderers, kindOf(path)));
  if (unknown !== undefined) {
    throw new CutlineError(
      "bad-option",
      `--out ${quote(unknown)}: end the name with one of ${Object.keys(renderers).join(", ")}.`,
    );
  }
  await checkOutputs(paths, inputs);
}

export async function deliver<Result>(
  result: Result,
  warnings: Warning[],
  outputs: Outputs<Result>,
  signal: AbortSignal,
): Promise<void> {
  for (const path of outputs.paths) await writeWhole(path, await outputs.renderers[kindOf(path)](result), signal);
  await print(outputs.json ? jsonPieces(result) : await outputs.text(result, useColor()));
  await warn(warnings);
  if (outputs.paths.length > 0) await tell("Wrote ", outputs.paths.join(", "));
}
