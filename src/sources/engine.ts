import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type * as Bindings from "@duckdb/node-bindings";
import { CutlineError } from "../data/error.js";
import { sqlText } from "../data/formulas.js";
import { clamp } from "../measures/ratio.js";
import { type Chunk, chunkCollector, duckdb, stringsOf, textAt } from "./chunks.js";
import { formatSize } from "./memory-limit.js";
import { diskFull, NO_SPACE } from "./scratch.js";

/** A query that DuckDB refused or could not finish. Readers turn these into messages for users. */
export class EngineError extends Error {}

/** The engine's share of a memory limit. The rest is for what it does not count, such as chunks on their way to us. */
const ENGINE_SHARE = 0.6;
/** With less than this it could not read and sort one file, so it gets this much under any limit. */
const LEAST_SHARE = 128e6;
/** Each of the engine's threads holds buffers that cannot be spilled. */
const BYTES_PER_THREAD = 64e6;

/**
 * The room between DuckDB and us, for each of its threads. A thread waits unless two fifths of it hold the batch that
 * it is reading, and room beyond that only delays the first rows.
 */
const BUFFER_PER_THREAD = { text: 12e6, rowGroups: 36e6 };
/** One thread takes the rows, so past a few that read, more room would only fill up. */
const MOST_BUFFER = 150e6;

const bufferSql = (threads: number, batches: keyof typeof BUFFER_PER_THREAD) =>
  `SET streaming_buffer_size = '${Math.min(threads * BUFFER_PER_THREAD[batches], MOST_BUFFER)}B'`;

interface Opened {
  database: Bindings.Database;
  connection: Bindings.Connection;
}

async function open(threads: number): Promise<Opened> {
  const config = duckdb.create_config();
  const settings = {
    threads,
    autoinstall_known_extensions: false,
    autoload_known_extensions: false,
    enable_external_file_cache: false,
    temp_directory: "",
    // This one turns a long IN list into a join, which does not keep the rows in order.
    disabled_optimizers: "in_clause",
  };
  for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, String(value));
  const database = await duckdb.open(":memory:", config);
  const connection = await duckdb.connect(database);
  await duckdb.query(connection, bufferSql(threads, "text"));
  return { database, connection };
}

/** An embedded DuckDB that downloads nothing and writes nowhere unless it is told where. */
export class Engine {
  private readonly threads: number;
  private readonly opening: Promise<Opened>;
  private readonly signal: AbortSignal | undefined;
  private memoryLimit: number | null = null;
  private opened: Opened | undefined;
  private readonly interrupt = () => this.opened && duckdb.interrupt(this.opened.connection);

  /** It opens on another thread, while this one looks at the files. */
  constructor(threads: number, signal?: AbortSignal) {
    this.threads = threads;
    this.opening = open(threads).then((opened) => (this.opened = opened));
    // A failure to open is reported by the first query.
    this.opening.catch(() => {});
    this.signal = signal;
    signal?.addEventListener("abort", this.interrupt);
  }

  /** Makes room for Parquet's batches, unless memory is short. */
  async expectRowGroups(): Promise<void> {
    if (this.memoryLimit !== null) return;
    await this.run(bufferSql(this.threads, "rowGroups"));
  }

  /** Keeps later queries within `bytes`, by spilling to a folder that is made when first needed. */
  async limitMemory(bytes: number, spillFolder: string): Promise<void> {
    const share = Math.floor(Math.max(ENGINE_SHARE * bytes, LEAST_SHARE));
    await this.run(`
      SET temp_directory = ${sqlText(spillFolder)};
      SET threads = least(current_setting('threads'), ${Math.max(1, Math.floor(share / BYTES_PER_THREAD))});
      SET streaming_buffer_size = '${Math.min(64e6, Math.floor(share / 32))}B';
      SET memory_limit = '${share}B'`);
    this.memoryLimit = bytes;
  }

  async run(sql: string): Promise<void> {
    const { connection } = await this.opening;
    await this.guarded(() => duckdb.query(connection, sql));
  }

  /** Hands over a query's rows in order, a chunk at a time. The next is fetched while one is being used. */
  async stream(sql: string, onChunk: (chunk: Chunk) => void | Promise<void>): Promise<void> {
    const { connection } = await this.opening;
    const statement = await this.guarded(() => duckdb.prepare(connection, sql));
    let fetching: Promise<unknown> | undefined;
    try {
      const result = await this.guarded(() => duckdb.execute_prepared_streaming(statement));
      const fetchNext = () => {
        const next = this.guarded(() => duckdb.fetch_chunk(result));
        fetching = next.catch(() => {});
        return next;
      };
      const onUsed = chunkCollector();
      for (let next = fetchNext(); ; ) {
        const chunk = await next;
        const rows = chunk ? duckdb.data_chunk_get_size(chunk) : 0;
        if (!chunk || rows === 0) break;
        next = fetchNext();
        await onChunk({ rows, vector: (column) => duckdb.data_chunk_get_vector(chunk, column) });
        onUsed(rows * duckdb.data_chunk_get_column_count(chunk));
      }
      this.signal?.throwIfAborted();
      if (duckdb.result_return_type(result) === duckdb.ResultType.INVALID) throw await this.failureOf(sql);
    } finally {
      await fetching;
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

  async close(): Promise<void> {
    this.signal?.removeEventListener("abort", this.interrupt);
    const opened = await this.opening.catch(() => null);
    if (!opened) return;
    duckdb.disconnect_sync(opened.connection);
    duckdb.close_sync(opened.database);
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

/** Parquet's row groups are gathered in memory, so their size is set in values, within what DuckDB works well with. */
export const rowGroupSize = (values: number, columns: number): number =>
  clamp(Math.floor(values / columns), 2048, 122_880);
