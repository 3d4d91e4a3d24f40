import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { evaluateFile, fitTreeFile, predictFile, selectFile } from "cutline/node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, cutline, folderWith, projectPath } from "../support/command.js";
import { seededRandom } from "../support/random.js";

const POSIX = process.platform !== "win32";
const SCORED = projectPath("examples/churn-scored.csv");
const home = mkdtempSync(join(tmpdir(), "cutline-test-"));
const [LARGE, MODEL] = [join(home, "large.csv"), join(home, "tree.json")];

// Large enough to start workers.
beforeAll(async () => {
  const random = seededRandom(1);
  const lines = Array.from({ length: 450_000 }, () => random()).map((u) => `${Number(random() < u)},${u.toFixed(6)}`);
  writeFileSync(LARGE, `y,s\n${lines.join("\n")}\n`);
  writeFileSync(MODEL, JSON.stringify((await fitTreeFile(LARGE, { target: "y", folds: 0, maxDepth: 2 })).model));
});
afterAll(() => rmSync(home, { recursive: true }));

const JOBS = {
  evaluate: ["evaluate", LARGE, "--target", "y", "--score", "s", "--out", "out.json"],
  select: ["select", LARGE, "--score", "s", "--top", "50%", "--out", "out.csv"],
  predict: ["predict", MODEL, LARGE, "--out", "out.csv"],
  tree: ["tree", LARGE, "--target", "y", "--max-depth", "6", "--out", "out.json"],
};

/** A place to work and a temporary folder, both of which a failed job must leave empty. */
function workplace() {
  const [cwd, temporary] = [folderWith(), folderWith()];
  const left = () => [...readdirSync(cwd), ...readdirSync(temporary)];
  return { options: { cwd, env: { ...process.env, TMPDIR: temporary, TEMP: temporary } }, left, temporary };
}

test.each([
  ["evaluate", SCORED, "--target", "churn", "--score", "logistic", "--json"],
  ["select", LARGE, "--score", "s", "--top", "50%"],
])("%s ends quietly when its reader closes the pipe", async (...args) => {
  const { options, left } = workplace();
  const child = spawn(process.execPath, [CLI, ...args], options);
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ status, stderr, left: left() }).toEqual({ status: 0, stderr: "", left: [] });
});

test.runIf(existsSync("/dev/full"))("a full disk behind standard output is an error", () => {
  const full = openSync("/dev/full", "w");
  onTestFinished(() => closeSync(full));
  for (const args of [JOBS.evaluate.slice(0, -2), JOBS.select.slice(0, -2)]) {
    const { status, stderr } = cutline(args, { stdio: ["ignore", full, "pipe"] });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^Error: .*disk is full/) });
  }
});

describe.runIf(POSIX)("with no room for a file of over 4 KB", () => {
  test.each([
    ...Object.entries(JOBS),
    ["select to Parquet", [...JOBS.select.slice(0, -1), "out.parquet"]],
    ["a workbook", ["select", SCORED, "--score", "tree", "--top", "500", "--out", "out.xlsx"]],
    ["a report", [...JOBS.evaluate.slice(0, -1), "out.html"]],
  ])("%s says so and leaves nothing", (_, args) => {
    const { options, left } = workplace();
    const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, ...args], {
      ...options,
      encoding: "utf8",
    });
    expect({ status, stderr, left: left() }).toEqual({
      status: 2,
      stderr: expect.stringMatching(/^Error: .*disk is full/),
      left: [],
    });
  });
});

test("a temporary folder that cannot be written is named", () => {
  const { options, temporary } = workplace();
  const absent = join(temporary, "absent");
  const { status, stderr } = cutline(JOBS.select, {
    ...options,
    env: { ...options.env, TMPDIR: absent, TEMP: absent },
  });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("absent") });
});

test.each(["evaluate", "tree"])("a worker that dies in %s is our fault, and nothing is written", (job) => {
  const { options, left } = workplace();
  const saboteur = join(
    folderWith({
      "stop.cjs": `
    const { Worker } = require("node:worker_threads");
    // Takes one input away from every thread, as a worker does that dies with its work in hand.
    Worker.prototype.postMessage = function ({ claimed }) { Atomics.add(claimed, 0, 1); this.terminate(); };`,
    }),
    "stop.cjs",
  );
  const { status, stderr } = spawnSync(process.execPath, ["--require", saboteur, CLI, ...JOBS[job], "--threads", "3"], {
    ...options,
    encoding: "utf8",
  });
  expect({ status, stderr, left: left() }).toEqual({
    status: 1,
    stderr: expect.stringContaining("worker thread stopped"),
    left: [],
  });
});

describe.runIf(POSIX)("Ctrl-C", () => {
  test.each(Object.entries(JOBS))("at any moment of %s leaves a whole output or none", async (_, args) => {
    const whole = workplace();
    const start = performance.now();
    cutline(args, whole.options);
    const duration = performance.now() - start;
    const outputIn = ({ options }) => readFileSync(join(options.cwd, args.at(-1)), "utf8");
    for (const share of [0.4, 0.6, 0.8]) {
      const place = workplace();
      const child = spawn(process.execPath, [CLI, ...args], { ...place.options, stdio: "ignore" });
      const ended = once(child, "exit");
      await setTimeout(share * duration);
      child.kill("SIGINT");
      const [status, signal] = await ended;
      expect([0, 130, "SIGINT"]).toContain(status ?? signal);
      expect([[], [args.at(-1)]]).toContainEqual(place.left());
      if (status === 0 || place.left().length > 0) expect(outputIn(place) === outputIn(whole)).toBe(true);
    }
  });

  test("while standard input is still open", async () => {
    const { options, left, temporary } = workplace();
    const child = spawn(process.execPath, [CLI, "evaluate", "-", "--target", "y", "--score", "s"], options);
    child.stdin.write("y,s\n1,2\n");
    await vi.waitUntil(() => readdirSync(temporary).length > 0, { timeout: 30_000 });
    child.kill("SIGINT");
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    expect({ status, stderr, left: left() }).toEqual({ status: 130, stderr: "Stopped.\n", left: [] });
  });
});

test.each([
  ["evaluateFile", (run) => evaluateFile(LARGE, { target: "y", models: ["s", "-s"], compare: true, ...run })],
  ["fitTreeFile", (run) => fitTreeFile(LARGE, { target: "y", maxDepth: 3, folds: 2, ...run })],
  ["selectFile", (run, out) => selectFile(LARGE, { score: "s", top: 9, out, ...run })],
  ["predictFile", (run, out) => predictFile(JSON.parse(readFileSync(MODEL, "utf8")), LARGE, { out, ...run })],
])("%s can be cancelled at each of its stages", async (_, job) => {
  const stages = new Set();
  await job({ onProgress: ({ stage }) => stages.add(stage) }, join(folderWith(), "out.csv"));
  expect(stages.size).toBeGreaterThan(1);
  for (const last of stages) {
    const folder = folderWith();
    const stop = new AbortController();
    const run = { signal: stop.signal, onProgress: ({ stage }) => stage === last && stop.abort(new Error(last)) };
    await expect(job(run, join(folder, "out.csv"))).rejects.toThrow(last);
    expect(readdirSync(folder)).toEqual([]);
  }
});
