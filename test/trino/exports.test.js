import { fitTree, predict, treeToSql } from "cutline";
import { evaluateFile } from "cutline/node";
import { expect, test } from "vitest";
import { mixedRows } from "../support/sources.js";
import { fileOf, sql, tableOf } from "./tables.js";

const ROWS = mixedRows({ seed: 9, count: 1500, gaps: 0.08 }).map((row, id) => ({ id, ...row }));

test("an exported cut selects the same rows on Trino", async () => {
  // Thresholds of 17 digits, which Trino would take for decimals if they were written plainly.
  const rows = ROWS.map(({ id, rival, guess, confidence, cost }) => ({
    ...{
      id,
      y: rival + (id % 5) / 5 > 0.9 ? "yes" : "no",
      rival,
      guess: guess === "yes" ? "yes" : "no",
      confidence,
      cost,
    },
  }));
  const scores = new Map([
    ["rival", (row) => row.rival],
    ["rival + cost / 7", (row) => row.rival + row.cost / 7],
    [{ probabilities: [{ class: "no", column: "rival" }] }, (row) => 1 - row.rival],
    [
      { predicted: "guess", confidence: "confidence" },
      (row) => 0.5 + (row.guess === "yes" ? 0.5 : -0.5) * row.confidence,
    ],
  ]);
  const table = await tableOf(rows, { id: "INTEGER", cost: "INTEGER" });
  const { groups } = await evaluateFile(fileOf(rows), {
    target: "y",
    models: [...scores.keys()],
    cutoff: "recall:60%",
  });
  for (const [model, scoreOf] of [...scores.values()].entries()) {
    const { condition, threshold, weight } = groups[0].models[model].cutoff;
    const selected = (await sql(`SELECT id FROM ${table} WHERE ${condition.sql} ORDER BY id`)).flat();
    expect(selected).toEqual(rows.filter((row) => scoreOf(row) >= threshold).map(({ id }) => id));
    expect(selected).toHaveLength(weight);
  }
});

test("an exported tree puts every row in the same leaf on Trino, gaps and surrogates included", async () => {
  const predictors = ["score", "rival", "guess", "region", "week"];
  const fit = fitTree(ROWS, { target: "flag", predictors, categorical: ["week"], folds: 0, leaves: 25 });
  const leaves = Array.from(predict(fit.model, ROWS).leaf);
  expect(new Set(leaves).size).toBeGreaterThan(10);
  const table = await tableOf(ROWS, { id: "INTEGER" });
  expect((await sql(`SELECT\n${treeToSql(fit)} FROM ${table} ORDER BY id`)).flat()).toEqual(leaves);
});
