import { fitTree, predict } from "cutline";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { seededRandom } from "../support/random.js";
import { sampleColumns } from "./samples.js";

const BASE = { target: "y", hit: "c1" };
const mixed = sampleColumns({ rows: 600, kinds: ["number", 5, "count"], missing: 0.1 });
const pick = (columns, rows) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, rows.map((row) => values[row])]));
const validated = (fit) => fit.evaluation.groups[1].models[0];
const codesOf = (fit) => fit.evaluation.warnings.map(({ code }) => code);

test("frequency weights give the tree, the costs and the errors of repeated rows", () => {
  const columns = { ...mixed, fold: mixed.y.map((_, row) => row % 4) };
  const n = mixed.y.map((_, row) => 1 + ((row * 7) % 3));
  const options = { ...BASE, foldColumn: "fold" };
  const rows = n.flatMap((times, row) => Array(times).fill(row));
  const { model, sequence, leaves, importance, ...repeated } = fitTree(pick(columns, rows), options);
  const counted = fitTree({ ...columns, n }, { ...options, weight: "n", frequencyWeights: true });
  expectClose(counted, { model, sequence, leaves, importance });
  expectClose(validated(counted).ranking.aucInterval, validated(repeated).ranking.aucInterval);
});

test("weights of 0.1 behave like weights of 1", () => {
  const plain = fitTree(mixed, BASE);
  const light = fitTree(mixed, { ...BASE, weight: 0.1 });
  expectClose(light, { sequence: plain.sequence, importance: plain.importance });
  expectClose(validated(light).ranking.auc, validated(plain).ranking.auc);
});

test("the records of a counted row are shared among the folds", () => {
  const table = { y: ["c0", "c1", "c0", "c1"], x: ["a", "a", "b", "b"], n: [9000, 1000, 30, 170] };
  const fit = fitTree(table, { ...BASE, weight: "n", frequencyWeights: true });
  expect(fit.method.validation.folds).toBe(10);
  expect(validated(fit).misclassification.classes.map(({ predicted }) => predicted)).toEqual([
    [9000, 30],
    [1000, 170],
  ]);
  expect(fit.evaluation.groups.map(({ rows }) => rows)).toEqual([4, 4]);
});

test("a test set takes no part in growing, and is scored as predict scores it", () => {
  const held = mixed.y.map((_, row) => row % 3 === 0);
  const [tested, trained] = [true, false].map((side) =>
    pick(
      mixed,
      [...held.keys()].filter((row) => held[row] === side),
    ),
  );
  const options = { ...BASE, priors: "data", leaves: 9 };
  const fit = fitTree({ ...mixed, held }, { ...options, testWhen: "held" });
  expect(fit.model).toEqual(fitTree(trained, { ...options, folds: 0 }).model);
  const wrong = predict(fit, tested).predicted.filter((name, row) => name !== tested.y[row]).length;
  expectClose(validated(fit).misclassification.overall, {
    misclassified: wrong,
    relativeCost: fit.sequence[fit.chosen].validationCost,
  });
});

test("random folds and test sets are stratified, and follow the seed", () => {
  const hits = mixed.y.filter((name) => name === "c1").length;
  expect(fitTree(mixed, { ...BASE, testShare: 0.3 }).evaluation.groups[1].hits).toBe(Math.round(0.3 * hits));
  expect(fitTree(mixed, { ...BASE, seed: 5 })).toEqual(fitTree(mixed, { ...BASE, seed: 5 }));
  expect(fitTree(mixed, { ...BASE, seed: 5 }).sequence).not.toEqual(fitTree(mixed, BASE).sequence);
});

test.each([{}, { testShare: 0.25 }, { leaves: 3, folds: 0 }])("the resolved options repeat the run: %o", (more) => {
  const fit = fitTree(mixed, { ...BASE, ...more });
  expect(fitTree(mixed, fit.options)).toEqual(fit);
});

test("held-out rows are ranked by place, so a tree of one leaf is no worse than chance", () => {
  const fit = fitTree(mixed, { ...BASE, leaves: 1, folds: 7 });
  expect(validated(fit).ranking.auc).toBe(0.5);
  expect(validated(fit).stability).toBeNull();
  expect(codesOf(fit)).toContain("one-leaf");
});

test("a cut chosen on the folds can be applied to the final tree", () => {
  const fit = fitTree(mixed, { ...BASE, leaves: 8, cutoff: "top:30%", revenue: 10, cost: 4 });
  const { cutoff, ranking } = validated(fit);
  const scores = [...predict(fit, mixed)["probability(c1)"]];
  const count = (holds) => scores.filter(holds).length;
  const selected = count((p) => p > cutoff.threshold) + cutoff.tieShare * count((p) => p === cutoff.threshold);
  expect(selected).toBeCloseTo(180, 8);
  expect(scores).toContain(ranking.bestProfit.threshold);
  expect(ranking.bestProfit.condition.sql).toMatch(/^"probability\(c1\)" >= /);
});

test("a population's hit rate sets the data's priors", () => {
  const fit = fitTree(mixed, { ...BASE, priors: "data", populationRate: 0.2 });
  expectClose(fit.method.priors, [0.8, 0.2]);
  expectClose(validated(fit).misclassification.overall.relativeCost, fit.sequence[fit.chosen].validationCost);
});

test("values whose tags wrap around are still told apart", () => {
  // With 2 ** 16 rows a tag has 14 bits. Once `group` has split, neighbours in its first half share a tag.
  const x = Array.from({ length: 2 ** 16 }, (_, row) => row / 2);
  const group = x.map((_, row) => +(row % (2 ** 14 - 1) !== 0));
  const y = x.map((_, row) => (group[row] === 0 && row > 20_000 ? "c1" : "c0"));
  const fit = fitTree({ y, x, group }, { ...BASE, folds: 0, minSplit: 2, minLeaf: 1 });
  expect(fit.leaves.map(({ weights }) => weights)).toEqual([
    [2, 0],
    [0, 3],
    [2 ** 16 - 5, 0],
  ]);
});

test("a random postcode is held back, and thousands of levels with a signal are not", () => {
  const random = seededRandom(3);
  const columns = sampleColumns({ rows: 9000, classes: 3, kinds: [2000] });
  const postcode = columns.y.map(() => `P${Math.floor(500 * random())}`);
  const signal = sampleColumns({ rows: 9000, classes: 3, kinds: ["number"] }).x0;
  expect(fitTree({ y: columns.y, postcode, signal }, { ...BASE, folds: 3 }).importance[0].predictor).toBe("signal");
  const y = postcode.map((code) => `c${code.slice(1) % 3}`);
  expect(fitTree({ y, postcode }, { ...BASE, folds: 0 }).sequence.at(-1)).toMatchObject({ leaves: 3, trainingCost: 0 });
  expect(fitTree(columns, { ...BASE, folds: 0 }).predictors[0].levels).toBeGreaterThan(1500);
});

test("identifiers and columns with other uses are left out, unless they are named", () => {
  const rows = [...mixed.y.keys()];
  const columns = {
    ...mixed,
    ...{ key: rows.map((row) => `K${row}`), line: rows.map((row) => 100 + ((row * 7) % 600)) },
    ...{ Partition: rows.map(() => "1_Training"), value: mixed.y.map((name) => (name === "c1" ? 50 : null)) },
  };
  const fit = fitTree(columns, { ...BASE, revenue: "value", cost: 1 });
  expect(fit.leftOut.map(({ column }) => column)).toEqual(["Partition", "value", "key", "line"]);
  expect(codesOf(fit)).toEqual(["identifier", "identifier"]);
  expect(fitTree(columns, { ...BASE, predictors: ["key", "line"], folds: 0 }).predictors).toHaveLength(2);
});

test("a rule names each predictor once", () => {
  const x = [0.1, 0.1, 0.2, 0.2, 0.7, 0.7, 0.7];
  const y = ["c0", "c0", "c1", "c1", "c0", "c0", "c0"];
  const { leaves } = fitTree({ y, x }, { ...BASE, folds: 0, minSplit: 2, minLeaf: 1 });
  expect(leaves.map(({ rule }) => rule)).toEqual(["x <= 0.15", "0.15 < x <= 0.45", "x > 0.45"]);
});

test.each([
  [{ y: mixed.y.map(() => "c1") }, {}, /"y" holds only "c1"/],
  [{ y: mixed.y.map((_, row) => row / 7) }, { hit: undefined }, /"y" holds amounts/],
  [{}, { hit: undefined }, /--hit/],
  [{}, { folds: 5, testShare: 0.2 }, /--folds and --test-share/],
  [{}, { predictors: ["y"] }, /is the target/],
  [{}, { ignore: ["x9"] }, /--ignore: there is no column "x9"/],
  [{}, { priors: "c0=1,c1=0" }, /costs nothing/],
  [{ t: mixed.y.map(() => false) }, { testWhen: "t" }, /test rows that --test-when takes/],
  [{ f: mixed.y.map(() => 1) }, { foldColumn: "f" }, /only one value/],
  [{ x0: mixed.x0.with(41, "12o") }, {}, /"x0", row 42: "12o" is not a number/],
  [{ v: mixed.y.map((_, row) => (row === 1 ? null : 5)) }, { revenue: "v" }, /"v", row 2: a hit has no revenue/],
])("bad input is refused by name (%#)", (columns, options, message) => {
  expect(() => fitTree({ ...mixed, ...columns }, { ...BASE, ...options })).toThrow(message);
});
