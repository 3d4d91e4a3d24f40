import { sqlNumber } from "../data/formulas.js";
import { findColumn } from "../data/names.js";
import { DROPPED, noRows } from "../data/row-rules.js";
import type { Field } from "../data/table.js";
import type { RowCounts, Warning } from "../evaluation/result.js";
import { type Reach, type SelectOptions, selectEntries, selectPlanOf } from "../evaluation/selection.js";
import { TOLERANCE } from "../measures/ratio.js";
import type { Engine } from "../sources/engine.js";
import { checkJob, fileList } from "../sources/file-options.js";
import { FileTable } from "../sources/file-table.js";
import type { ReadOptions } from "../sources/relation.js";
import { type RunOptions, withSession } from "../sources/session.js";
import { checkDestinations, type Destination, destinationsEntry, namesWith, writeRows } from "../sources/write-rows.js";

export interface SelectFileOptions extends SelectOptions, ReadOptions, RunOptions {
  /** Where the list goes: `.csv`, `.parquet` or `.xlsx` files, or streams that get CSV. */
  out: Destination | Destination[];
}

export interface Selection {
  /** What the rows were ranked by. */
  score: string;
  /** Those that are `used` had a score and could be selected. */
  rows: RowCounts;
  selected: number;
  /** The lowest score that is selected, or the threshold given; null when there is neither. */
  threshold: number | null;
  /** The rows that score exactly the threshold, and how many of them were taken. */
  tie: { rows: number; taken: number };
  warnings: Warning[];
}

/** Scores compare as they do in an evaluation: NaN is missing, and an infinite one is the largest finite number. */
const LARGEST = sqlNumber(Number.MAX_VALUE);
const SCORE = `CASE WHEN NOT isnan(f0) THEN greatest(least(f0, ${LARGEST}), -${LARGEST}) + 0e0 END`;

/** Writes the rows that a cut selects, best first, with their values as they came and a `rank`. */
export async function selectFile(paths: string | string[], given: SelectFileOptions): Promise<Selection> {
  const files = fileList(paths);
  const { options, run } = checkJob({ ...selectEntries, out: destinationsEntry }, given);
  const { score, reach, spelling, affordable } = selectPlanOf(options);
  const destinations = await checkDestinations(options.out, files);
  const fields: Field[] = [{ source: score, kind: "number", flag: options.score ? "--score" : "--from" }];
  if (options.where) fields.push({ source: options.where, kind: "condition", flag: "--where" });
  const kept = options.where ? "f1 = 1" : "true";

  return withSession(run, async (session) => {
    const { engine } = session;
    const table = await FileTable.open(session, files, { ...spelling, ...options }, [score]);
    // A saved score is no text of the user's, so what is wrong with it can only be a column that these rows lack.
    if (!options.score) for (const name of table.namesIn(score)) findColumn(table.names, name, "--from");
    await session.limitMemory();
    // A top-N heap cannot spill to disk, and a sort can.
    await engine.run(
      "SET disabled_optimizers = concat_ws(',', nullif(current_setting('disabled_optimizers'), ''), 'top_n')",
    );
    session.onProgress?.({ stage: "Reading", fraction: null });
    await table.withQuery(fields, ({ sql }) =>
      engine.run(`CREATE OR REPLACE TABLE scores AS SELECT ${SCORE} AS score, ${kept} AS kept FROM (${sql})`),
    );
    const rows = await countRows(engine, score);
    const { threshold, above, tie } = await findCut(engine, reach, rows.used);

    const columns = table.names.map((_, i) => `o${i}`).join(", ");
    const reaches = threshold === null ? "false" : `score >= ${sqlNumber(threshold)}`;
    const store = (sql: string) =>
      engine.run(
        `CREATE OR REPLACE TABLE chosen AS SELECT ${SCORE} AS score, ${columns} FROM (${sql}) WHERE ${kept} AND ${reaches}`,
      );
    await table.withQuery(fields, ({ sql }) => store(sql), { originals: true });
    const drawn =
      threshold !== null && tie.taken < tie.rows
        ? await drawCondition(engine, threshold, tie.taken, options.seed ?? 1)
        : "true";
    const ordered = `SELECT ${columns} FROM chosen WHERE ${drawn} ORDER BY score DESC, rowid`;
    const { names, warnings } = namesWith(table.names, ["rank"]);
    const selected = above + tie.taken;
    await writeRows(
      session,
      { sql: `SELECT *, row_number() OVER () AS o${table.names.length} FROM (${ordered})`, names, count: selected },
      destinations,
    );
    return {
      score,
      rows,
      selected,
      threshold,
      tie,
      warnings: [...warnings, ...budgetWarnings(selected, wholeRows(affordable))],
    };
  });
}

async function countRows(engine: Engine, score: string): Promise<RowCounts> {
  const [{ read, kept, used }] = await engine.rows<{ read: number; kept: number; used: number }>(
    "SELECT count(*) AS read, count(*) FILTER (kept) AS kept, count(score) FILTER (kept) AS used FROM scores",
  );
  const dropped = [
    { reason: DROPPED.where, count: read - kept },
    { reason: DROPPED.missing(score), count: kept - used },
  ].filter(({ count }) => count > 0);
  if (used === 0) throw noRows(read, dropped);
  return { read, used, dropped };
}

/** Part of a row is left out, so that a list never passes the budget or the share that it was cut for. */
const wholeRows = (rows: number) => Math.floor(rows * (1 + TOLERANCE));

async function findCut(engine: Engine, reach: Reach, scored: number) {
  const wanted =
    "threshold" in reach ? 0 : Math.min(scored, "rows" in reach ? reach.rows : wholeRows(reach.share * scored));
  const lowest = `SELECT min(score) AS score FROM (SELECT score FROM scores WHERE kept ORDER BY score DESC NULLS LAST LIMIT ${wanted})`;
  const threshold =
    "threshold" in reach ? reach.threshold : (await engine.rows<{ score: number | null }>(lowest))[0].score;
  if (threshold === null) return { threshold, above: 0, tie: { rows: 0, taken: 0 } };
  const [{ above, tied }] = await engine.rows<{ above: number; tied: number }>(
    `SELECT count(*) FILTER (score > ${sqlNumber(threshold)}) AS above, count(*) FILTER (score = ${sqlNumber(threshold)}) AS tied FROM scores WHERE kept`,
  );
  return {
    threshold,
    above,
    tie: { rows: tied, taken: "threshold" in reach ? wholeRows(reach.tieShare * tied) : wanted - above },
  };
}

/** Keeps the rows above the threshold, and those at it whose lots come first. No two rows have the same lot. */
async function drawCondition(engine: Engine, threshold: number, taken: number, seed: number): Promise<string> {
  const lot = `hash(xor(hash(${seed}::UBIGINT), rowid::UBIGINT))`;
  const [{ last }] = await engine.rows<{ last: string | null }>(
    `SELECT max(lot)::VARCHAR AS last FROM (SELECT ${lot} AS lot FROM chosen WHERE score = ${sqlNumber(threshold)} ORDER BY lot LIMIT ${taken})`,
  );
  return `score > ${sqlNumber(threshold)} OR ${lot} <= ${last ?? "NULL"}::UBIGINT`;
}

function budgetWarnings(selected: number, affordable: number): Warning[] {
  if (selected <= affordable) return [];
  const message = `More of these rows reach the saved cut than its budget pays for. Add --top ${affordable} to stay within it.`;
  return [{ code: "over-budget", message }];
}
