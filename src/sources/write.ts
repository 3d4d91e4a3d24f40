import { access, constants, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { CutlineError, quote } from "../data/error.js";
import { expandPatterns } from "./readers/patterns.js";
import { NO_SPACE } from "./scratch.js";

export const kindOf = (path: string): string => extname(path).toLowerCase();

/** `writers` has an entry for each extension that can be written. */
export function checkKinds(outputs: string[], writers: object): void {
  const unknown = outputs.find((path) => !Object.hasOwn(writers, kindOf(path)));
  if (unknown === undefined) return;
  const kinds = Object.keys(writers).join(", ");
  throw new CutlineError("bad-option", `--out ${quote(unknown)}: end the name with one of ${kinds}.`);
}

/** Refuses, before any work is done, outputs that could not be written or would replace an input. */
export async function checkOutputs(outputs: string[], inputs: string[]): Promise<void> {
  const identify = (path: string) => stat(path, { bigint: true }).catch(() => null);
  const read = await Promise.all(expandPatterns(inputs).map(identify));
  for (const path of outputs) {
    const existing = await identify(path);
    if (existing && read.some((input) => input?.ino === existing.ino && input.dev === existing.dev)) {
      throw new CutlineError(
        "cannot-write",
        `${quote(path)} is an input, and would be overwritten. Choose another name.`,
      );
    }
    if (existing && !existing.isFile()) throw cannotWrite(path, { code: "EISDIR" });
    await access(existing ? path : dirname(resolve(path)), constants.W_OK).catch((error) => {
      throw cannotWrite(path, error);
    });
  }
}

/** Lets `write` fill a file beside `path`, which takes its place only once it is whole. */
export async function replaceFile<Result>(path: string, write: (partial: string) => Promise<Result>): Promise<Result> {
  // Renaming over a link would replace the link rather than the file behind it.
  const target = await realpath(path).catch(() => resolve(path));
  const partial = join(dirname(target), `.${basename(target).slice(0, 100)}.${crypto.randomUUID().slice(0, 8)}.part`);
  try {
    const mode = (await stat(target).catch(() => null))?.mode;
    await writeFile(partial, "", { flag: "wx", mode });
    const result = await write(partial);
    await rename(partial, target);
    return result;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Error && "syscall" in error ? cannotWrite(path, error as NodeJS.ErrnoException) : error;
  }
}

export const writeWhole = (
  path: string,
  content: string | Uint8Array | Iterable<string>,
  signal?: AbortSignal,
): Promise<void> => replaceFile(path, (partial) => writeFile(partial, content, { signal }));

const NOT_ALLOWED = "it is read-only or open in another program. Close it, or choose another place.";
const WRITE_PROBLEMS: Record<string, string> = {
  ENOENT: "its folder does not exist. Create the folder, or choose another.",
  ENOTDIR: "its folder does not exist. Create the folder, or choose another.",
  EISDIR: "it is a folder or a device. Name a file.",
  EROFS: "the disk is read-only. Choose another place.",
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: NOT_ALLOWED,
};

export function cannotWrite(
  path: string,
  { code = "", message = "" }: { code?: string; message?: string },
): CutlineError {
  const problem = NO_SPACE.test(message)
    ? "the disk is full. Free some space, or choose another disk."
    : WRITE_PROBLEMS[code];
  return new CutlineError("cannot-write", `${quote(path)} cannot be written: ${problem ?? message}`);
}
