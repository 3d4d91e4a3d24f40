import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { type FileReadResult, open } from "node:fs/promises";
import { CutlineError, quote } from "../../data/error.js";
import type { Session } from "../session.js";
import { decoderOf, encodingOf, foreignWords, hasMark, wideEncoding } from "./encoding.js";
import { type Input, scratchInput } from "./input.js";

/** What a text holds that DuckDB would misread without failing. */
interface Traps {
  /** Something like `1_2` or `+-1`, which it takes for a number. */
  hasFalseNumbers: boolean;
  /** Two spaces before a quote, which it then takes for part of the value. */
  hasPaddedQuotes: boolean;
}

/** An input that is known to be UTF-8. */
export type Text = Input & Traps;

const CHUNK_BYTES = 2 ** 20;

export async function asText(session: Session, input: Input, given: string | undefined): Promise<Text> {
  const declared = given ?? wideEncoding(input.head);
  const saysUtf8 = declared === undefined ? hasMark(input.head) : /^utf-?8$/i.test(declared);
  if (declared !== undefined && !saysUtf8) return transcoded(session, input, declared);
  const { invalid, traps } = await inspect(session, input);
  if (!invalid) return { ...input, ...traps };
  const { words, areMost } = foreignWords(invalid);
  if (saysUtf8 || !areMost) {
    throw new CutlineError(
      "bad-file",
      `${quote(input.file)} is not UTF-8 throughout: see ${quote(words[0])}. ` +
        "Save it again in one encoding, or name the right one with --encoding.",
    );
  }
  return transcoded(session, input, await encodingOf(words));
}

/** Goes through the bytes at the speed of memory, stopping at the first chunk that is not UTF-8. */
async function inspect({ signal }: Session, { path, size, head }: Input) {
  const traps: Traps = { hasFalseNumbers: false, hasPaddedQuotes: false };
  const isSound = (chunk: Buffer) => {
    traps.hasFalseNumbers ||= holdsFalseNumber(chunk);
    traps.hasPaddedQuotes ||= chunk.includes('"') && chunk.includes('  "');
    return isUtf8(chunk);
  };
  if (head.length === size) return { invalid: isSound(head) ? null : head, traps };
  const handle = await open(path);
  const buffers = [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)];
  const readAt = (position: number) => handle.read(buffers.reverse()[0], 0, CHUNK_BYTES, position);
  let next: Promise<FileReadResult<Buffer>> | null = readAt(0);
  try {
    for (let position = 0; next; ) {
      const { bytesRead, buffer }: FileReadResult<Buffer> = await next;
      const chunk: Buffer = buffer.subarray(0, bytesRead < CHUNK_BYTES ? bytesRead : wholeLines(buffer));
      position += chunk.length;
      // The next chunk is read while this one is looked at.
      next = bytesRead < CHUNK_BYTES ? null : readAt(position);
      signal?.throwIfAborted();
      if (!isSound(chunk)) return { invalid: chunk, traps };
    }
    return { invalid: null, traps };
  } finally {
    await next?.catch(() => {});
    await handle.close();
  }
}

/** Where to end a chunk so that no line, or at least no character, is cut. */
function wholeLines(buffer: Buffer): number {
  const afterLine = buffer.lastIndexOf("\n") + 1;
  return (
    afterLine ||
    Math.max(
      buffer.findLastIndex((byte) => (byte & 0xc0) !== 0x80),
      1,
    )
  );
}

function holdsFalseNumber(bytes: Buffer): boolean {
  if (!bytes.includes("_") && !bytes.includes("+")) return false;
  const text = bytes.toString("latin1");
  return /_(?<=(?:^|[\s,;|"])[-+.\deE]*\d_)\d/.test(text) || text.includes("+-");
}

async function transcoded(session: Session, { file, path }: Input, encoding: string): Promise<Text> {
  const decoder = await decoderOf(encoding);
  const checked = (text = "") => {
    if (!text.includes("\ufffd") || encoding.startsWith("utf")) return text;
    throw new CutlineError("bad-file", `${quote(file)} is not ${encoding} text. Name its encoding with --encoding.`);
  };
  async function* decoded() {
    for await (const chunk of createReadStream(path)) yield checked(decoder.write(chunk));
    yield checked(decoder.end());
  }
  const input = await scratchInput(session, file, decoded());
  return { ...input, ...(await inspect(session, input)).traps };
}
