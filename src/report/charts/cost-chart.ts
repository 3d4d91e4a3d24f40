import { scaleLinear } from "d3-scale";
import { leastCostly } from "../../tree/choice.js";
import type { TreeFit } from "../../tree/result.js";
import { plural } from "../format.js";
import { type Chart, definedPoints, type Marker, type Series } from "./chart.js";

const MOST_LEAVES_ON_A_PLAIN_SCALE = 40;
/** Larger trees lie too close together to be told apart. */
const MOST_DOTS = 25;

/** Relative cost against the number of leaves, along the pruning sequence. */
export function costChart({ sequence, method }: TreeFit): Chart {
  const training = definedPoints(sequence.map((size) => [size.leaves, size.trainingCost]));
  const validation = definedPoints(sequence.map((size) => [size.leaves, size.validationCost]));
  const intervals = sequence.flatMap(
    ({ leaves, validationCost: cost, standardError: error }): [number, number, number][] =>
      cost === null || error === null ? [] : [[leaves, cost - error, cost + error]],
  );
  const most = Math.max(2, sequence[sequence.length - 1].leaves);
  const series: Series[] = [
    { label: "Training", ink: 1, dashed: true, line: training, dots: validation.length > 0 ? [] : training },
  ];
  if (validation.length > 0) {
    series.unshift({
      label: "Validation",
      ink: 0,
      line: validation,
      dots: validation.slice(0, MOST_DOTS),
      intervals: intervals.slice(0, MOST_DOTS),
    });
  }
  if (method.choice.rule === "standard-error" && validation.length > 0) {
    const least = sequence[leastCostly(sequence)];
    const limit = (least.validationCost as number) + method.choice.errors * (least.standardError ?? 0);
    series.push({
      label: `Least + ${method.choice.errors} SE`,
      ink: "baseline",
      line: [1, most].map((leaves) => [leaves, limit]),
    });
  }
  const costs = [...[...training, ...validation].map(([, cost]) => cost), ...intervals.flatMap(([, ...ends]) => ends)];
  const [low, high] = scaleLinear([Math.max(0, Math.min(0.9, ...costs)), Math.max(1, ...costs)], [])
    .nice(8)
    .domain();
  return {
    name: "cost",
    title: "Cost against size",
    reading:
      validation.length > 0
        ? "Training cost always falls as leaves are added. Where validation cost stops falling, more leaves only fit noise. Bars are one standard error."
        : "Training cost always falls as leaves are added. Nothing was validated, so this cannot show where they begin to fit noise.",
    x: { label: "Leaves", unit: "whole", domain: [1, most], log: most > MOST_LEAVES_ON_A_PLAIN_SCALE },
    y: { label: "Cost, relative to a tree of one leaf", unit: "number", domain: [low, high] },
    series,
  };
}

export function sizeMarker({ sequence }: TreeFit, size: number): Marker {
  const { leaves, validationCost, trainingCost } = sequence[size];
  return {
    x: leaves,
    y: validationCost ?? trainingCost,
    label: plural(leaves, "leaf", "leaves"),
    ink: validationCost === null ? 1 : 0,
  };
}
