import { fitTree, predict } from "cutline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { seededRandom } from "../support/random.js";
import { referenceSequence } from "./reference.js";
import { sampleColumns } from "./samples.js";

const cases = (kinds, more) =>
  fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 20, max: 70 }),
    classes: fc.constantFrom(2, 2, 3, 4),
    kinds: fc.array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 4 }),
    missing: fc.constantFrom(0, 0.2),
    weighted: fc.boolean(),
    hasCosts: fc.boolean(),
    split: fc.constantFrom("gini", "gini", "entropy", "twoing", "class-probability"),
    minSplit: fc.integer({ min: 2, max: 12 }),
    minLeaf: fc.integer({ min: 1, max: 5 }),
    maxDepth: fc.constantFrom(3, 30),
    surrogates: fc.constantFrom(0, 1, 10),
    missingPenalty: fc.constantFrom(0, 1.5),
    levelPenalty: fc.constantFrom(0, 1),
    ...more,
  });

function agreesWithReference({ seed, rows, classes, kinds, missing, weighted, hasCosts, ...settings }) {
  const columns = sampleColumns({ seed, rows, classes, kinds, missing });
  const random = seededRandom(seed + 1);
  const names = Array.from({ length: classes }, (_, j) => `c${j}`);
  const shares = names.map(() => (hasCosts ? 1 + random() : 1));
  const priors = shares.map((share) => share / shares.reduce((all, own) => all + own));
  const costOf = () => (hasCosts && settings.split !== "class-probability" ? 1 + Math.floor(3 * random()) : 1);
  const costs = names.map((actual) => names.map((predicted) => (actual === predicted ? 0 : costOf())));
  const list = columns.y.map((y, row) => ({
    y: names.indexOf(y),
    w: weighted ? 0.1 + random() : 1,
    fold: row % 3,
    x: kinds.map((_, index) => columns[`x${index}`][row]),
  }));
  const fit = fitTree(
    { ...columns, w: list.map(({ w }) => w), fold: list.map(({ fold }) => fold) },
    {
      ...settings,
      ...{ target: "y", hit: "c1", foldColumn: "fold", leaves: 8, weight: weighted ? "w" : undefined },
      predictors: kinds.map((_, index) => `x${index}`),
      priors: Object.fromEntries(names.map((name, j) => [name, priors[j]])),
      errorCosts: names.flatMap((actual, j) => names.map((predicted, k) => ({ actual, predicted, cost: costs[j][k] }))),
    },
  );
  const expected = referenceSequence(list, { ...settings, priors, costs });
  expectClose(
    fit.sequence,
    expected.map(({ figures }) => figures),
    1e-7,
  );
  const { importance, leafOf } = expected[fit.chosen];
  for (const { predictor, relative } of fit.importance) expectClose(relative, importance[predictor.slice(1)], 1e-7);
  const { leaf, predicted } = predict(fit.model, columns);
  expect(predicted).toEqual(list.map((row) => names[leafOf(row).predicted]));
  for (const [index, row] of list.entries()) expectClose(fit.leaves[leaf[index] - 1].weights, leafOf(row).weights);
}

test("trees on numbers are those of an exhaustive search, ties included", () => {
  fc.assert(fc.property(cases(["number", "count"]), agreesWithReference), { numRuns: 80, endOnFailure: true });
});

// Uneven weights rule out equally good subsets, which the two searches would meet in different orders.
test("so are trees on levels", () => {
  const uneven = { weighted: fc.constant(true), minLeaf: fc.constant(1) };
  fc.assert(fc.property(cases(["number", 3, 6], uneven), agreesWithReference), { numRuns: 60, endOnFailure: true });
});

test("so are subsets for three classes under a leaf size", () => {
  const three = { weighted: fc.constant(true), classes: fc.constant(3) };
  fc.assert(fc.property(cases([4, 6], three), agreesWithReference), { numRuns: 30, endOnFailure: true });
});
