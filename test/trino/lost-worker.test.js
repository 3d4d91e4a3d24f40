import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { CLI } from "../support/command.js";
import { ENDLESS, runningQuery } from "./tables.js";

test("losing the worker in mid-query is a clear error, and no result", async () => {
  const child = spawn(process.execPath, [CLI, "evaluate", ...ENDLESS]);
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  await runningQuery(child);
  process.kill(Number(process.env.CUTLINE_TEST_TRINO_WORKER), "SIGKILL");
  const [[status], stdout, stderr] = await ended;
  expect(stderr).toMatch(/^Error: Trino at \S+ could not finish a query \(.+\)\. Nothing was computed from it\./);
  expect([status, stdout]).toEqual([2, ""]);
});
