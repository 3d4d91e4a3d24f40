import { spawn } from "node:child_process";
import { once } from "node:events";
import { evaluateFile } from "cutline/node";
import { expect, test } from "vitest";
import { CLI } from "../support/command.js";
import { ENDLESS, runningQuery, sql, TRINO, tableAs } from "./tables.js";

const ROWS = "SELECT * FROM (VALUES (1, 0.9), (0, 0.8), (1, 0.4), (0, 0.1)) AS t (y, s)";

/** Evaluates a view, which is replaced by another query once the stage has been sent. */
async function evaluateChanging(stage, changed) {
  const view = `memory.default.changing_${process.pid}`;
  const table = await tableAs(ROWS);
  await sql(`CREATE OR REPLACE VIEW ${view} AS SELECT * FROM ${table}`);
  const send = globalThis.fetch;
  let seen = "";
  // The next statement is held back until the change has been made.
  globalThis.fetch = async (url, init) => {
    if (init.method === "POST" && seen.startsWith(stage)) {
      globalThis.fetch = send;
      await sql(`CREATE OR REPLACE VIEW ${view} AS ${changed.replace("TABLE", table)}`);
    }
    return send(url, init);
  };
  try {
    const onProgress = (progress) => {
      seen = progress.stage;
    };
    return await evaluateFile(view, { target: "y", models: ["s"], trino: TRINO, onProgress });
  } finally {
    globalThis.fetch = send;
    await sql(`DROP VIEW ${view}`);
  }
}

test.each([
  ["Counting", "a row is added", "SELECT * FROM TABLE UNION ALL VALUES (1, 0.5)"],
  ["Checking rows", "a class is renamed", "SELECT 2 * y AS y, s FROM TABLE"],
  ["Adding up", "a score leaves its range", "SELECT y, s + 0.1 AS s FROM TABLE"],
  ["Adding up", "the outcomes change places", "SELECT 1 - y AS y, s FROM TABLE"],
])("it is an error if, after %s, %s", async (stage, _, changed) => {
  await expect(evaluateChanging(stage, changed)).rejects.toThrow(/changed while it was being read/);
});

test("Ctrl-C cancels the query on the cluster", async () => {
  const child = spawn(process.execPath, [CLI, "evaluate", ...ENDLESS], { stdio: "ignore" });
  const exit = once(child, "exit");
  const id = await runningQuery(child);
  child.kill("SIGINT");
  expect(await exit).toEqual([130, null]);
  const errorCode = () => sql(`SELECT error_code FROM system.runtime.queries WHERE query_id = '${id}'`);
  await expect.poll(errorCode, { timeout: 60_000 }).toEqual([["USER_CANCELED"]]);
});
