import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cutline, folderWith, projectPath } from "./support/command.js";

const PAGES = [
  "README.md",
  ...readdirSync(projectPath("docs"), { recursive: true }).map((name) => join("docs", name)),
].filter((page) => page.endsWith(".md"));
const textOf = (page) => readFileSync(projectPath(page), "utf8").replaceAll("\r\n", "\n");

/** Each sh or js block, with the text block right after it, which shows some lines of its output. */
const blocksOf = (page) =>
  [...textOf(page).matchAll(/^```(sh|js)\n([\s\S]*?)^```\n(?:\n```text\n([\s\S]*?)^```)?/gm)].map(
    ([, language, code, output]) => ({ language, code, output }),
  );

const wordsOf = (line) =>
  (line.replace(/(^|\s)#.*/, "").match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );

const { scripts } = JSON.parse(readFileSync(projectPath("package.json"), "utf8"));

function runLine(line, cwd) {
  const [program, ...args] = wordsOf(line);
  if (program === undefined) return "";
  if (program === "npm" && args[0] === "start")
    return runLine(scripts.start.replace("node dist/cli.cjs", "cutline"), cwd);
  if (program === "npm") {
    // These would run the tests again or change the machine, so it is only checked that they exist.
    expect([...Object.keys(scripts), "install", "link"]).toContain(args[0] === "run" ? args[1] : args[0]);
    return "";
  }
  expect(program, line).toBe("cutline");
  // The app runs until it is stopped; here only its flags are checked.
  const { status, stdout, stderr } = cutline(args[0] === "app" ? [...args, "--help"] : args, { cwd });
  expect(status, `${line}\n${stderr}`).toBe(0);
  return stdout + stderr;
}

function runModule(code, cwd) {
  writeFileSync(join(cwd, "snippet.mjs"), code);
  const { status, stdout, stderr } = spawnSync(process.execPath, ["snippet.mjs"], { cwd, encoding: "utf8" });
  expect(status, `${code}\n${stderr}`).toBe(0);
  return stdout;
}

describe.each(PAGES)("%s", (page) => {
  if (blocksOf(page).length > 0)
    test("runs, and prints what it shows", () => {
      const cwd = folderWith();
      cpSync(projectPath("examples"), join(cwd, "examples"), { recursive: true });
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(projectPath(""), join(cwd, "node_modules", "cutline"), "junction");
      for (const { language, code, output = "" } of blocksOf(page)) {
        const lines = code.replaceAll("\\\n", " ").split("\n");
        const printed = language === "js" ? runModule(code, cwd) : lines.map((line) => runLine(line, cwd)).join("");
        for (const line of output.split("\n")) if (!/^\s*(…|\.\.\.)?$/.test(line)) expect(printed).toContain(line);
      }
    });

  test("links to files and headings that exist", () => {
    for (const [, path, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(projectPath(target)), target).toBe(true);
      if (!anchor) continue;
      const headings = [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
      expect(headings, target).toContain(anchor);
    }
  });
});

test.each(["evaluate", "select", "tree", "predict", "app"])("every flag of %s is in the docs", (command) => {
  const manual = PAGES.map(textOf).join("\n");
  const flags = [...cutline([command, "--help"]).stdout.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag);
  expect(flags.length).toBeGreaterThan(1);
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![a-z-])`).test(manual))).toEqual([]);
});
