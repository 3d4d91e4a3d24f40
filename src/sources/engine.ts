import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type * as Bindings from "@duckdb/node-bindings";
import { CutlineError } from "../data/error.js";
import { sqlText } from "../data/formulas.js";
import { formatSize } from "./memory-limit.js";
import { diskFull, NO_SPACE } from "./scratch.js";

// Importing would first scan the module for its exports, which takes longer than loading it.
export const duckdb: typeof Bindings = createRequire(import.meta.url)("@duckdb/node-bindings");

/** One batch of a query's rows. Its vectors are valid only until the next one is fetched. */
export interface Chunk {
  rows: number;
  vector(column: number): Bindings.Vector;
}

/** A query that DuckDB refused or could not finish. Readers turn these into messages for users. */
export class EngineError extends Error {}

/** The engine's share of a memory limit. The rest is for what it does not count, such as chunks on their way to us. */
const ENGINE_SHARE = 0.6;
/** With less than this it could not read and sort one file, so it gets this much under any limit. */
const LEAST_SHARE = 128e6;
/** Each of the engine's threads holds buffers that cannot be spilled. */
const BYTES_PER_THREAD = 64e6;

/** An embedded DuckDB that downloads nothing and writes nowhere unless it is told where. */
export class Engine {
  private readonly database: Bindings.Database;
  private readonly connection: Bindings.Connection;
  private readonly signal: AbortSignal | undefined;
  private memoryLimit: number | null = null;
  private readonly interrupt = () => duckdb.interrupt(this.connection);

  private constructor(database: Bindings.Database, connection: Bindings.Connection, signal: AbortSignal | undefined) {
    this.database = database;
    this.connection = connection;
    this.signal = signal;
    signal?.addEventListener("abort", this.interrupt);
  }

  static async open(threads: number, signal?: AbortSignal): Promise<Engine> {
    const config = duckdb.create_config();
    const settings = {
      threads,
      autoinstall_known_extensions: false,
      autoload_known_extensions: false,
      temp_directory: "",
      // This one turns a long IN list into a join, which does not keep the rows in order.
      disabled_optimizers: "in_clause",
    };
    for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, String(value));
    const database = await duckdb.open(":memory:", config);
    const engine = new Engine(database, await duckdb.connect(database), signal);
    // With less room than this between DuckDB and us, its threads take turns instead of reading together.
    await engine.run("SET streaming_buffer_size = '64MB'");
    return engine;
  }

  /** Keeps later queries within `bytes`, by spilling to a folder that is made when first needed. */
  async limitMemory(bytes: number, spillFolder: string): Promise<void> {
    const share = Math.floor(Math.max(ENGINE_SHARE * bytes, LEAST_SHARE));
    await this.run(`
      SET temp_directory = ${sqlText(spillFolder)};
      SET threads = least(current_setting('threads'), ${Math.max(1, Math.floor(share / BYTES_PER_THREAD))});
      SET streaming_buffer_size = '${Math.min(64e6, Math.floor(share / 32))}B';
      SET enable_external_file_cache = false;
      SET memory_limit = '${share}B'`);
    this.memoryLimit = bytes;
  }

  async run(sql: string): Promise<void> {
    await this.guarded(() => duckdb.query(this.connection, sql));
  }

  /** Hands over a query's rows in order, a chunk at a time. */
  async stream(sql: string, onChunk: (chunk: Chunk) => void | Promise<void>): Promise<void> {
    const statement = await this.guarded(() => duckdb.prepare(this.connection, sql));
    try {
      const result = await this.guarded(() => duckdb.execute_prepared_streaming(statement));
      for (;;) {
        const chunk = await this.guarded(() => duckdb.fetch_chunk(result));
        const rows = chunk ? duckdb.data_chunk_get_size(chunk) : 0;
        if (!chunk || rows === 0) {
          this.signal?.throwIfAborted();
          if (duckdb.result_return_type(result) !== duckdb.ResultType.INVALID) return;
          throw await this.failureOf(sql);
        }
        await onChunk({ rows, vector: (column) => duckdb.data_chunk_get_vector(chunk, column) });
      }
    } finally {
      duckdb.destroy_prepare_sync(statement);
    }
  }

  /** The rows of a small result, as objects. */
  async rows<Row>(sql: string): Promise<Row[]> {
    const rows: Row[] = [];
    await this.stream(`SELECT to_json(result)::VARCHAR FROM (${sql}) result`, (chunk) => {
      const strings = stringsOf(chunk, 0);
      for (let row = 0; row < chunk.rows; row++) rows.push(JSON.parse(textAt(strings, row)));
    });
    return rows;
  }

  close(): void {
    this.signal?.removeEventListener("abort", this.interrupt);
    duckdb.disconnect_sync(this.connection);
    duckdb.close_sync(this.database);
  }

  /** A stream that fails midway just ends, and the bindings do not give the reason. Running it again does. */
  private async failureOf(sql: string): Promise<Error> {
    await this.run(`SELECT max(hash(COLUMNS(*))) FROM (${sql})`);
    if (this.memoryLimit === null) return new EngineError("The query stopped before its last row.");
    // Every row can be computed, so what failed was putting them in order.
    return new CutlineError(
      "too-large",
      `Sorting ran out of memory or of temporary disk space. Raise --memory-limit from ${formatSize(this.memoryLimit)}, ` +
        "or free some space.",
    );
  }

  private async guarded<Value>(call: () => Promise<Value>): Promise<Value> {
    this.signal?.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      this.signal?.throwIfAborted();
      const { message } = error as Error;
      throw shortageOf(message, this.memoryLimit) ?? new EngineError(message);
    }
  }
}

/** The error for a query that ran out of disk or memory, which is no fault of the file's. */
function shortageOf(message: string, memoryLimit: number | null): CutlineError | null {
  const outOfMemory = message.startsWith("Out of Memory Error");
  if (outOfMemory && message.includes("max_temp_directory_size")) return diskFull(true);
  if (message.startsWith("IO Error") && NO_SPACE.test(message)) return diskFull(message.includes(tmpdir()));
  if (!outOfMemory) return null;
  return new CutlineError(
    "too-large",
    memoryLimit === null
      ? "There is not enough memory for this data. Close other programs, or keep fewer rows with --where."
      : `This data cannot be worked on within ${formatSize(memoryLimit)} of memory. Raise --memory-limit.`,
  );
}

/** A path as an SQL value. DuckDB takes every path as a pattern, so its pattern characters are escaped. */
export const sqlPath = (path: string): string => sqlText(resolve(path).replace(/[*?[]/g, "[$&]"));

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

/** One bit per row, set where it has a value; null when every row has one. */
export const validityOf = (chunk: Chunk, column: number): Uint8Array | null =>
  duckdb.vector_get_validity(chunk.vector(column), 8 * Math.ceil(chunk.rows / 64));

export const isValid = (validity: Uint8Array | null, row: number): boolean =>
  validity === null || (validity[row >> 3] & (1 << (row & 7))) !== 0;

/** A DOUBLE column, with NaN for NULL. */
export function numbersOf(chunk: Chunk, column: number): Float64Array {
  const bytes = duckdb.vector_get_data(chunk.vector(column), 8 * chunk.rows);
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, chunk.rows);
  const validity = validityOf(chunk, column);
  if (validity) for (let row = 0; row < chunk.rows; row++) if (!isValid(validity, row)) numbers[row] = Number.NaN;
  return numbers;
}
