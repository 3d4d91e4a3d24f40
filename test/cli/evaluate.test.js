import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "cutline";
import { toText } from "cutline/report";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { modelsFrom } from "../../src/cli/models.ts";
import { cutline, cutlineJson, folderWith, projectPath } from "../support/command.js";
import { rowsOf } from "../support/rows.js";

const words = (text) => text.split(" ");
const SMALL = { "in.csv": "y,score,w\n1,.9,1\n0,.5,1\n1,.4,-2\n0,.1,1\n" };
const widest = (text) => Math.max(...text.split("\n").map((line) => stringWidth(line)));

describe("the summary", () => {
  test("leads with the answer on the held-out partition", () => {
    const flags = words(
      "--target churn --score logistic --score boosting --score tree --revenue value --cost 60 --by Partition",
    );
    const { stdout, stderr, status } = cutline(["evaluate", projectPath("examples/churn-scored.csv"), ...flags]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    const [verdict, advice] = stdout.split("\n");
    expect(verdict).toMatch(/^logistic is the best of 3 models on 2_Testing/);
    expect(advice).toMatch(/top 40% by logistic: 1,136 .* 79% .* profit 77,050/);
    expect(stdout).toMatch(/churn is Yes[\s\S]*7,043 read[\s\S]*Deciles[\s\S]*Misclassification/);
    expect(stdout).not.toContain("\x1b");
    expect(widest(stdout)).toBeLessThanOrEqual(100);
  });

  test("says how to choose a cut when the predictions came with the data", () => {
    const rows = rowsOf(words("y,p,c 1,1,.9 1,0,.6 0,0,.7 0,0,.8"));
    const text = toText(evaluate(rows, { target: "y", models: [{ predicted: "p", confidence: "c" }], quantiles: 4 }));
    expect(text).toContain("Its top 25% holds 50% of the hits. To choose a cut");
  });

  test("rounds weighted counts as Minitab does, and takes rates from the unrounded ones", () => {
    const rows = rowsOf(
      words("y,p,w Oui,Oui,0.1 Oui,Oui,0.2 Oui,Non,0.3 Oui,Non,0.4 Non,Non,0.5 Non,Non,0.6 Non,Oui,0.7 Non,Oui,0.8"),
    );
    const text = toText(evaluate(rows, { target: "y", models: [{ predicted: "p" }], weight: "w" }));
    expect(text).toMatch(/Non +3 +1 +2 +2 +57\.7%/);
    expect(text).toMatch(/Oui +1 +1 +0 +1 +70\.0%/);
  });

  test("fits 100 columns with wide names, many classes and large amounts, and shows no control characters", () => {
    const name = `${"顧客の解約予測モデル".repeat(8)}\x1b[2J`;
    const rows = Array.from({ length: 240 }, (_, i) => ({
      y: `a long class name ${i % 12}`,
      p: `a long class name ${i % 5}`,
      [name]: i,
      g: `${name}${i % 3}`,
    }));
    const text = toText(
      evaluate(rows, { target: "y", models: [{ score: name, predicted: "p" }], by: "g", revenue: 1e9, cost: 1e6 }),
    );
    expect(widest(text)).toBeLessThanOrEqual(100);
    expect(text).not.toContain("\x1b");
  });

  test("states the rows dropped, and warns on standard error", () => {
    const cwd = folderWith({ "in.csv": "y,s\n1,1\n0,2\n,3\n1,NA\n" });
    const { stdout, stderr } = cutline(words("evaluate in.csv --target y --score s"), { cwd });
    expect(stdout).toContain("4 read, 2 used, 2 dropped (1 missing y, 1 missing s)");
    expect(stderr).toMatch(/^Warning: .*under 0\.5/m);
  });
});

test.each([
  ["s:a s:b", ["a", "b"]],
  [
    "p:x s:a p:y s:b",
    [
      { score: "a", predicted: "x" },
      { score: "b", predicted: "y" },
    ],
  ],
  ["s:a p:x s:b", ["a", { predicted: "x" }, "b"]],
  ["s:a p:x c:c", ["a", { predicted: "x", confidence: "c" }]],
  [
    "p:x c:c p:y s:a",
    [
      { predicted: "x", confidence: "c" },
      { predicted: "y", score: "a" },
    ],
  ],
])("model flags %s", (flags, expected) => {
  const roles = { s: "score", p: "predicted", c: "confidence" };
  expect(modelsFrom(words(flags).map(([role, , column]) => ({ role: roles[role], column })))).toEqual(expected);
});

test("flags win over --config, and --out holds what --json prints", () => {
  const config = `\ufeff${JSON.stringify({ target: "y", models: ["w"], quantiles: 4, cost: 2 })}`;
  const cwd = folderWith({ ...SMALL, "options.json": config });
  const result = cutlineJson(words("evaluate in.csv --config options.json --score score --depths 25 --out r.json"), {
    cwd,
  });
  expect(result.groups[0].models).toMatchObject([
    { name: "score", ranking: { quantiles: [{ cost: 2 }, { cost: 6 }] } },
  ]);
  expect(JSON.parse(readFileSync(join(cwd, "r.json"), "utf8"))).toEqual(result);
});

test.skipIf(process.platform === "win32")(
  "an output that is a link is written through it, unless it leads to an input",
  () => {
    const cwd = folderWith({ ...SMALL, "old.json": "old" });
    symlinkSync("old.json", join(cwd, "latest.json"));
    symlinkSync("in.csv", join(cwd, "input.json"));
    const run = (out) => cutline(words(`evaluate in.csv --target y --score score --out ${out}`), { cwd });
    expect(run("latest.json").status).toBe(0);
    expect(lstatSync(join(cwd, "latest.json")).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(cwd, "old.json"), "utf8")).toContain('"version": 1');
    expect(run("input.json").stderr).toContain("is an input");
  },
);

test.each([
  ["in.csv --target y --score scroe", 'Did you mean "score"?'],
  ["in.csv --target y --score score --weight w", 'Column "w", row 4: -2 is negative. Weights must be 0 or more.'],
  ["absent.csv --target y --score score", '"absent.csv" does not exist'],
  ["in.csv --target y --score score --quantiles many", "--quantiles must be"],
  ["in.csv --target y --score score --out no/such/r.json", "folder does not exist"],
  ["in.csv --target y --score score --out r.docx", ".json"],
  ["in.csv --target y", "cutline evaluate in.csv --target y --score score"],
  ["in.csv --config in.csv", "valid JSON"],
  ["in.csv --traget y", "--target"],
  ["--target y", "files"],
])("evaluate %s exits with 2 and keeps an earlier output", (flags, message) => {
  const cwd = folderWith({ ...SMALL, "r.json": "earlier" });
  const { status, stdout, stderr } = cutline(["evaluate", "--out", "r.json", ...words(flags)], { cwd });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(readdirSync(cwd).sort()).toEqual(["in.csv", "r.json"]);
  expect(readFileSync(join(cwd, "r.json"), "utf8")).toBe("earlier");
});

test.each(["evaluate", "select", "tree", "predict"])("%s --help has examples and fits 100 columns", (command) => {
  const { status, stdout } = cutline([command, "--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Examples?:[\\s\\S]*cutline ${command} `));
  expect(widest(stdout)).toBeLessThanOrEqual(100);
});
