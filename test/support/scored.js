import fc from "fast-check";
import { seededRandom } from "./random.js";

/** Ways to turn a uniform number into a score. Each is hard for some way of dividing scores into ranges. */
export const SHAPES = {
  uniform: (u) => u,
  signed: (u) => (u - 0.5) * 1000,
  "few ties": (u) => Math.round(u * 12) / 12,
  "many ties": (u) => Math.round(u * 2000) / 2000,
  "half one tie": (u) => Math.max(u, 0.5),
  clustered: (u) => Math.floor(u * 4) * 1000 + (u % 0.25) * 1e-9,
  "nearly equal": (u) => 0.5 + Math.floor(u * 5000) * 2 ** -53,
  "one outlier": (u) => (u > 0.999 ? 1e300 : u * 1e-6),
  "hundreds of decades": (u) => 10 ** (600 * u - 300),
  "both signs of every size": (u) => Math.sign(u - 0.5) * 10 ** (1260 * Math.abs(u - 0.5) - 323),
  "around zero": (u) => (Math.round(u * 6) - 3) * Number.MIN_VALUE || (u < 0.5 ? -0 : 0),
};

/** Rows whose chance of being a hit rises with the score, or falls when `slope` is negative. */
export function scoredRows({ seed, count, shape = "uniform", slope = 0.7, weights = "fractional" }) {
  const random = seededRandom(seed);
  const weightOf = {
    unit: () => 1,
    tenths: () => 0.1,
    whole: () => 1 + Math.floor(4 * random()),
    fractional: () => 0.05 + 3 * random(),
  };
  return Array.from({ length: count }, () => {
    const u = random();
    return {
      hit: Number(random() < 0.4 + slope * (u - 0.5)),
      score: SHAPES[shape](u),
      rival: SHAPES[shape]((u + random()) / 2),
      weight: weightOf[weights](),
      revenue: Math.round(random() * 40) - 4,
      cost: Math.floor(random() * 12),
    };
  });
}

export const anyRows = (counts) =>
  fc
    .record({
      seed: fc.nat(),
      count: counts,
      shape: fc.constantFrom(...Object.keys(SHAPES)),
      slope: fc.constantFrom(0.7, 0, -0.7, 50),
      weights: fc.constantFrom("unit", "tenths", "whole", "fractional"),
    })
    .map((recipe) => Object.assign(scoredRows(recipe), { [fc.toStringMethod]: () => JSON.stringify(recipe) }));

export const OPTIONS = { target: "hit", models: ["score"], weight: "weight", revenue: "revenue", cost: "cost" };
