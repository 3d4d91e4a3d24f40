// Files that users saved with earlier versions. Every later version must open them: never change one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { predict } from "cutline";
import { toHtml, toText } from "cutline/report";
import { expect, test } from "vitest";
import { expectClose } from "./support/close.js";
import { cutlineJson, folderWith, projectPath } from "./support/command.js";
import { naiveBestProfit } from "./support/naive.js";
import { fixture, rowsInFile, rowsOf } from "./support/rows.js";

const SAMPLE = "test/fixtures/inputs/sample.csv";
const stored = (name) => projectPath(`test/fixtures/stored/${name}`);
const customers = rowsInFile(SAMPLE).map((row) => ({
  ...{ customer: row.customer, hit: row.churn === "Yes", score: row.tree * row.value },
  ...{ weight: 1, revenue: Number(row.value), cost: 60 },
}));
const best = naiveBestProfit(customers, 100);

test("an options file of format 1 repeats its run", () => {
  const [group] = cutlineJson(["evaluate", projectPath(SAMPLE), "--config", stored("options-1.json")]).groups;
  expect(group.models.map((model) => model.name)).toEqual(["tree", "expected value", "tenure <= 6"]);
  expectClose(group.models[1], {
    cutoff: best,
    ranking: { quantiles: { length: 4 } },
    misclassification: {
      classes: [
        { prior: 0.7, costs: [0, 2] },
        { prior: 0.3, costs: [3, 0] },
      ],
    },
  });
});

test("a result of format 1 selects its rows and makes its report", () => {
  const cwd = folderWith();
  cutlineJson(["select", projectPath(SAMPLE), "--from", stored("result-1.json"), "--out", "list.csv"], { cwd });
  const listed = rowsOf(readFileSync(join(cwd, "list.csv"), "utf8").trim().split("\n"));
  const expected = customers.filter(({ score }) => score >= best.threshold).sort((a, b) => b.score - a.score);
  expect(listed.map((row) => row.customer)).toEqual(expected.map((row) => row.customer));
  for (const render of [toText, toHtml])
    expect(render(fixture("stored/result-1.json"))).toContain(`${expected.length} rows`);
});

test.each(["tree-1.json", "tree-result-1.json"])("%s predicts by its splits and surrogates", (name) => {
  const blank = { Age: null, Expenses: null, Income: null, Amount: null, Price: null };
  const applicants = [
    { ...blank, Seniority: 2, Records: "no", Job: "fixed" },
    { ...blank, Seniority: 2.5, Records: "NO", Job: "partime" },
    { ...blank, Seniority: null, Records: "yes", Job: "others" },
    { ...blank, Seniority: null, Records: "no", Job: "fixed" },
    { ...blank, Seniority: 3, Records: "yes", Job: "unheard of" },
  ];
  const { leaf, predicted } = predict(fixture(`stored/${name}`), applicants);
  expect([...leaf]).toEqual([1, 2, 3, 4, 5]);
  expect(predicted).toEqual(["good", "bad", "bad", "good", "bad"]);
});

test("a tree's result of format 1 makes its report", () => {
  for (const render of [toText, toHtml])
    expect(render(fixture("stored/tree-result-1.json"))).toContain("5 leaves for Status");
});
