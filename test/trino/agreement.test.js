import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { scoredRows } from "../support/scored.js";
import { anyOptions, anyRecipe, mixedRows } from "../support/sources.js";
import { expectAgreement, fileOf, onTrino, tableAs, tableOf } from "./tables.js";

test("any options give the same result on Trino as locally", async () => {
  let evaluated = 0;
  const agrees = async (recipe, options) => {
    const rows = mixedRows(recipe);
    evaluated += !(await expectAgreement(await tableOf(rows), fileOf(rows), options)).refusal;
  };
  const property = fc.asyncProperty(anyRecipe(fc.constantFrom(40, 300, 2500)), anyOptions, agrees);
  await fc.assert(property, { numRuns: 8, endOnFailure: true });
  expect(evaluated).toBeGreaterThan(4);
});

const MONEY = { revenue: "revenue", cost: "cost" };

// Longer than what comes back score by score, so that ranges are split, and some never down to one score.
test.each([
  [{ shape: "uniform" }, { weight: "weight", ...MONEY, budget: 60_000, cutoff: "f1", populationRate: 0.3 }],
  [
    { shape: "both signs of every size", slope: -0.7 },
    { cutoff: "recall:80%", revenue: 14, cost: 5, fixedCost: 25 },
  ],
  [
    { shape: "clustered", slope: 0 },
    { weight: 0.1, cutoff: "cost", errorCosts: ["1:0=1.5"], ...MONEY },
  ],
  [{ shape: "half one tie" }, { weight: "weight", frequencyWeights: true, cutoff: "precision:65%" }],
])("a long list agrees: %j %j", async (recipe, options) => {
  const rows = scoredRows({ seed: 5, count: 100_000, ...recipe }).map(({ rival, ...row }) => row);
  const { groups } = await expectAgreement(await tableOf(rows), fileOf(rows), {
    target: "hit",
    models: ["score"],
    ...options,
  });
  expect(groups[0].models[0].ranking.errorBound).toBeGreaterThan(0);
});

const numbered = (count) =>
  `(SELECT 1000 * a + b AS i FROM UNNEST(sequence(0, ${count / 1000 - 1})) AS x (a), UNNEST(sequence(0, 999)) AS y (b))`;

test("where every other row is a hit, the one best cut among many level ones is found", async () => {
  // Rows alternate, starting at the top with a non-hit, except for one pair that has changed places.
  const table = await tableAs(
    `SELECT -i AS score, IF(i IN (234566, 234567), 1 - i % 2, i % 2) AS hit FROM ${numbered(5e5)}`,
  );
  const { groups } = await onTrino(table, { target: "hit", models: ["score"], revenue: 2, cost: 1, cutoff: "ks" });
  const [{ ranking, cutoff }] = groups[0].models;
  expectClose(ranking, { ks: 1 / 250_000, bestProfit: { threshold: -234566, profit: 1 } }, 1e-13);
  expect(cutoff.threshold).toBe(-234566);
  expectClose(ranking.auc, 0.5 - 0.5 / 250_000 + 1 / 250_000 ** 2, ranking.errorBound);
  expect(ranking.errorBound).toBeLessThanOrEqual(1e-5);
});

test("an edge that falls between two long ties of small weights takes neither by halves", async () => {
  const table = await tableAs(`SELECT IF(i < 3e5, 0.9, 0.2) AS s, i < 3e5 AS y, 1e-1 AS w FROM ${numbered(1e6)}`);
  const { groups } = await onTrino(table, { target: "y", models: ["s"], weight: "w", cutoff: "top:30%" });
  expectClose(groups[0].models[0].cutoff, { threshold: 0.9, tieShare: 1, weight: 30_000 }, 1e-14);
  expect(groups[0].models[0].ranking).not.toHaveProperty("errorBound");
});
