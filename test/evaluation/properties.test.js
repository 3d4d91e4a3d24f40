import { evaluate } from "cutline";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import {
  naiveBest,
  naiveBestProfit,
  naiveCalibration,
  naiveCuts,
  naiveEstimate,
  naivePlacements,
  naiveQuantiles,
  naiveRanking,
} from "../support/naive.js";
import { seededRandom } from "../support/random.js";
import { anyRows, OPTIONS, scoredRows } from "../support/scored.js";

const modelOf = (rows, options) => evaluate(rows, { ...OPTIONS, ...options }).groups[0].models[0];
const edges = (count) => Array.from({ length: count }, (_, i) => (i + 1) / count);
const hasBothClasses = (rows) => rows.some((row) => row.hit) && rows.some((row) => !row.hit);

// Long lists are divided into ranges and keep only an outline of their blocks, so they take other paths.
describe.each([
  { size: "short", rowsOf: anyRows(fc.integer({ min: 1, max: 60 })), numRuns: 150 },
  { size: "long", rowsOf: anyRows(fc.integer({ min: 2200, max: 4200 })), numRuns: 12 },
])("$size lists, against the definitions", ({ rowsOf, numRuns }) => {
  const holds = (...parts) => fc.assert(fc.property(rowsOf, ...parts), { numRuns });

  test("AUC, its interval, KS, average precision and calibration", () =>
    holds((rows) => {
      const { ranking, calibration } = modelOf(rows);
      expectClose(ranking, naiveRanking(rows));
      expectClose(
        calibration,
        rows.every(({ score }) => score >= 0 && score <= 1) ? naiveCalibration(rows) : null,
        1e-12,
      );
    }));

  test("quantiles", () =>
    holds(fc.constantFrom(2, 3, 7, 10), fc.constantFrom(0, 25), (rows, quantiles, fixedCost) => {
      const expected = naiveQuantiles(rows, edges(quantiles), fixedCost);
      const found = modelOf(rows, { quantiles, fixedCost }).ranking.quantiles;
      expectClose(found, expected);
      expect(found.map((quantile) => [quantile.minScore, quantile.maxScore])).toEqual(
        expected.map((quantile) => [quantile.minScore, quantile.maxScore]),
      );
    }));

  test("the curve has real cuts, and all of them up to a thousand", () =>
    holds((rows) => {
      const cuts = naiveCuts(rows);
      const { curve } = modelOf(rows).ranking;
      const byThreshold = new Map(cuts.map((cut) => [cut.threshold, cut]));
      expectClose(curve, cuts.length <= 1001 ? cuts : curve.map(({ threshold }) => byThreshold.get(threshold)));
      expect(curve.at(-1).depth).toBe(1);
    }));

  test("the most profitable cut, with any mix of columns and constants, and within a budget", () =>
    holds(
      fc.constantFrom("revenue", 14),
      fc.constantFrom("cost", 5),
      fc.constantFrom(0, 25),
      fc.constantFrom(undefined, 0, 0.3, 1.1),
      (rows, revenue, cost, fixedCost, perRow) => {
        const priced = rows.map((row) => ({ ...row, revenue: row[revenue] ?? revenue, cost: row[cost] ?? cost }));
        const budget = perRow && perRow * rows.length;
        const { bestProfit } = modelOf(rows, { revenue, cost, fixedCost, budget }).ranking;
        const expected = naiveBestProfit(priced, fixedCost, budget);
        expectClose(bestProfit, expected);
        expect(bestProfit.threshold).toBe(expected.threshold);
      },
    ));

  test("every cut-off rule", () =>
    holds((rows) => {
      fc.pre(hasBothClasses(rows));
      const cuts = naiveCuts(rows);
      const all = cuts.at(-1);
      const middle = cuts[cuts.length >> 1];
      const expected = new Map([
        ["ks", naiveBest(cuts, (cut) => cut.gain - cut.falsePositiveRate)],
        ["f1", naiveBest(cuts, (cut) => (2 * cut.hits) / (cut.weight + all.hits))],
        ["cost", naiveBest(cuts, (cut) => 3 * cut.hits - (cut.weight - cut.hits))],
        ["recall:80%", cuts.find((cut) => cut.gain >= 0.8 - 1e-11)],
        ["precision:50%", cuts.findLast((cut) => cut.weight === 0 || cut.response >= 0.5 - 1e-11)],
        [
          "top:37%",
          naiveQuantiles(rows, [0.37]).map(({ cumulative, minScore }) => ({ ...cumulative, threshold: minScore }))[0],
        ],
        [middle.threshold, middle],
      ]);
      for (const [rule, cut] of expected) {
        const { cutoff, misclassification } = modelOf(rows, { cutoff: rule, errorCosts: ["1:0=3"] });
        expect(cutoff.threshold, rule).toBe(cut.threshold);
        expectClose(cutoff, cut, 1e-9, String(rule));
        expectClose(misclassification.classes[1].predicted, [all.hits - cut.hits, cut.hits]);
      }
    }));

  test("the paired test", () =>
    holds(fc.boolean(), (rows, frequencyWeights) => {
      fc.pre(hasBothClasses(rows) && !(frequencyWeights && rows[0].weight === 0.1));
      const [comparison] = evaluate(rows, { ...OPTIONS, models: ["score", "rival"], compare: true, frequencyWeights })
        .groups[0].comparisons;
      const rival = naivePlacements(rows.map((row) => ({ ...row, score: row.rival })));
      const { mean, interval } = naiveEstimate(
        rows,
        naivePlacements(rows).map((own, i) => own - rival[i]),
        frequencyWeights,
      );
      expectClose(comparison, { aucDifference: mean, interval });
    }));
});

describe("invariances", () => {
  const holds = (...parts) =>
    fc.assert(fc.property(anyRows(fc.constantFrom(5, 40, 300, 2500)), ...parts), { numRuns: 40 });
  // Where the outline merges its blocks may differ by rounding; no figure may.
  const figuresOf = ({ ranking: { blocks, curve, ...ranking }, ...model }) => ({ ...model, ranking });

  test("row order changes nothing", () =>
    holds(fc.nat(), (rows, seed) => {
      const random = seededRandom(seed);
      const shuffled = rows
        .map((row) => [random(), row])
        .sort(([a], [b]) => a - b)
        .map(([, row]) => row);
      expectClose(modelOf(shuffled), figuresOf(modelOf(rows)));
    }));

  test("a frequency weight is repeated rows", () =>
    holds((rows) => {
      const counted = rows.map((row) => ({ ...row, weight: Math.ceil(row.weight) }));
      const repeated = counted.flatMap((row) => Array(row.weight).fill(row));
      expectClose(modelOf(counted, { frequencyWeights: true }), figuresOf(modelOf(repeated, { weight: undefined })));
    }));

  test("a population is the rows reweighted, with no more evidence", () =>
    holds((rows) => {
      fc.pre(hasBothClasses(rows));
      const { weight, hits } = naiveCuts(rows).at(-1);
      const reweighted = rows.map((row) => ({
        ...row,
        weight: row.weight * 5000 * (row.hit ? 0.03 / hits : 0.97 / (weight - hits)),
      }));
      const scaled = modelOf(rows, { populationRate: 0.03, populationSize: 5000 });
      expectClose(scaled, figuresOf(modelOf(reweighted)));
      expectClose(scaled.ranking.aucInterval, modelOf(rows).ranking.aucInterval);
    }));

  test("a group is evaluated as if its rows were alone, and dropped rows as if they were not there", () =>
    holds((rows) => {
      const grouped = rows.map((row, i) => ({ ...row, part: ["b", "a", null][i % 3] }));
      const spoiled = grouped.flatMap((row) => [{ ...row, score: null }, row, { ...row, weight: 0 }]);
      const result = evaluate(spoiled, { ...OPTIONS, by: "part" });
      expect(result.groups.map((group) => group.name)).toEqual(["a", "b", "(missing)"]);
      expect(result.rows).toMatchObject({ read: 3 * rows.length, used: rows.length });
      for (const [index, part] of ["a", "b", null].entries()) {
        const alone = modelOf(
          grouped.filter((row) => row.part === part),
          { by: "part" },
        );
        expectClose(result.groups[index].models[0].ranking, figuresOf(alone).ranking);
      }
    }));

  test("a result is plain JSON, with no NaN, infinity or negative zero", () =>
    holds((rows) => {
      const result = evaluate(rows, { ...OPTIONS, models: ["score", "rival"], compare: true });
      expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    }));
});

test("a carried cut and stability bands are exact in every group of long lists", () => {
  const parts = ["a", "b", "c"].map((part, seed) =>
    scoredRows({ seed, count: 3000 }).map((row) => ({ ...row, part, score: row.score ** (1 + seed / 4) })),
  );
  const { groups } = evaluate(parts.flat(), { ...OPTIONS, by: "part", cutoffFrom: "b", reference: "c", quantiles: 7 });
  const { threshold } = naiveBestProfit(parts[1]);
  const floors = [
    ...naiveQuantiles(parts[2], edges(7))
      .map((quantile) => quantile.minScore)
      .slice(0, -1),
    -Infinity,
  ];
  const sharesOf = (rows) => {
    const weightIn = (test) => rows.reduce((sum, row) => sum + (test(row.score) ? row.weight : 0), 0);
    return floors.map(
      (floor, band) => weightIn((score) => score >= floor && score < (floors[band - 1] ?? 2)) / weightIn(() => true),
    );
  };
  const reference = sharesOf(parts[2]);
  for (const [index, rows] of parts.entries()) {
    const { profit } = naiveCuts(rows).findLast((cut) => cut.threshold >= threshold);
    const psi = sharesOf(rows).reduce(
      (sum, share, band) => sum + (share - reference[band]) * Math.log(share / reference[band]),
      0,
    );
    expectClose(groups[index].models[0], {
      cutoff: { threshold, profit, chosenOn: "b" },
      stability: index === 2 ? null : psi,
    });
  }
});
