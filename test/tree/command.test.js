import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fitTree } from "cutline";
import { fitTreeFile } from "cutline/node";
import { expect, test } from "vitest";
import { cutline, cutlineJson, folderWith, projectPath } from "../support/command.js";
import { sampleColumns, toCsv } from "./samples.js";

const CHURN = projectPath("examples/churn.csv");
const large = sampleColumns({ rows: 30_000, kinds: ["number", "count", 12, "number"], missing: 0.05 });
const largeFile = () => join(folderWith({ "large.csv": toCsv(large) }), "large.csv");
const OPTIONS = { target: "y", hit: "c1", folds: 8, maxDepth: 9 };

test("the result is the same on any number of threads, and without files", async () => {
  const file = largeFile();
  const expected = fitTree(large, OPTIONS);
  for (const threads of [1, 3]) {
    expect(await fitTreeFile(file, { ...OPTIONS, threads })).toEqual({ ...expected, files: [file] });
  }
});

test("a fit reports progress and can be cancelled", async () => {
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === "Cross-validating" && stop.abort(new Error("enough"));
  await expect(fitTreeFile(largeFile(), { ...OPTIONS, signal: stop.signal, onProgress })).rejects.toThrow("enough");
});

test("a tree that would not fit in memory is refused", async () => {
  const options = { ...OPTIONS, folds: 1000, memoryLimit: "64MB" };
  await expect(fitTreeFile(largeFile(), options)).rejects.toThrow(/need about \d+ MB, more than the limit of 64 MB/);
});

test("the summary leads with the answer and fits 100 columns, however large the tree", () => {
  const { stdout } = cutline(["tree", CHURN, "--target", "churn", "--folds", "3", "--leaves", "4"]);
  expect(stdout).toMatch(/^A tree of 4 leaves for churn/);
  expect(stdout).toContain("├─ contract is One year or Two year: 3,168 rows, 6.8% Yes → No (leaf 1)");
  const whole = cutline(["tree", CHURN, "--target", "payment_method", "--folds", "0"]).stdout;
  expect(whole).toContain("The top of the tree");
  expect((stdout + whole).split("\n").filter((line) => line.length > 100)).toEqual([]);
});

test("--save and --out write the model and its SQL, but never over each other or the input", () => {
  const cwd = folderWith({ "in.csv": "y,x,old\n0,1,70\n0,2,10\n1,3,80\n1,4,20\n1,5,5\n" });
  const args = ["tree", "in.csv", "--target", "y", "--folds", "0", "--min-split", "2", "--min-leaf", "1"];
  const fit = cutlineJson([...args, "--where", "x < 5", "--save", "m.json", "--out", "t.sql"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "m.json"), "utf8"))).toEqual(fit.model);
  expect(readFileSync(join(cwd, "t.sql"), "utf8")).toContain('WHEN "x" <= 2.5e0 THEN TRUE');
  expect(cutline([...args, "--save", "in.csv"], { cwd }).status).toBe(2);
  expect(cutline([...args, "--save", "a.json", "--out", "a.json"], { cwd }).status).toBe(2);
});
