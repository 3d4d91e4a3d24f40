import fc from "fast-check";
import { expect } from "vitest";
import { expectClose } from "./close.js";
import { seededRandom } from "./random.js";
import { SHAPES, scoredRows } from "./scored.js";

/** Scored rows with a column of every kind that an evaluation reads. `null` is a missing value. */
export function mixedRows({ gaps = 0, ...recipe }) {
  const random = seededRandom(recipe.seed + 1);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const sometimes = (value, ...others) => (random() < gaps ? pick(null, ...others) : value);
  return scoredRows(recipe).map(({ hit, score, rival, weight, revenue, cost }) => ({
    bought: sometimes(hit ? pick("yes", "Yes", " yes") : "no", "NA"),
    flag: sometimes(hit),
    grade: sometimes(hit ? "a" : pick("b", "it's c")),
    spent: sometimes(Math.round(1e4 * (hit + random())) / 100),
    score: sometimes(score, Number.NaN, Infinity, -Infinity),
    rival,
    guess: sometimes(random() < 0.3 + 0.4 * hit ? "yes" : "no", "?"),
    confidence: 0.5 + Math.floor(50 * random()) / 100,
    weight: sometimes(weight, 0),
    revenue: hit ? revenue : sometimes(revenue),
    cost,
    region: sometimes(pick("north", "south", "o'hare", "Zürich"), "N/A"),
    week: sometimes(Math.floor(24 * random()) - 2.5),
    stage: pick("train", "test"),
  }));
}

export const csvOf = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((values) => `${values.map((value) => (Object.is(value, -0) ? "-0.0" : (value ?? ""))).join(",")}\n`)
    .join("");

export const anyRecipe = (count) =>
  fc.record({
    seed: fc.nat(),
    count,
    shape: fc.constantFrom(...Object.keys(SHAPES)),
    slope: fc.constantFrom(0.7, 0, -0.7, 50),
    weights: fc.constantFrom("unit", "tenths", "whole", "fractional"),
    gaps: fc.constantFrom(0.05, 0),
  });

/** Options for `mixedRows`: one choice from each list. */
export const anyOptions = fc
  .tuple(
    ...[
      [
        { target: "bought", models: ["score", "rival"] },
        { target: "flag", models: ["score"], rules: ["cost > 5 or region = 'north'"] },
        {
          target: "bought",
          models: ["rival", { predicted: "guess" }, { predicted: "guess", confidence: "confidence" }],
        },
        { target: "bought", models: [{ probabilities: [{ class: "no", column: "confidence" }] }, "score"] },
        { target: "grade", eachClass: true, models: ["score", "confidence * cost / 7"] },
        { target: "spent", models: ["score", { predicted: "revenue" }] },
        { target: "spent", hitWhen: "@TARGET > 120", models: ["rival", "-score"] },
      ],
      [{ weight: "weight" }, {}, { weight: "weight", frequencyWeights: true }, { weight: 0.1 }],
      [
        {},
        { revenue: "revenue", cost: "cost" },
        { revenue: 14, cost: 5, fixedCost: 25 },
        { revenue: "revenue", cost: 5, budget: 90 },
        { revenue: 14, cost: "cost", budget: 700, fixedCost: 10 },
      ],
      [{}, { by: "region" }, { by: "stage", cutoffFrom: "test" }, { by: "week", quantiles: 4 }],
      [{}, { where: "cost > 1 and not region = 'south'" }],
      [{}, { populationSize: 1e6 }, { populationRate: 0.02 }],
      [undefined, "ks", "f1", "cost", "top:37%", "recall:80%", "precision:50%", 0.5].map((cutoff) => ({ cutoff })),
    ].map((choices) => fc.constantFrom(...choices)),
  )
  .map((parts) => Object.assign({}, ...parts))
  .map((options) => (options.eachClass ? { ...options, populationRate: undefined } : options));

/** The result, or the refusal, of a promised evaluation. */
export const outcomeOf = (promise) =>
  promise.catch((error) => {
    if (error.name !== "CutlineError") throw error;
    return { refusal: { code: error.code, message: error.message } };
  });

/**
 * Two sources agree on every figure, up to rounding and any stated bound. Which blocks a long list keeps may differ, so
 * their curves are compared where they meet.
 */
export function expectSameResult(found, expected) {
  expect(found.refusal).toEqual(expected.refusal);
  if (expected.refusal) return;
  const { files, groups, ...rest } = structuredClone(expected);
  for (const [g, group] of groups.entries()) {
    for (const [m, model] of group.models.entries()) {
      const own = found.groups[g].models[m];
      if (!model.ranking) continue;
      const { auc, aucInterval, gini, averagePrecision, blocks, curve, ...exact } = model.ranking;
      const { errorBound = 0 } = own.ranking;
      expect(errorBound).toBeLessThanOrEqual(1e-5);
      expectClose(
        own.ranking,
        { auc, aucInterval, gini, averagePrecision },
        errorBound + 1e-10,
        `${group.name}: ${model.name}`,
      );
      expect(thresholdsOf(own), model.name).toEqual(thresholdsOf(model));
      const byThreshold = new Map(own.ranking.curve.map((cut) => [cut.threshold, cut]));
      const shared = curve.filter(({ threshold }) => byThreshold.has(threshold));
      expect(shared.length).toBeGreaterThan(0.7 * curve.length);
      for (const cut of shared) expectClose(byThreshold.get(cut.threshold), cut, 1e-8);
      const isWhole = blocks.maxScore.every((score, block) => score === blocks.minScore[block]);
      model.ranking = isWhole && blocks.length <= 1000 ? { ...exact, blocks, curve } : exact;
    }
  }
  expectClose(found, { ...rest, groups }, 1e-8);
}

/** Scores are compared exactly, since they may be closer together than any tolerance. */
const thresholdsOf = ({ ranking, cutoff }) => [
  ranking.bestProfit?.threshold,
  cutoff?.threshold,
  ranking.quantiles.map(({ minScore, maxScore }) => [minScore, maxScore]),
];
