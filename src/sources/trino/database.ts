import { CutlineError, quote } from "../../data/error.js";
import { sqlText } from "../../data/formulas.js";
import type { Field } from "../../data/table.js";
import type { Spelling } from "../../data/values.js";
import { projectionOf } from "../projection.js";
import { type Database, sqlDouble } from "../sql/database.js";
import type { Client } from "./client.js";
import { SOME_ROW, selectionOf, type TrinoTable } from "./table.js";

export interface TrinoDatabase extends Database {
  /** Throws unless the fields still hold what they did in the first pass over them. */
  checkUnchanged(): Promise<void>;
}

/** A constant array or map. Trino plans one text much faster than thousands of literals. */
export const constantSql = (json: string, type: string): string => `CAST(json_parse(${sqlText(json)}) AS ${type})`;

export async function trinoDatabase(
  client: Client,
  source: TrinoTable,
  fields: Field[],
  spelling: Spelling,
): Promise<TrinoDatabase> {
  const names = source.columns.map((column) => column.name);
  const projection = projectionOf(names, fields, spelling, false, "trino");
  const rowsOf = async (sql: string, stage: string) => {
    const { rows } = await client.query(sql, stage, projection.refusalIn);
    return rows;
  };
  const selection = await selectionOf(client, source, projection.wants, spelling);
  const { sql, numeric } = await projection.inOrder(selection, (question) => rowsOf(question, "Checking text"));
  // Adding zero turns -0 into 0.
  const columns = numeric.map((numeric, i) => (numeric ? `IF(is_nan(f${i}), NULL, f${i} + 0e0) AS f${i}` : `f${i}`));
  const table = `(SELECT ${columns.join(", ")} FROM (${sql}))`;
  const changed = () =>
    new CutlineError(
      "warehouse",
      `Table ${quote(source.name)} changed while it was being read, so the figures would not agree with each other. ` +
        "Run it again when nothing writes to the table, or on a copy or snapshot of it.",
    );
  const fingerprint = fingerprintSql(numeric);
  let firstSeen: unknown;

  const select: Database["select"] = async (columns, from, stage) => {
    // The first pass is one row of figures over the whole table, so it takes the fingerprint along.
    const first = firstSeen === undefined && from === table;
    const rows = await rowsOf(`SELECT ${[...columns, ...(first ? [fingerprint] : [])]} FROM ${from}`, stage);
    if (first) firstSeen = rows[0].pop();
    return rows;
  };
  return {
    ...{ table, fields, numeric, select, changed },
    sum: accurateSum,
    distinct: (column) => `approx_distinct(${column})`,
    lookUp(text, keys, numbers) {
      const json = JSON.stringify(Object.fromEntries(keys.map((key, index) => [key, String(numbers[index])])));
      return `element_at(${constantSql(json, "map(varchar, double)")}, ${text})`;
    },
    async first(value, from) {
      const [row] = await select([value], `${from} LIMIT 1`, "Checking rows");
      if (!row) throw changed();
      return { value: row[0], place: SOME_ROW };
    },
    async checkUnchanged() {
      const [[seen]] = await select([fingerprint], table, "Checking for changes");
      if (seen !== firstSeen) throw changed();
    },
  };
}

/**
 * Trino has no compensated sum. Adding and taking away a large power of two rounds each term to a grid on which all
 * sums are exact, and what that leaves over is too small for its own rounding to matter.
 */
function accurateSum(term: string, bound: number): string {
  const large = 2 ** (Math.ceil(Math.log2(bound)) + 2);
  if (!(large > 0 && large < 1e300)) return `sum(${term})`;
  const rounded = `((${term}) + ${sqlDouble(large)} - ${sqlDouble(large)})`;
  return `(sum(${rounded}) + sum((${term}) - ${rounded}))`;
}

/** Trino refuses a function of many more arguments than this. */
const HASHED_AT_ONCE = 100;

/** The same for the same rows in any order. A row is hashed whole, so values that swap rows change it too. */
function fingerprintSql(numeric: boolean[]): string {
  const parts = numeric.map((numeric, i) =>
    numeric ? `to_ieee754_64(coalesce(f${i}, nan()))` : `xxhash64(to_utf8(coalesce(f${i}, '')))`,
  );
  let hash = "X''";
  while (parts.length > 0) hash = `xxhash64(concat(${hash}, ${parts.splice(0, HASHED_AT_ONCE)}))`;
  return `to_hex(checksum(${hash}))`;
}
