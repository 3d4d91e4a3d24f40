import { join } from "node:path";
import { evaluateFile } from "cutline/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { folderWith } from "../support/command.js";
import { anyOptions, anyRecipe, csvOf, expectSameResult, mixedRows, outcomeOf } from "../support/sources.js";

const fileOf = (text) => join(folderWith({ "rows.csv": text }), "rows.csv");

/** No data fits in one byte. */
const onDisk = (file, options) => evaluateFile(file, { ...options, memoryLimit: 1 });

async function expectAgreement(text, options) {
  const file = fileOf(text);
  const expected = await outcomeOf(evaluateFile(file, options));
  expectSameResult(await outcomeOf(onDisk(file, options)), expected);
  return expected;
}

test.each([
  { size: "short", count: fc.integer({ min: 1, max: 80 }), numRuns: 20 },
  { size: "long", count: fc.integer({ min: 5000, max: 9000 }), numRuns: 6 },
])("$size lists give the same result on disk as in memory", async ({ count, numRuns }) => {
  let evaluated = 0;
  const agrees = async (recipe, options) => {
    const { refusal } = await expectAgreement(csvOf(mixedRows(recipe)), { ...options, compare: true });
    evaluated += !refusal;
  };
  await fc.assert(fc.asyncProperty(anyRecipe(count), anyOptions, agrees), { numRuns, endOnFailure: true });
  expect(evaluated).toBeGreaterThan(numRuns / 2);
});

test("paired tests agree over several pages of placements, with ties that outlast a chunk", async () => {
  const rows = mixedRows({ seed: 3, count: 90_000, shape: "half one tie" });
  const text = csvOf(rows.map(({ flag, score, rival, cost, stage }) => ({ flag, score, rival, cost, stage })));
  const rules = Array.from({ length: 8 }, (_, i) => `cost > ${i}`);
  const options = { target: "flag", models: ["score", "rival"], rules, by: "stage", cutoffFrom: "test", compare: true };
  const { groups } = await expectAgreement(text, options);
  expect(groups[1].comparisons).toHaveLength(45);
});

test("an edge that falls between two long ties of small weights takes neither by halves", async () => {
  const lines = (count, line) => `${line}\n`.repeat(count);
  const file = fileOf(`y,s\n${lines(300_000, "1,0.9")}${lines(700_000, "0,0.2")}`);
  const { groups } = await onDisk(file, { target: "y", models: ["s"], weight: 0.1, cutoff: "top:30%" });
  expectClose(groups[0].models[0].cutoff, { threshold: 0.9, tieShare: 1, weight: 30_000 }, 1e-13);
});

test.each([
  ["a negative weight", "y,s,w\n,1,-9\n1,2,1\n0,,-2\n0,1,-3", { weight: "w" }, /"w", row 4: -2 is negative/],
  ["a huge weight", "y,s,w\n1,2,1\n0,1,1e60", { weight: "w" }, /row 3: 1e\+60 is the largest/],
  ["a hit without revenue", "y,s,r\n0,2,\n1,2,5\n1,1,", { revenue: "r" }, /"r", row 4: a hit has no revenue/],
  ["an infinite cost", "y,s,c\n0,2,1\n1,2,inf", { cost: "c" }, /row 3: Infinity is not an amount/],
  ["text among the scores", "y,s\n0,2\n1,high", {}, /"s", row 3: "high" is not a number/],
  ["a condition that keeps nothing", "y,s\n0,2\n1,3", { where: "s > 5" }, /2 not kept by --where/],
  ["no complete row", "y,s\n0,\n1,\n,3", {}, /1 missing y, 2 missing s/],
  ["a header alone", "y,s\n", {}, /no rows/],
])("%s is refused in the same words", async (_, text, options, message) => {
  const { refusal } = await expectAgreement(text, { target: "y", models: ["s"], ...options });
  expect(refusal.message).toMatch(message);
});

test("a column of identifiers is refused as groups, and ignored as a guessed partition", async () => {
  const text = `y,s,Partition\n${Array.from({ length: 25_000 }, (_, i) => `${i % 2},${i % 7},id${i}\n`).join("")}`;
  const options = { target: "y", models: ["s"] };
  expect((await expectAgreement(text, { ...options, by: "Partition" })).refusal.code).toBe("too-large");
  expect((await expectAgreement(text, options)).groups).toHaveLength(1);
});
