import { join } from "node:path";
import { evaluate } from "cutline";
import { evaluateFile } from "cutline/node";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { folderWith } from "../support/command.js";
import { seededRandom } from "../support/random.js";
import { OPTIONS, SHAPES, scoredRows } from "../support/scored.js";

// Enough rows to be divided among tasks.
const ROWS = 420_000;

/** From the sorted scores of the other rows: how many of them lie below each hit, ties counting half. */
function sortedAuc(hit, score) {
  const others = score.filter((_, row) => !hit[row]).sort();
  const hits = score.filter((_, row) => hit[row]).sort();
  let [below, reached, pairs] = [0, 0, 0];
  for (const own of hits) {
    while (others[below] < own) below++;
    while (others[reached] <= own) reached++;
    pairs += (below + reached) / 2;
  }
  return pairs / hits.length / others.length;
}

test.each(Object.entries(SHAPES))("%s scores, in a list of several parts", (_, shape) => {
  const random = seededRandom(5);
  const uniform = Float64Array.from({ length: ROWS }, random);
  const hit = Uint8Array.from(uniform, (u) => random() < u / 2);
  const score = uniform.map(shape);
  const { ranking } = evaluate({ hit, score }, { target: "hit", models: ["score"] }).groups[0].models[0];
  expectClose(ranking.auc, sortedAuc(hit, score), 1e-12);
  const sorted = score.toSorted();
  expect(ranking.quantiles.map((decile) => decile.minScore)).toEqual(
    ranking.quantiles.map((_, i) => sorted[(ROWS * (9 - i)) / 10] + 0),
  );
});

test.each([
  ["distinct", (row) => -row],
  ["tied", (row) => (row < ROWS * 0.3 ? 2 : row < ROWS * 0.9 ? 1 : 0)],
])("weights of 0.1 keep the edges of weights of 1 among %s scores", (_, scoreOf) => {
  const score = Float64Array.from({ length: ROWS }, (_, row) => scoreOf(row));
  const data = { score, hit: score.map((_, row) => Number(row % 7 === 0)), weight: score.map(() => 0.1) };
  const { quantiles } = evaluate(data, { target: "hit", models: ["score"], weight: "weight" }).groups[0].models[0]
    .ranking;
  const expected = quantiles.map((_, i) => [scoreOf((ROWS * i) / 10) + 0, scoreOf((ROWS * (i + 1)) / 10 - 1) + 0]);
  expect(quantiles.map((decile) => [decile.maxScore, decile.minScore])).toEqual(expected);
});

test("weights of 0.1 keep the curve of weights of 1", () => {
  const score = Float64Array.from({ length: ROWS }, (_, row) => -row);
  const data = { score, hit: score.map((_, row) => Number(row % 7 === 0)) };
  const thresholdsAt = (weight) =>
    evaluate(data, { target: "hit", models: ["score"], weight }).groups[0].models[0].ranking.curve.map(
      (cut) => cut.threshold,
    );
  expect(thresholdsAt(0.1)).toEqual(thresholdsAt(1));
});

test("any number of threads gives the result of the pure library, to the last bit", async () => {
  const rows = scoredRows({ seed: 9, count: ROWS + 40_000 }).map((row, i) => ({
    ...row,
    rival: Math.round(row.rival * 50) / 50,
    part: i % 20 > 0 ? "most" : `small ${i % 3}`,
  }));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n");
  const file = join(folderWith({ "rows.csv": lines }), "rows.csv");
  const options = { ...OPTIONS, models: ["score", "rival"], by: "part", compare: true };
  const expected = JSON.stringify(evaluate(rows, options).groups);
  for (const threads of [1, 3]) {
    const { groups } = await evaluateFile(file, { ...options, threads });
    expect(JSON.stringify(groups) === expected, `${threads} threads`).toBe(true);
  }
});
