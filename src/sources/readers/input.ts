import { closeSync, createReadStream, createWriteStream, openSync, readSync, statSync } from "node:fs";
import { CutlineError, quote } from "../../data/error.js";
import type { Session } from "../session.js";
import { cannotWrite } from "../write.js";
import { damaged, FILE_LIMITS, megabytes, tooLarge } from "./limits.js";

/** Bytes on disk that can be read any number of times. */
export interface Input {
  /** As the user named it. */
  file: string;
  /** Where its bytes are. */
  path: string;
  size: number;
  head: Buffer;
}

const HEAD_BYTES = 64 * 1024;

/** Standard input and other pipes can be read only once, so they are copied. */
export async function openInput(session: Session, file: string): Promise<Input> {
  if (file === "-") {
    if (!process.stdin.isTTY) return scratchInput(session, "standard input", process.stdin);
    throw new CutlineError("bad-file", 'Nothing is piped into cutline. Pipe the rows in, or name a file for "-".');
  }
  try {
    const stats = statSync(file);
    if (stats.isFile()) return inputAt(file, file);
    if (stats.isFIFO() || stats.isSocket()) return await scratchInput(session, file, createReadStream(file));
  } catch (error) {
    const { code, message, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const problem = code === "ENOENT" ? "does not exist. Check its name and folder." : `cannot be read: ${message}`;
    throw new CutlineError("bad-file", `${quote(file)} ${problem}`);
  }
  throw new CutlineError("bad-file", `${quote(file)} is a folder or a device. Name files, or a pattern such as *.csv.`);
}

const inputAt = (file: string, path: string): Input => ({
  file,
  path,
  size: statSync(path).size,
  head: bytesAt(path, 0, HEAD_BYTES),
});

export function bytesAt(path: string, position: number, most: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(most);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, most, position));
  } finally {
    closeSync(descriptor);
  }
}

type Content = AsyncIterable<Buffer | string> | Iterable<string>;

/** Keeps another form of `file` for as long as the job lasts. */
export async function scratchInput(session: Session, file: string, content: Content): Promise<Input> {
  const { pipeline } = await import("node:stream/promises");
  try {
    const path = session.scratchPath(".input");
    await pipeline(content, createWriteStream(path), { signal: session.signal });
    return inputAt(file, path);
  } catch (error) {
    session.signal?.throwIfAborted();
    const { syscall = "read" } = error as NodeJS.ErrnoException;
    throw syscall === "read" ? error : cannotWrite(`A temporary copy of ${file}`, error as Error);
  }
}

/** DuckDB can read gzip too, but it would unpack the file for every pass, and without a limit. */
export async function gunzipped(session: Session, { file, path, size }: Input): Promise<Input> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  const limit = Math.max(FILE_LIMITS.gzipBytes, FILE_LIMITS.gzipRatio * size);
  async function* unpacked() {
    let bytes = 0;
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    for await (const chunk of pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 20 }), () => {})) {
      bytes += chunk.length;
      if (bytes > limit) throw tooLarge(file, `unpacks to more than ${megabytes(limit)}`, "Unpack it first.");
      yield chunk;
    }
  }
  return scratchInput(session, file, unpacked()).catch((error) => {
    throw String(error.code).startsWith("Z_") ? damaged(file, "gzip file", error.message) : error;
  });
}
