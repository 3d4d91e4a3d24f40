import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { evaluateFile } from "cutline/node";
import { describe, expect, test } from "vitest";
import { CLI, cutline, folderWith } from "../support/command.js";

const scores = (count) =>
  `y,s,t\n${Array.from({ length: count }, (_, i) => `${i % 3 ? 0 : 1},${i % 13}.5,${i % 977}\n`).join("")}`;

const ARGS = "evaluate rows.csv --target y --score s --score t --compare --memory-limit 1KB".split(" ");

/** A folder with the rows in it, and an empty one for temporary files. */
function setting(text) {
  const [cwd, temporary] = [folderWith({ "rows.csv": text }), folderWith()];
  return { temporary, options: { cwd, env: { ...process.env, TMPDIR: temporary, TEMP: temporary } } };
}

test.each([
  ["success", scores(5000), [], 0],
  ["failure", `${scores(5000)}1,2,-3\n`, ["--weight", "t"], 2],
])("nothing is left behind after %s", (_, text, more, expected) => {
  const { temporary, options } = setting(text);
  utimesSync(temporary, 0, 0);
  const { status, stderr } = cutline([...ARGS, ...more], options);
  expect(status, stderr).toBe(expected);
  expect(statSync(temporary).mtimeMs, "the folder was used").toBeGreaterThan(0);
  expect([readdirSync(temporary), readdirSync(options.cwd)]).toEqual([[], ["rows.csv"]]);
});

describe.skipIf(process.platform === "win32")("with signals and limits on file size", () => {
  test("the folder is private, and Ctrl-C removes it", async () => {
    const { temporary, options } = setting(scores(1_000_000));
    const child = spawn(process.execPath, [CLI, ...ARGS], { ...options, stdio: "ignore" });
    const exit = once(child, "exit");
    const spilled = () => readdirSync(temporary, { recursive: true }).length > 1;
    while (child.exitCode === null && !spilled()) await sleep(5);
    const { mode } = statSync(join(temporary, readdirSync(temporary)[0]));
    child.kill("SIGINT");
    expect(await exit).toEqual([130, null]);
    expect(mode & 0o077).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
  });

  // A limit on the size of files stands in for a disk that is nearly full. Placements take more room than the columns.
  test.each([
    ["the columns", 20],
    ["the placements", 1000],
  ])("no room for %s is a clear error", (_, kilobytes) => {
    const { temporary, options } = setting(scores(100_000));
    const limited = ["-c", `ulimit -f ${kilobytes} && exec "$@"`, "bash", process.execPath, CLI, ...ARGS];
    const { status, stdout, stderr } = spawnSync("bash", limited, { ...options, encoding: "utf8" });
    expect(stderr).toMatch(/^Error: The disk is full\. Free some space in .*TMPDIR/);
    expect([status, stdout, readdirSync(temporary)]).toEqual([2, "", []]);
  });
});

test("a temporary folder that does not exist matters only when the data does not fit", () => {
  const { temporary, options } = setting(scores(5000));
  const env = { ...options.env, TMPDIR: join(temporary, "gone"), TEMP: join(temporary, "gone") };
  const under = (size) => cutline([...ARGS.slice(0, -1), size], { ...options, env });
  expect(under("100kb")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot be written in .*gone.*TMPDIR/),
  });
  for (const size of ["1.5 GiB", "256mb", "2g", "500000000"]) expect(under(size)).toMatchObject({ status: 0 });
});

test.each(["lots", "12 parsecs", "-1GB", 0, "1e999"])("%j is refused as a memory limit", async (memoryLimit) => {
  await expect(evaluateFile("rows.csv", { memoryLimit })).rejects.toThrow(/--memory-limit must be a size such as/);
});
