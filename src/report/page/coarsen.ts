import { depthsOf } from "../../evaluation/plan.js";
import type { Evaluation, Group, Model, Ranking } from "../../evaluation/result.js";
import { type Blocks, blocksOf } from "../../measures/blocks.js";
import { type Landmarks, markLandmarks } from "../../measures/landmarks.js";
import { append, emptyOutline, trimmed } from "../../measures/outline.js";
import { equalDepths } from "../../measures/quantiles.js";
import { bandFloors } from "../../measures/stability.js";
import { listOf } from "../lists.js";

/** The edges of the score distribution's bins, the usual cut for a probability among them. */
const ROUND_PROBABILITIES = equalDepths(20);

/**
 * The same result with fewer places to cut. It stays exact at the run's own quantiles and cuts, at the best cuts
 * under any money and costs, and for any number of equal quantiles that divides `resolution`.
 */
export function coarsened(result: Evaluation, resolution: number): Evaluation {
  const depths = [...new Set([...depthsOf(result.options), ...equalDepths(resolution)])].sort((a, b) => a - b);
  const coarser = (model: Model, index: number, group: Group): Model => {
    const { ranking, cutoff, calibration } = model;
    if (!ranking || ranking.resolution < resolution) return model;
    const reference = result.groups.find(({ hit, models }) => hit === group.hit && models[index].stability === null);
    const thresholds = [
      ...[cutoff?.threshold, ranking.bestProfit?.threshold].filter((threshold) => typeof threshold === "number"),
      ...bandFloors(reference?.models[index].ranking?.quantiles ?? []),
      ...(calibration ? ROUND_PROBABILITIES : []),
    ];
    const landmarks = { depths, thresholds, recall: null, precision: null, money: result.money };
    const blocks = ranking.blocks.length > resolution ? merged(ranking, landmarks) : ranking.blocks;
    return { ...model, ranking: { ...ranking, blocks, resolution } };
  };
  const groups = result.groups.map((group) => ({
    ...group,
    models: group.models.map((model, index) => coarser(model, index, group)),
  }));
  return { ...result, groups };
}

function merged(ranking: Ranking, landmarks: Landmarks): Blocks<number[]> {
  const list = listOf(ranking);
  const keep = new Uint8Array(list.blocks.length + 1);
  markLandmarks(list, landmarks, keep);
  const blocks = trimmed(append(emptyOutline(), list.blocks as Blocks<Float64Array>, keep, list.total));
  return blocksOf(blocks.length, (name) => Array.from(blocks[name]));
}
