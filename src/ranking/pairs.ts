import type { ByClass } from "../measures/uncertainty.js";
import type { Task } from "../work/work.js";
import type { Outcomes } from "./rows.js";

export interface PairInput {
  rows: Outcomes;
  first: Float64Array;
  second: Float64Array;
  aucDifference: number;
}

/** For each class, the sum of squared weight times the squared deviation of two models' difference in placement. */
export const pairTask: Task<PairInput, ByClass<number>> = {
  name: "pair",
  run({ rows: { hit, weight, scale, frequencyWeights }, first, second, aucDifference }) {
    let hits = 0;
    let others = 0;
    for (let row = 0; row < hit.length; row++) {
      const deviation = first[row] - second[row] - aucDifference;
      const rowWeight = weight === null ? 1 : weight[row];
      const term = (frequencyWeights ? rowWeight : rowWeight * rowWeight) * deviation * deviation;
      hits += term * hit[row];
      others += term * (1 - hit[row]);
    }
    return { hit: hits * scale.hit ** 2, other: others * scale.other ** 2 };
  },
};
