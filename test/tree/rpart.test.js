import { fitTreeFile } from "cutline/node";
import { expect, test } from "vitest";
import { projectPath } from "../support/command.js";
import { fixture } from "../support/rows.js";

test.each(fixture("tree/rpart.json"))("grows rpart's tree: $name", async ({ file, options, cost, leaves }) => {
  const fit = await fitTreeFile(projectPath(`examples/${file}`), options);
  expect(fit.leaves.map(({ rows }) => rows).sort((a, b) => a - b)).toEqual(leaves);
  expect(fit.sequence.at(-1).trainingCost).toBeCloseTo(cost, 10);
  expect(fit.evaluation.groups[0].models[0].misclassification.overall.relativeCost).toBeCloseTo(cost, 10);
});
