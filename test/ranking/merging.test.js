import { evaluate } from "cutline";
import { describe, expect, test } from "vitest";
import { chooseRanges } from "../../src/ranking/ranges.ts";
import { expectClose } from "../support/close.js";
import { seededRandom } from "../support/random.js";

// So many rows that most runs of other rows between two hits hold no quantile's edge, and are merged.
const ROWS = 120_000;
const OPTIONS = { target: "hit", models: ["score"], weight: "weight", revenue: "revenue", cost: "cost" };

/** The cut after each different score, from a plain sort. */
function cutsOf({ score, hit, weight, revenue, cost }) {
  const order = [...score.keys()].sort((a, b) => score[b] - score[a]);
  const sums = { weight: 0, hits: 0, revenue: 0, cost: 0 };
  return order.flatMap((row, place) => {
    sums.weight += weight[row];
    sums.hits += weight[row] * hit[row];
    sums.revenue += weight[row] * hit[row] * revenue[row];
    sums.cost += weight[row] * cost[row];
    return score[order[place + 1]] === score[row] ? [] : [{ ...sums, threshold: score[row] }];
  });
}

describe.each([
  ["different", (uniform) => uniform],
  ["tied", (uniform) => Math.round(uniform * 40_000) / 40_000],
])("among %s scores with few hits", (_, scoreOf) => {
  const random = seededRandom(11);
  const column = (valueAt) => Float64Array.from({ length: ROWS }, (_, row) => valueAt(row));
  const score = column(() => scoreOf(random()));
  const data = {
    score,
    hit: column((row) => Number(random() < 0.2 * score[row] ** 2)),
    weight: column(() => 0.5 + random()),
    revenue: column(() => 1000 * random()),
    cost: column(() => random()),
  };
  const cuts = cutsOf(data);
  const all = cuts.at(-1);
  const modelOf = (options) => evaluate(data, { ...OPTIONS, ...options }).groups[0].models[0];
  const levels = (first, step) => Array.from({ length: 6 }, (_, i) => first + i * step);

  test("a quantile ends at its own row, and has its rows' mean score", () => {
    const depths = levels(3.217, 14.1031);
    const { quantiles } = modelOf({ depths }).ranking;
    const ends = depths.map((depth) => cuts.find((cut) => cut.weight >= (depth / 100) * all.weight));
    expect(quantiles.slice(0, 6).map(({ minScore }) => minScore)).toEqual(ends.map(({ threshold }) => threshold));
    const scoreSum = score.reduce((total, own, row) => total + own * data.weight[row], 0);
    expectClose(
      quantiles.reduce((total, { meanScore, weight }) => total + meanScore * weight, 0),
      scoreSum,
      1e-12,
    );
  });

  test("a threshold selects just the rows that reach it", () => {
    for (const threshold of levels(0.12345, 0.13579)) {
      expectClose(modelOf({ cutoff: threshold }).cutoff, {
        ...cuts.findLast((cut) => cut.threshold >= threshold),
        threshold,
      });
    }
  });

  test("the rows at a threshold are a block of their own, even where they end a range", () => {
    for (const threshold of chooseRanges(score).floors.subarray(2, 8)) {
      const { blocks } = modelOf({ cutoff: threshold }).ranking;
      expect(blocks.maxScore[blocks.minScore.indexOf(threshold)]).toBe(threshold);
    }
  });

  test("a precision holds down to the last row that it can", () => {
    for (const percent of levels(8.1, 1.7)) {
      const expected = cuts.findLast((cut) => cut.hits >= (percent / 100) * cut.weight);
      expectClose(modelOf({ cutoff: `precision:${percent}%` }).cutoff, expected);
    }
  });

  test.each(["cost", 0.5])("a budget on the cost %s ends in a block of one score", (cost) => {
    for (const budget of levels(1234.5, 7777)) {
      const { blocks } = modelOf({ cost, budget }).ranking;
      const last = cuts.find((cut) => (cost === "cost" ? cut.cost : cost * cut.weight) > budget);
      expect(blocks.maxScore[blocks.minScore.indexOf(last.threshold)]).toBe(last.threshold);
    }
  });

  test("the losses are those of each row's own score", () => {
    const meanOf = (lossOf) =>
      score.reduce((total, own, row) => total + data.weight[row] * lossOf(own, data.hit[row]), 0) / all.weight;
    const clipped = (own) => Math.min(Math.max(own, 1e-15), 1 - 1e-15);
    const brier = meanOf((own, hit) => (hit - own) ** 2);
    const logLoss = meanOf((own, hit) => -Math.log(hit ? clipped(own) : 1 - clipped(own)));
    expectClose(modelOf({}).calibration, { brier, logLoss }, 1e-13);
  });
});

test("a short list keeps every block, however few edges its group has", () => {
  const [groups, rows] = [300, 400];
  const score = Float64Array.from({ length: groups * rows }, (_, row) => row);
  const data = {
    score,
    hit: score.map((row) => Number(row % 9 === 0)),
    store: score.map((row) => Math.floor(row / rows)),
  };
  const result = evaluate(data, { target: "hit", models: ["score"], by: "store" });
  expect(result.groups.map(({ models }) => models[0].ranking.curve.length)).toEqual(Array(groups).fill(rows + 1));
});
