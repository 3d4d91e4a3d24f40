import { evaluate } from "cutline";
import fc from "fast-check";
import { test } from "vitest";
import { equalDepths } from "../../src/measures/quantiles.ts";
import { coarsened } from "../../src/report/page/coarsen.ts";
import { withChanges, withQuantiles } from "../../src/report/page/restate.ts";
import { restore, store } from "../../src/report/page/stored.ts";
import { expectClose } from "../support/close.js";
import { scoredColumns } from "./support.js";

const optional = (entries) => fc.record(entries, { requiredKeys: [] });

const runs = optional({
  weight: fc.constant("w"),
  revenue: fc.constantFrom(50, "worth"),
  cost: fc.constantFrom(20, "price"),
  cutoff: fc.constantFrom(0.31, "cost", "ks", "f1", "top:13%", "recall:77%", "precision:60%"),
  populationRate: fc.constant(0.07),
  populationSize: fc.constant(1_234_567),
});

const typed = optional({
  revenue: fc.integer({ min: 0, max: 300 }),
  cost: fc.integer({ min: 0, max: 100 }),
  errorCosts: fc.nat(9).map((cost) => [{ actual: "1", predicted: "0", cost }]),
  priors: fc.constantFrom("equal", { 0: 0.9, 1: 0.1 }),
});

const figuresOf = ({ groups }) =>
  groups.map(({ best, models }) => ({
    best,
    models: models.map(({ cutoff, misclassification, ranking }) => ({
      cutoff,
      misclassification,
      bestProfit: ranking?.bestProfit,
      quantiles: ranking?.quantiles.map(({ minScore, hits, profit, cumulative }) => ({
        minScore,
        hits,
        profit,
        cumulative,
      })),
    })),
  }));

test("the stored figures, however coarse, give what a new run gives under other money, costs and priors", () => {
  const sizes = fc.constantFrom(40, 3000);
  fc.assert(
    fc.property(fc.nat(), sizes, runs, typed, fc.constantFrom(1000, 20), (seed, rows, run, edits, resolution) => {
      const columns = scoredColumns(rows, seed);
      columns.y.splice(0, 4, 0, 0, 1, 1);
      const data = {
        ...columns,
        tied: columns.b.map((score) => Math.round(8 * score)),
        guess: columns.c.map((score) => +(score > 0.5)),
      };
      const options = {
        ...run,
        target: "y",
        models: ["a", "tied", { score: "c", predicted: "guess" }, { predicted: "guess" }],
      };
      // The page has no field for an amount that came from a column.
      const changes = Object.fromEntries(Object.entries(edits).filter(([option]) => typeof run[option] !== "string"));
      const stored = restore(store(coarsened(evaluate(data, options), resolution)));
      expectClose(
        figuresOf(withQuantiles(withChanges(stored, changes), equalDepths(20))),
        figuresOf(evaluate(data, { ...options, ...changes, quantiles: 20 })),
        // A profit near zero is the difference of two amounts in the tens of millions.
        1e-6,
      );
    }),
    { numRuns: 40 },
  );
});
