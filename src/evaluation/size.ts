import { CutlineError, counted } from "../data/error.js";
import { LIMITS } from "../data/limits.js";
import { sum } from "../measures/ratio.js";
import type { Plan } from "./plan.js";
import type { Source } from "./source.js";

/** Refuses, before anything is ranked, a result that would not fit in memory. */
export function checkSize({ models, depths, options }: Plan, { grouping, hits, predictions }: Source): void {
  const groups = grouping.names.length * hits.length;
  const fewerModels = "compare fewer models at a time";
  const perGroup = [
    { count: models.length, what: "models", limit: LIMITS.rankings, remedy: fewerModels },
    {
      count: models.length * depths.length,
      what: "quantiles",
      limit: LIMITS.quantileRows,
      remedy: "ask for fewer --quantiles",
    },
    {
      count: sum(predictions.map((prediction) => (prediction?.classes.length ?? 0) ** 2)),
      what: "cells of misclassification tables",
      limit: LIMITS.tableCells,
      remedy: "merge rare classes",
    },
    {
      count: options.compare ? (models.length * (models.length - 1)) / 2 : 0,
      what: "paired tests",
      limit: LIMITS.pairs,
      remedy: fewerModels,
    },
  ];
  const passed = perGroup.find(({ count, limit }) => groups * count > limit);
  if (!passed) return;
  const fewerGroups = grouping.column === null ? "Leave out --each-class" : "Give --by a column with fewer values";
  throw new CutlineError(
    "too-large",
    `The result would hold ${counted(groups * passed.count)} ${passed.what} over all its groups, and the limit is ${counted(passed.limit)}. ` +
      `${groups > 1 ? fewerGroups : "Use fewer models"}, or ${passed.remedy}.`,
  );
}
