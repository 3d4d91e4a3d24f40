import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CutlineError, quote } from "../data/error.js";

/** How systems say that there is no room to write. */
export const NO_SPACE = /No space left|not enough space|quota exceeded|File too large/i;

const ELSEWHERE = "set TMPDIR (TEMP on Windows) to a folder on another disk";

/** A new temporary folder that only this user can open. */
export function privateFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "cutline-"));
  } catch (error) {
    throw scratchError(error as Error);
  }
}

export function diskFull(isTemporary: boolean): CutlineError {
  const remedy = isTemporary ? ` in ${quote(tmpdir())}, or ${ELSEWHERE}` : ", or write to another disk";
  return new CutlineError("cannot-write", `The disk is full. Free some space${remedy}.`);
}

/** The refusal for a temporary file that could not be written. */
export function scratchError({ message, code = message }: NodeJS.ErrnoException): CutlineError {
  if (NO_SPACE.test(message)) return diskFull(true);
  return new CutlineError(
    "cannot-write",
    `Temporary files cannot be written in ${quote(tmpdir())} (${code}). Check that folder, or ${ELSEWHERE}.`,
  );
}
