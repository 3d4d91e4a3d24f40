import { evaluateFile } from "cutline/node";
import { test } from "vitest";
import { expectClose } from "./support/close.js";
import { projectPath } from "./support/command.js";

test("the example's best cut on the held-out partition", async () => {
  const result = await evaluateFile(projectPath("examples/churn-scored.csv"), {
    target: "churn",
    models: ["logistic"],
    revenue: "value",
    cost: 60,
  });
  expectClose(result.groups[1].models[0].ranking, {
    auc: 0.8445585508486664,
    bestProfit: { threshold: 0.287907, profit: 77050.35 },
  });
});
