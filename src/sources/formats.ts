import { open } from "node:fs/promises";
import { CutlineError, quote } from "../data/error.js";
import { openCsv } from "./csv.js";
import { openParquet } from "./parquet.js";
import type { ReadOptions, Relation } from "./relation.js";
import type { Session } from "./session.js";

/** A file, with its first bytes. */
export interface Input {
  /** As the user named it. */
  file: string;
  /** Where its bytes are. */
  path: string;
  size: number;
  head: Buffer;
}

const HEAD_BYTES = 64 * 1024;

export async function openRelation(
  session: Session,
  file: string,
  options: ReadOptions,
  wanted: string[],
): Promise<Relation> {
  const input = await inputOf(file);
  if (input.size === 0) throw new CutlineError("no-rows", `${quote(file)} is empty. Check that it was saved whole.`);
  if (input.head.toString("latin1", 0, 4) === "PAR1") return openParquet(session, input, options);
  return openCsv(session, input, options, wanted);
}

async function inputOf(file: string): Promise<Input> {
  try {
    const handle = await open(file);
    try {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES));
      return { file, path: file, size: (await handle.stat()).size, head: buffer.subarray(0, bytesRead) };
    } finally {
      await handle.close();
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const problem = code === "ENOENT" ? "does not exist. Check its name and folder." : `cannot be read: ${message}`;
    throw new CutlineError("bad-file", `${quote(file)} ${problem}`);
  }
}
