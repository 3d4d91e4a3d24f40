import { evaluate } from "cutline";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { fixture, rowsInFile } from "../support/rows.js";

const customers = rowsInFile("examples/churn-scored.csv");

test.each(fixture("evaluation/scikit-learn.json").cases)(
  "$model on $partition, weighted by $weight, as scikit-learn measures it",
  ({ partition, model, weight, ...figures }) => {
    const { groups } = evaluate(customers, { target: "churn", models: [model], weight: weight ?? undefined });
    expectClose(groups.find((group) => group.name === partition).models[0], figures, 1e-12);
  },
);

test("intervals and paired tests, as pROC gives them", () => {
  const { groups } = evaluate(customers, {
    target: "churn",
    models: ["logistic", "boosting", "tree"],
    by: "contract",
    compare: true,
  });
  const expected = fixture("evaluation/proc.json").groups;
  expectClose(groups, expected, 1e-12);
  // Tiny p-values must be right in their own digits, too.
  const pValues = (all) => all.flatMap((group) => group.comparisons.map((comparison) => Math.log(comparison.pValue)));
  expect(Math.min(...pValues(expected))).toBeLessThan(-50);
  expectClose(pValues(groups), pValues(expected), 1e-9);
});
