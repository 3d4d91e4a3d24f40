import { createRequire } from "node:module";
import type * as Bindings from "@duckdb/node-bindings";

// Importing would first scan the module for its exports, which takes longer than loading it.
export const duckdb: typeof Bindings = createRequire(import.meta.url)("@duckdb/node-bindings");

/** One batch of a query's rows. */
export interface Chunk {
  rows: number;
  vector(column: number): Bindings.Vector;
}

const VALUES_PER_COLLECTION = 400_000;

/**
 * Is told how many values each used chunk had. The bindings free a chunk only when V8 collects its handle, which left
 * alone takes 100 MB of chunks. Collecting sooner lets the next ones reuse memory that is still in cache.
 */
export function chunkCollector(): (values: number) => void {
  let uncollected = 0;
  return (values) => {
    uncollected += values;
    if (uncollected < VALUES_PER_COLLECTION) return;
    uncollected = 0;
    collectGarbage ??= globalThis.gc ?? exposedCollector();
    collectGarbage({ type: "minor" });
  };
}

let collectGarbage: NodeJS.GCFunction | undefined;

function exposedCollector(): NodeJS.GCFunction {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  const { runInNewContext } = process.getBuiltinModule("node:vm");
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  setFlagsFromString("--no-expose-gc");
  return collect;
}

/** DuckDB's strings are four words each: the length, then the text itself if it fits, else its start and a pointer. */
export const STRING_WORDS = 4;
export const INLINE_BYTES = 12;

export function stringsOf(chunk: Chunk, column: number): Int32Array {
  const bytes = duckdb.vector_get_data(chunk.vector(column), 4 * STRING_WORDS * chunk.rows);
  return new Int32Array(bytes.buffer, bytes.byteOffset, STRING_WORDS * chunk.rows);
}

export function textAt(strings: Int32Array, row: number): string {
  const length = strings[STRING_WORDS * row];
  const offset = strings.byteOffset + 4 * STRING_WORDS * row;
  if (length <= INLINE_BYTES) return Buffer.from(strings.buffer, offset + 4, length).toString();
  const bytes = duckdb.get_data_from_pointer(strings.buffer as ArrayBuffer, offset + 8, length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, length).toString();
}

/** Calls `use` with each row that is NULL. There are usually none, so 32 rows are passed over at a time. */
export function forEachNull(chunk: Chunk, column: number, use: (row: number) => void): void {
  const bytes = duckdb.vector_get_validity(chunk.vector(column), 8 * Math.ceil(chunk.rows / 64));
  if (!bytes) return;
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  for (let word = 0; word < words.length; word++) {
    for (let nulls = ~words[word]; nulls !== 0; nulls &= nulls - 1) {
      const row = 32 * word + 31 - Math.clz32(nulls & -nulls);
      if (row < chunk.rows) use(row);
    }
  }
}

/** A DOUBLE column, with NaN for NULL. */
export function numbersOf(chunk: Chunk, column: number): Float64Array {
  const bytes = duckdb.vector_get_data(chunk.vector(column), 8 * chunk.rows);
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, chunk.rows);
  forEachNull(chunk, column, (row) => {
    numbers[row] = Number.NaN;
  });
  return numbers;
}
