import { readFile } from "node:fs/promises";
import { inflateSync } from "node:zlib";
import { CutlineError, counted } from "../../data/error.js";
import type { ReadOptions } from "../relation.js";
import type { Session } from "../session.js";
import { Code, gridOfCells } from "./cells.js";
import { decoderOf } from "./encoding.js";
import type { Grid } from "./grid.js";
import type { Input } from "./input.js";
import { damaged, FILE_LIMITS, megabytes, tooLarge } from "./limits.js";
import { Cursor } from "./spss-bytes.js";
import { rawText, readDictionary, type SpssDictionary, type Variable } from "./spss-dictionary.js";

type Value = number | string | null;

/** In compressed rows, any other byte is a small whole number plus the file's bias. */
const BYTE = { padding: 0, end: 252, verbatim: 253, spaces: 254, missing: 255 };
const SYSTEM_MISSING = -Number.MAX_VALUE;
const ZLIB = 2;
const DATE_FORMATS = new Set([20, 22, 23, 24, 28, 29, 30, 38, 39, 41]);
const CALENDAR_START = Date.UTC(1582, 9, 14);

/** The `sav-reader` package takes padding for the end of the file and drops the rest, so the format is read here. */
export async function openSpss(session: Session, { file, path, size }: Input, options: ReadOptions): Promise<Grid> {
  const checkSize = (bytes: number) => {
    if (bytes <= FILE_LIMITS.spssBytes) return;
    throw tooLarge(file, `holds more than ${megabytes(FILE_LIMITS.spssBytes)}`, "Save it as CSV.");
  };
  checkSize(size);
  const bytes = await readFile(path);
  try {
    const cursor = new Cursor(bytes, bytes[64] !== 0);
    const dictionary = readDictionary(cursor);
    const { variables, compression } = dictionary;
    const data = compression === ZLIB ? inflated(bytes, cursor, checkSize) : bytes.subarray(cursor.position);
    const rows = () => rowsOf(cursor.over(data), dictionary);
    const decoder = await decoderOf(options.encoding ?? dictionary.encoding);
    const decode = (raw: string) =>
      /[\x80-\xff]/.test(raw) ? decoder.write(Buffer.from(raw, "latin1")) + (decoder.end() ?? "") : raw;
    const labelled = labelledVariables(variables, rows());
    function cellOf(value: Value, column: number): unknown {
      if (value === null) return null;
      const { labels, format } = variables[column];
      if (typeof value === "string") return decode(labels.get(value) || value);
      if (labelled.has(column)) return new Code(value, decode(labels.get(value) || String(value)));
      return DATE_FORMATS.has(format) ? new Date(CALENDAR_START + 1000 * value) : value;
    }
    function* cells() {
      for (const row of rows()) yield row.map(cellOf);
    }
    return await gridOfCells(
      session,
      file,
      variables.map(({ name }) => decode(name)),
      cells(),
    );
  } catch (error) {
    session.signal?.throwIfAborted();
    if (error instanceof CutlineError) throw error;
    throw damaged(file, "SPSS file", error instanceof RangeError ? error.message : "");
  }
}

/** The rows of a .zsav file, which lists its zlib blocks at its end. */
function inflated(bytes: Buffer, cursor: Cursor, checkSize: (bytes: number) => void): Buffer {
  cursor.long();
  cursor.position = cursor.long();
  cursor.bytes(20);
  const blocks = [];
  for (let left = cursor.integer(); left > 0; left--) {
    cursor.long();
    blocks.push({ start: cursor.long(), size: cursor.integer(), packed: cursor.integer() });
  }
  checkSize(blocks.reduce((total, { size }) => total + size, 0));
  return Buffer.concat(
    blocks.map(({ start, size, packed }) =>
      inflateSync(bytes.subarray(start, start + packed), { maxOutputLength: size }),
    ),
  );
}

/** Gives the bytes of each 8-byte slot, or the number that compression put in their place; null at the end. */
function slotReader(cursor: Cursor, { compression, bias }: SpssDictionary): () => Buffer | number | null {
  if (compression === 0) return () => (cursor.left > 0 ? cursor.bytes(8) : null);
  const spaces = Buffer.alloc(8, " ");
  let commands: Buffer = spaces;
  let next = 8;
  return () => {
    for (;;) {
      if (next === 8) {
        if (cursor.left === 0) return null;
        [commands, next] = [cursor.bytes(8), 0];
      }
      const command = commands[next++];
      if (command === BYTE.end) return null;
      if (command === BYTE.verbatim) return cursor.bytes(8);
      if (command === BYTE.spaces) return spaces;
      if (command !== BYTE.padding) return command === BYTE.missing ? SYSTEM_MISSING : command - bias;
    }
  };
}

/** Each row's values, with null for system-missing and user-missing ones. */
function* rowsOf(cursor: Cursor, dictionary: SpssDictionary): Generator<Value[]> {
  const { variables, rows } = dictionary;
  const nextSlot = slotReader(cursor, dictionary);
  let first: Buffer | number | null = null;
  const slot = () => {
    const found = first ?? nextSlot();
    first = null;
    if (found === null) throw new RangeError("it ends inside a row");
    return found;
  };
  const slotBytes = () => {
    const found = slot();
    return typeof found === "number" ? Buffer.alloc(8) : found;
  };
  function read({ width, segments, missing, missingRange }: Variable): Value {
    if (width > 0) {
      const parts = segments.map((slots) => Buffer.concat(Array.from({ length: slots }, slotBytes)).subarray(0, 255));
      const text = rawText(Buffer.concat(parts).subarray(0, width));
      return missing.includes(text) ? null : text;
    }
    const found = slot();
    const number = typeof found === "number" ? found : cursor.over(found).double();
    const isInRange = missingRange !== undefined && number >= missingRange[0] && number <= missingRange[1];
    return number === SYSTEM_MISSING || isInRange || missing.includes(number) ? null : number;
  }
  if (variables.length === 0) throw new RangeError("it has no variables");
  let count = 0;
  for (first = nextSlot(); first !== null; first = nextSlot()) {
    yield variables.map(read);
    count++;
  }
  if (rows >= 0 && count !== rows) throw new RangeError(`it has ${counted(count)} rows, and says ${counted(rows)}`);
}

/** A measurement may have a label or two, such as 90 for "90 or older", and is still a number. */
function labelledVariables(variables: Variable[], rows: Iterable<Value[]>): Set<number> {
  const candidates = [...variables.keys()].filter(
    (column) => variables[column].width === 0 && variables[column].labels.size > 0,
  );
  const seen = candidates.map(() => new Set<Value>());
  for (const row of candidates.length > 0 ? rows : []) {
    for (const [i, column] of candidates.entries()) {
      if (row[column] !== null && seen[i].size <= 2 * variables[column].labels.size) seen[i].add(row[column]);
    }
  }
  const labelsIn = (column: number, i: number) =>
    [...seen[i]].filter((value) => variables[column].labels.has(value as number)).length;
  return new Set(candidates.filter((column, i) => 2 * labelsIn(column, i) >= seen[i].size));
}
