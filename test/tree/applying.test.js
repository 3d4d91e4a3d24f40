import { evaluate, fitTree, predict, treeToSql } from "cutline";
import { expect, test } from "vitest";
import { Engine } from "../../src/sources/engine.ts";
import { expectClose } from "../support/close.js";
import { sampleColumns } from "./samples.js";

const GROWN = { target: "y", hit: "c1", folds: 0, minSplit: 2, minLeaf: 1 };

/** The leaves that DuckDB gives for the same columns. */
async function leavesBySql(model, columns) {
  const lists = Object.values(columns);
  const types = lists.map((values) => (values.some((value) => typeof value === "string") ? "VARCHAR" : "DOUBLE"));
  const declared = Object.keys(columns).map((name, i) => `"${name.replaceAll('"', '""')}" ${types[i]}`);
  const literal = (value) => (value === null ? "NULL" : `'${String(value).replaceAll("'", "''")}'`);
  const engine = new Engine(1);
  try {
    await engine.run(`CREATE TABLE t (${declared})`);
    await engine.run(`INSERT INTO t VALUES ${lists[0].map((_, row) => `(${lists.map((own) => literal(own[row]))})`)}`);
    return (await engine.rows(`SELECT ${treeToSql(model)} AS leaf FROM t ORDER BY rowid`)).map(({ leaf }) => leaf);
  } finally {
    await engine.close();
  }
}

async function expectSameLeaves(model, columns) {
  const leaves = [...predict(model, columns).leaf];
  expect(await leavesBySql(model, columns)).toEqual(leaves);
  return leaves;
}

test("SQL gives predict's leaf for missing, NaN, infinite and unseen values", async () => {
  const shape = { rows: 800, classes: 3, kinds: ["number", 20, "count", 4], missing: 0.2 };
  const { model } = fitTree(sampleColumns(shape), { ...GROWN, categorical: ["x2"] });
  const fresh = sampleColumns({ ...shape, seed: 2, kinds: ["number", 23, "count", 5], missing: 0.4 });
  fresh.x0 = fresh.x0.map((value, row) => [Number.NaN, Infinity, -Infinity][row % 20] ?? value);
  fresh.x3 = fresh.x3.map((value, row) => (row % 3 || !value ? value : ` ${value.toLowerCase()} `));
  expect(new Set(await expectSameLeaves(model, fresh)).size).toBeGreaterThan(80);
});

test("names and levels stay text, and match however they are spelt", async () => {
  const levels = ["O'Brien'); --", "İzmir", "ΟΔΟΣ", "café", "__proto__", "plain"];
  const name = 'a "b"\n-- c';
  const { model } = fitTree({ y: levels.map((_, i) => `c${+(i < 3 ? i !== 1 : i === 3)}`), [name]: levels }, GROWN);
  const leaves = await expectSameLeaves(model, { [name]: [...levels, "CAFÉ".normalize("NFD"), "new", null] });
  expect(leaves).toEqual([2, 1, 2, 2, 1, 1, 2, 1, 1]);
});

test("a level matches with tabs, line breaks and other spaces around it", async () => {
  const { model } = fitTree({ y: ["c0", "c0", "c1"], x: ["north", "north", "south"] }, GROWN);
  const x = ["\tsouth", "south\r\n", "\u00a0south ", "south\u3000", "so\tuth"];
  expect(await expectSameLeaves(model, { x })).toEqual([2, 2, 2, 2, 1]);
});

test("a flag matches by truth, and kept letter case keeps levels apart", async () => {
  const flag = fitTree({ y: ["c0", "c0", "c1"], x: ["No", "No", "Yes"] }, GROWN);
  expect(await expectSameLeaves(flag, { x: ["true", "YES", "false", "maybe"] })).toEqual([2, 2, 1, 1]);
  const genes = fitTree({ y: ["c0", "c0", "c1"], x: ["AA", "AA", "Aa"] }, { ...GROWN, letterCase: "keep" });
  expect(await expectSameLeaves(genes, { x: ["Aa", "AA", "aa"] })).toEqual([2, 1, 1]);
});

test("a very deep tree, and one of a single leaf, run as SQL", async () => {
  const x = Array.from({ length: 150 }, (_, row) => row / 2);
  const columns = { y: x.map((_, row) => `c${row % 2}`), x };
  const deep = fitTree(columns, { ...GROWN, maxDepth: 100 });
  expect(Math.max(...deep.nodes.map(({ depth }) => depth))).toBeGreaterThan(90);
  await expectSameLeaves(deep, columns);
  expect(await expectSameLeaves(fitTree(columns, { ...GROWN, leaves: 1 }), { other: [1, 2] })).toEqual([1, 1]);
});

test.each([
  [1, 1.0000000000000002],
  [1e308, 1.6e308],
  [-Infinity, Infinity],
  [-5e-324, 0],
  [3, Infinity],
])("%d and %d stay apart once saved", async (low, high) => {
  const columns = { y: ["c0", "c1"], x: [low, high] };
  const saved = JSON.parse(JSON.stringify(fitTree(columns, GROWN).model));
  expect(await expectSameLeaves(saved, columns)).toEqual([1, 2]);
});

test("evaluating the predictions gives the training figures, over several batches", () => {
  const columns = sampleColumns({ rows: 70_000, kinds: ["number", 5], missing: 0.1 });
  const fit = fitTree(columns, { target: "y", hit: "c1", folds: 0, maxDepth: 7, priors: "data" });
  const scored = evaluate({ y: columns.y, ...predict(fit, columns) }, { target: "y", hit: "c1" });
  const { ranking, misclassification } = scored.groups[0].models[0];
  expectClose(fit.evaluation.groups[0].models[0], { ranking: { auc: ranking.auc }, misclassification });
});

const SAVED = {
  ...{ format: "cutline-tree", version: 1, target: "y", classes: ["no", "yes"], hit: "yes", spelling: {} },
  predictors: [
    { name: "age", type: "number" },
    { name: "plan", type: "text" },
  ],
  nodes: [
    {
      splits: [
        { predictor: "age", threshold: 30, low: "left" },
        { predictor: "plan", left: ["basic"], right: ["gold"] },
      ],
      ...{ otherwise: "right", left: 1, right: 2 },
    },
    { leaf: 1, class: "yes", weights: [1, 3] },
    { leaf: 2, class: "no", weights: [9, 1] },
  ],
};

test("a model in format 1 applies as it is documented", () => {
  expect(predict(SAVED, { age: [30, 31, null, null], plan: ["gold", "basic", "basic", "new"] })).toEqual({
    predicted: ["yes", "no", "yes", "no"],
    "probability(no)": Float64Array.of(0.25, 0.9, 0.25, 0.9),
    "probability(yes)": Float64Array.of(0.75, 0.1, 0.75, 0.1),
    leaf: Int32Array.of(1, 2, 1, 2),
  });
  expect(() => predict(SAVED, { age: [1], plans: ["gold"] })).toThrow(/no column "plan". Did you mean "plans"/);
});

test.each([
  ["something else", (model) => delete model.format, /not a tree/],
  ["a newer format", (model) => (model.version = 2), /version 2, from a newer/],
  ["no classes", (model) => delete model.classes, /damaged: its "classes"/],
  ["a cycle", (model) => (model.nodes[0].left = 0), /node 0 lacks a child/],
  ["a lost node", (model) => model.nodes.pop(), /node 0 lacks a child/],
  ["a threshold that is text", (model) => (model.nodes[0].splits[0].threshold = "30"), /node 0 has a split/],
  ["an unlisted predictor", (model) => model.predictors.pop(), /node 0 has a split/],
  ["a leaf id that is code", (model) => (model.nodes[1].leaf = "1; DROP"), /node 1/],
  ["empty weights", (model) => (model.nodes[2].weights = [0, 0]), /node 2/],
])("a model with %s is refused", (_, damage, message) => {
  const model = structuredClone(SAVED);
  damage(model);
  expect(() => predict(model, { age: [1], plan: ["gold"] })).toThrow(message);
  expect(() => treeToSql(model)).toThrow(message);
});
