import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const projectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const CLI = projectPath("dist/cli.cjs");

/** A folder with these files in it, removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cutline-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Runs the built command. `options` are those of spawnSync, such as `cwd` and `input`. */
export const cutline = (args, options = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options });

/** The result of a command that must succeed. */
export function cutlineJson(args, options) {
  const { status, stdout, stderr } = cutline([...args, "--json"], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
