import { CutlineError } from "../data/error.js";
import type { Warning } from "../evaluation/result.js";
import { jsonPieces } from "../report/json.js";
import type { Destination } from "../sources/write-rows.js";
import { type Flag, repeated } from "./flags.js";
import { print, tell, warn } from "./print.js";

/** For the commands that write rows rather than a report. */
export const ROW_OUTPUT_FLAGS: Flag[] = [
  ["--out <path>", "write a .csv, .parquet or .xlsx file; repeatable (default: CSV on standard output)", repeated],
  ["--json", "with --out, print the summary as JSON"],
];

export interface RowOutputs {
  out?: string[];
  json?: boolean;
}

export function destinationsOf({ out, json }: RowOutputs): Destination[] {
  if (json && !out)
    throw new CutlineError("bad-option", "--json prints a summary, so the rows need a file. Name one with --out.");
  return out ?? [process.stdout];
}

/** The summary goes to standard error when the rows have taken standard output. */
export async function summarise(
  summary: { warnings: Warning[] },
  sentences: string[],
  { out, json }: RowOutputs,
): Promise<void> {
  const { wrap } = await import("../report/terminal.js");
  const text = `${sentences.flatMap((sentence) => wrap(sentence)).join("\n")}\n`;
  if (out) await print(json ? jsonPieces(summary) : text);
  else process.stderr.write(text);
  await warn(summary.warnings);
  if (out) await tell("Wrote ", out.join(", "));
}
