import { isAscii, isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { CutlineError, quote } from "../../data/error.js";
import type { Session } from "../session.js";
import { type Input, scratchInput } from "./input.js";

/** An input that is known to be UTF-8. */
export interface Text extends Input {
  /** Whether it holds something like `1_2` or `+-1`, which DuckDB would take for a number. */
  hasFalseNumbers: boolean;
}

const CHUNK_BYTES = 2 ** 20;
const SAMPLE_BYTES = 64 * 1024;

/** What chardet may choose from. Among all that it knows, a few accents in a table often pass for something else. */
const DETECTED: Record<string, string> = {
  "ISO-8859-1": "windows-1252",
  "windows-1252": "windows-1252",
  Shift_JIS: "Shift_JIS",
};

export async function asText(session: Session, input: Input, given: string | undefined): Promise<Text> {
  const declared = given ?? wideEncoding(input.head);
  const saysUtf8 = declared === undefined ? hasMark(input) : /^utf-?8$/i.test(declared);
  if (declared !== undefined && !saysUtf8) return transcoded(session, input, declared);
  const { invalid, hasFalseNumbers } = await inspect(session, input);
  if (!invalid) return { ...input, hasFalseNumbers };
  const words = invalid.toString("latin1").match(/[^\0-?]+/g) ?? [];
  const accented = words.map((word) => Buffer.from(word, "latin1")).filter((word) => !isAscii(word));
  const foreign = accented.filter((word) => !isUtf8(word));
  if (saysUtf8 || 2 * foreign.length <= accented.length) {
    throw new CutlineError(
      "bad-file",
      `${quote(input.file)} is not UTF-8 throughout: see ${quote(String(foreign[0]))}. ` +
        "Save it again in one encoding, or name the right one with --encoding.",
    );
  }
  const { analyse } = await import("chardet");
  const sample = Buffer.concat(foreign.flatMap((word) => [word, Buffer.from(" ")])).subarray(0, SAMPLE_BYTES);
  const best = analyse(sample).find(({ name }) => name in DETECTED);
  return transcoded(session, input, DETECTED[best?.name ?? "windows-1252"]);
}

export const hasMark = ({ head }: Input): boolean => head.toString("hex", 0, 3) === "efbbbf";

/** UTF-16 and UTF-32 show in their mark or, without one, in the zero bytes of their first letters. */
function wideEncoding(head: Buffer): string | undefined {
  const start = head.toString("latin1", 0, 4);
  if (start === "\xff\xfe\0\0" || start === "\0\0\xfe\xff") return "utf-32";
  if (/^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(start)) return "utf-16";
  return undefined;
}

/** Goes through the bytes at the speed of memory, stopping at the first chunk that is not UTF-8. */
async function inspect({ signal }: Session, { path, size, head }: Input) {
  if (head.length === size) return { invalid: isUtf8(head) ? null : head, hasFalseNumbers: holdsFalseNumber(head) };
  const handle = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let hasFalseNumbers = false;
  try {
    for (let position = 0, isLast = false; !isLast; ) {
      signal?.throwIfAborted();
      const { bytesRead } = await handle.read(buffer, 0, CHUNK_BYTES, position);
      isLast = bytesRead < CHUNK_BYTES;
      const chunk = buffer.subarray(0, isLast ? bytesRead : wholeLines(buffer));
      if (!isUtf8(chunk)) return { invalid: chunk, hasFalseNumbers };
      hasFalseNumbers ||= holdsFalseNumber(chunk);
      position += chunk.length;
    }
    return { invalid: null, hasFalseNumbers };
  } finally {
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

export async function decoderOf(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new CutlineError(
    "bad-option",
    `--encoding: ${quote(encoding)} is not known. Try utf-8, utf-16, windows-1252, windows-1250 or shift_jis.`,
  );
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
  return { ...input, hasFalseNumbers: (await inspect(session, input)).hasFalseNumbers };
}
