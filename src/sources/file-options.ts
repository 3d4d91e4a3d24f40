import * as v from "valibot";
import { CutlineError } from "../data/error.js";
import { type Checked, checkOptions, name, wholeNumber } from "../evaluation/options.js";
import { memoryLimitEntry } from "./memory-limit.js";
import type { RunOptions } from "./session.js";

export const readEntries = {
  encoding: name,
  sheet: v.union([name, wholeNumber(1)], "a sheet's name or number"),
};

const runEntries = {
  threads: wholeNumber(1, 256),
  memoryLimit: memoryLimitEntry,
  signal: v.instance(AbortSignal, "an AbortSignal"),
  onProgress: v.function("a function"),
};

/** Checks a job's options, and sets apart those that say only how it runs and so are no part of its result. */
export function checkJob<Entries extends v.ObjectEntries>(entries: Entries, given: unknown) {
  const { threads, memoryLimit, signal, onProgress, ...options } = checkOptions(
    { ...entries, ...readEntries, ...runEntries },
    given,
  );
  return {
    options: options as Checked<Entries & typeof readEntries>,
    run: { threads, memoryLimit, signal, onProgress } as RunOptions,
  };
}

export function fileList(files: string | string[]): string[] {
  const list = [files].flat();
  if (list.length > 0 && list.every((file) => typeof file === "string")) return list;
  throw new CutlineError("bad-option", "Name the file to read, or give a list of files.");
}
