import { join } from "node:path";
import { evaluateFile } from "cutline/node";
import { onTestFinished } from "vitest";
import { folderWith } from "../support/command.js";
import { csvOf, expectSameResult, outcomeOf } from "../support/sources.js";
import { runSql } from "./sql.js";

export const TRINO = process.env.CUTLINE_TEST_TRINO;

export const sql = (statement) => runSql(TRINO, statement);

let tables = 0;

/** A table of a query's rows, dropped when the test ends. */
export async function tableAs(query, name = `memory.default.t${process.pid}_${++tables}`) {
  await sql(`CREATE TABLE ${name} AS ${query}`);
  onTestFinished(() => sql(`DROP TABLE ${name}`));
  return name;
}

/** Trino takes a million characters at most. */
const CHARACTERS_PER_STATEMENT = 800_000;

/** A table of row objects. A column is DOUBLE or VARCHAR by its values, unless `types` says otherwise. */
export async function tableOf(rows, types = {}) {
  const columns = Object.keys(rows[0]).map((name, i) => {
    const type = types[name] ?? (rows.some((row) => typeof row[name] === "string") ? "VARCHAR" : "DOUBLE");
    return `CAST(cells[${i + 1}] AS ${type}) AS "${name.replaceAll('"', '""')}"`;
  });
  const cells = rows.map((row) =>
    Object.values(row).map((value) => (Object.is(value, -0) ? "-0" : (value?.toString() ?? null))),
  );
  const step = Math.ceil((cells.length * CHARACTERS_PER_STATEMENT) / JSON.stringify(cells).length);
  let name;
  for (let start = 0; start < cells.length; start += step) {
    const json = JSON.stringify(cells.slice(start, start + step)).replaceAll("'", "''");
    const query = `SELECT ${columns} FROM UNNEST(CAST(JSON '${json}' AS array(array(varchar)))) AS t (cells)`;
    if (name) await sql(`INSERT INTO ${name} ${query}`);
    else name = await tableAs(query);
  }
  return name;
}

export const fileOf = (rows) => join(folderWith({ "rows.csv": csvOf(rows) }), "rows.csv");

export const onTrino = (table, options) => evaluateFile(table, { ...options, trino: TRINO });

/** Gives Trino's result or refusal, once it has been found to agree with the local one. */
export async function expectAgreement(table, file, options) {
  const found = await outcomeOf(onTrino(table, options));
  expectSameResult(found, await outcomeOf(evaluateFile(file, options)));
  return found;
}

/** Arguments whose first pass would take hours. */
export const ENDLESS = [
  "tpch.sf10000.lineitem",
  "--trino",
  TRINO,
  "--target",
  "returnflag",
  "--hit",
  "R",
  "--score",
  "tax",
];

/** Waits until the command's pass over `ENDLESS` has reached the worker, and gives the query's id. */
export async function runningQuery(child) {
  onTestFinished(() => child.kill("SIGKILL"));
  while (child.exitCode === null) {
    const [found] = await sql(`SELECT query_id FROM system.runtime.queries JOIN system.runtime.tasks USING (query_id)
      WHERE source = 'cutline' AND queries.state = 'RUNNING' AND query LIKE '%count(*)%sf10000%' AND running_splits > 0`);
    if (found) return found[0];
  }
  throw new Error("The command ended before its query ran.");
}
