import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import * as v from "valibot";
import { CutlineError, quote } from "../data/error.js";
import { sqlName, sqlText } from "../data/formulas.js";
import { fold } from "../data/names.js";
import type { Warning } from "../evaluation/result.js";
import { rowGroupSize } from "./engine.js";
import type { Session } from "./session.js";
import { checkKinds, checkOutputs, kindOf, replaceFile } from "./write.js";

/** A file's path, whose extension says its kind, or a stream, which gets CSV and is left open. */
export type Destination = string | Writable;

const destination = v.custom<Destination>(
  (out) => typeof out === "string" || typeof (out as Writable)?.write === "function",
);
export const destinationsEntry = v.union(
  [v.array(destination), destination],
  "a path, a writable stream, or a list of them",
);

/** A query that gives rows in their order, with columns `o0`, `o1` and so on. */
export interface Rows {
  sql: string;
  names: string[];
  count: number;
}

type Writer = (session: Session, rows: Rows, path: string) => Promise<void>;

const WRITERS: Record<string, Writer> = {
  ".csv": async (session, rows, path) => writeFile(path, csvOf(session, rows), { signal: session.signal }),
  ".parquet": writeParquet,
  ".xlsx": async (session, rows, path) => (await import("./write-workbook.js")).writeWorkbook(session, rows, path),
};

/** Refuses, before any work is done, destinations that could not be written. */
export async function checkDestinations(
  out: Destination | Destination[] | undefined,
  inputs: string[],
): Promise<Destination[]> {
  const destinations = [out ?? []].flat();
  if (destinations.length === 0) throw new CutlineError("bad-option", "Say where the rows go with the option out.");
  const paths = destinations.filter((path) => typeof path === "string");
  checkKinds(paths, WRITERS);
  await checkOutputs(paths, inputs);
  return destinations;
}

export async function writeRows(session: Session, rows: Rows, destinations: Destination[]): Promise<void> {
  session.onProgress?.({ stage: "Writing", fraction: null });
  for (const out of destinations) {
    session.signal?.throwIfAborted();
    if (typeof out === "string") await replaceFile(out, (partial) => WRITERS[kindOf(out)](session, rows, partial));
    else await pipeline(csvOf(session, rows), out, { end: false, signal: session.signal });
  }
}

/** The input's columns and then the added ones. An input column gives way to an added one of its name, and is kept. */
export function namesWith(input: string[], added: string[]): { names: string[]; warnings: Warning[] } {
  const taken = new Set([...input, ...added].map(fold));
  const warnings: Warning[] = [];
  const kept = input.map((name) => {
    if (!added.some((own) => fold(own) === fold(name))) return name;
    let renamed = `${name} (input)`;
    for (let copy = 2; taken.has(fold(renamed)); copy++) renamed = `${name} (input ${copy})`;
    taken.add(fold(renamed));
    warnings.push({
      code: "renamed-column",
      message: `The input already has a column ${quote(name)}, which is kept as ${quote(renamed)}.`,
    });
    return renamed;
  });
  return { names: [...kept, ...added], warnings };
}

/** Nothing is given until every row has been read. The header is ours, as DuckDB would rename columns that share a name. */
async function* csvOf(session: Session, { sql, names }: Rows): AsyncGenerator<string | Buffer> {
  const body = session.scratchPath(".csv");
  await session.engine.run(`COPY (${sql}) TO ${sqlText(body)} (FORMAT csv, HEADER false)`);
  yield `${Papa.unparse([names])}\n`;
  yield* createReadStream(body, { highWaterMark: 2 ** 20 });
}

async function writeParquet({ engine }: Session, { sql, names }: Rows, path: string): Promise<void> {
  const columns = names.map((name, i) => `o${i} AS ${sqlName(name || `column ${i + 1}`)}`);
  const rowsPerGroup = rowGroupSize(1e6, names.length);
  await engine.run(
    `COPY (SELECT ${columns.join(", ")} FROM (${sql})) TO ${sqlText(path)} (FORMAT parquet, USE_TMP_FILE false, ROW_GROUP_SIZE ${rowsPerGroup})`,
  );
}
