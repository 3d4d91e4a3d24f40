import { evaluate } from "cutline";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseCutoff } from "../../src/evaluation/cutoff-option.ts";
import { cutAt } from "../../src/measures/criteria.ts";
import { chooseTop, ksOf, mostProfitable } from "../../src/measures/cutoffs.ts";
import { errorsOf } from "../../src/sources/trino/bounds.ts";
import { listFrom } from "../../src/sources/trino/ranges.ts";
import { splitsOf } from "../../src/sources/trino/refine.ts";
import { expectClose } from "../support/close.js";
import { anyRows, OPTIONS } from "../support/scored.js";

// Meeting the bound would split a list of this size almost score by score, and leave no search to test.
vi.mock("../../src/sources/trino/bounds.ts", async (original) => ({
  ...(await original()),
  partsForBound: ({ shares }) => shares.map(() => 1),
}));

/** What a cluster would return for some rows, which are in descending order. */
function rangeOf(own) {
  const sum = (term) => own.reduce((all, row) => all + row.weight * term(row), 0);
  return {
    ...{ own, rows: own.length, maxScore: own[0].score + 0, minScore: own.at(-1).score + 0, meanScore: 0, cleared: [] },
    ...{ hits: sum((row) => row.hit), others: sum((row) => 1 - row.hit), cost: sum((row) => row.cost) },
    ...{ revenue: sum((row) => row.hit * row.revenue), gains: sum((row) => row.hit * Math.max(row.revenue, 0)) },
    ...{ hitSquares: sum((row) => row.hit * row.weight), otherSquares: sum((row) => (1 - row.hit) * row.weight) },
  };
}

/** About equal parts, with no tie divided. */
function partsOf({ own }, parts) {
  const starts = [...own.keys()].filter((row) => row === 0 || own[row].score !== own[row - 1].score);
  const kept = starts.filter((_, index) => index % Math.ceil(starts.length / parts) === 0);
  return kept.map((start, index) => rangeOf(own.slice(start, kept[index + 1])));
}

function listOf(rows, parts, request) {
  const whole = rangeOf(rows.toSorted((a, b) => b.score - a.score));
  const hitRows = rows.filter((row) => row.hit).length;
  const evidence = {
    hit: { weight: whole.hits, records: hitRows },
    other: { weight: whole.others, records: rows.length - hitRows },
  };
  return { request, evidence, ranges: partsOf(whole, parts) };
}

const anyMoney = fc.record({
  revenue: fc.constantFrom("column", 14),
  cost: fc.constantFrom("column", 5, 0),
  fixedCost: fc.constantFrom(0, 300),
  budget: fc.constantFrom(null, 9000),
});
const anyCutoff = fc.constantFrom("ks", "f1", "cost", "recall:80%", "precision:50%", "precision:41%", 0.5);

test("splitting only what can matter finds the same cuts as seeing every score", () =>
  fc.assert(
    fc.asyncProperty(anyRows(fc.constant(15_000)), anyMoney, anyCutoff, async (rows, money, cutoff) => {
      const rule = parseCutoff(cutoff);
      const stakes = {
        classes: ["0", "1"],
        costs: [
          [0, 1],
          [1.5, 0],
        ],
        priors: "data",
        hit: 1,
      };
      const recall = rule.kind === "recall" ? rule.level : null;
      const landmarks = { depths: [], thresholds: cutoff === 0.5 ? [0.5] : [], recall, money };
      const list = listOf(rows, 1200, { plan: { landmarks }, cut: { rule, stakes } });
      for (let splits = await splitsOf(list); splits.length > 0; splits = await splitsOf(list)) {
        const parts = new Map(splits.map(({ range }) => [range, partsOf(range, 3)]));
        list.ranges = list.ranges.flatMap((range) => parts.get(range) ?? range);
      }

      const amount = (name) => (money[name] === "column" ? name : money[name]);
      const options = {
        revenue: amount("revenue"),
        cost: amount("cost"),
        fixedCost: money.fixedCost,
        budget: money.budget ?? undefined,
      };
      const [expected] = evaluate(rows, { ...OPTIONS, ...options, cutoff, errorCosts: ["1:0=1.5"] }).groups[0].models;
      const ranked = listFrom(list.ranges);
      const { threshold, ...chosen } = cutAt(ranked, chooseTop(ranked, rule, money, stakes), money);
      const best = cutAt(ranked, mostProfitable(ranked, money), money);
      expectClose(expected, { cutoff: chosen, ranking: { ks: ksOf(ranked), bestProfit: best } });
      expect(best.threshold).toBe(expected.ranking.bestProfit.threshold);
      expect(list.ranges.length).toBeLessThan(rows.length / 2);
    }),
    { numRuns: 25, endOnFailure: true },
  ));

test("the error bound holds whatever the order of the rows inside the ranges", () =>
  fc.assert(
    fc.property(anyRows(fc.integer({ min: 20, max: 200 })), fc.integer({ min: 1, max: 30 }), (rows, parts) => {
      const list = listOf(rows, parts);
      fc.pre(list.evidence.hit.records > 1 && list.evidence.other.records > 1);
      const { bound } = errorsOf(list, listFrom(list.ranges));
      /** The ranking in which each range that is no tie has its rows moved by `offset`, from 0 to 1. */
      const rankingWith = (offset) => {
        const moved = list.ranges.flatMap(({ own, minScore, maxScore }, index) =>
          own.map((row, i) => ({
            ...row,
            score: -2 * index + (minScore < maxScore ? offset(row, i / own.length) : 0),
          })),
        );
        return evaluate(moved, OPTIONS).groups[0].models[0].ranking;
      };
      const { auc, gini, aucInterval, averagePrecision } = rankingWith(() => 0);
      const orders = [
        (row) => row.hit,
        (row) => 1 - row.hit,
        (row, place) => (1 - row.hit + place) / 2,
        (_, place) => -place,
      ];
      for (const order of orders) {
        expectClose(rankingWith(order), { auc, gini, aucInterval, averagePrecision }, bound + 1e-12);
      }
    }),
    { numRuns: 60 },
  ));
