import { scaleLinear } from "d3-scale";
import { depthsOf } from "../../evaluation/plan.js";
import type { Evaluation, Model, Ranking } from "../../evaluation/result.js";
import { weightOf } from "../../measures/blocks.js";
import { topAtDepth } from "../../measures/list.js";
import { quantiles } from "../../measures/quantiles.js";
import { clamp } from "../../measures/ratio.js";
import { bandFloors, bandShares } from "../../measures/stability.js";
import { formatFigure } from "../format.js";
import { listOf } from "../lists.js";
import { type Chart, definedPoints, type Point, type Series } from "./chart.js";
import { curveOf } from "./main-charts.js";
import { lookOf, shownModels, siblingsOf, type View } from "./view.js";

const MOST_INTERVALS = 60;
const SCORE_BINS = 20;
/** The share of rows at each end that is left to the outer bins, so that a few extreme scores do not set the scale. */
const TAIL = 0.005;

/** Those that these rows allow. Score distributions and stability are those of one model. */
export function diagnosticCharts(result: Evaluation, view: View, model: Model): Chart[] {
  const ofModel = model.ranking
    ? [scoresChart(model, view.group.models.indexOf(model), model.ranking), stabilityChart(result, view, model)]
    : [];
  return [calibrationChart(view), precisionRecallChart(view), netBenefitChart(view), ...ofModel].filter(
    (chart) => chart !== null,
  );
}

const calibrated = (view: View) =>
  shownModels(view).flatMap((shown) => (shown.model?.calibration ? [{ shown, ...shown.model.calibration }] : []));

const baseline = (label: string, line: Point[]): Series => ({ label, ink: "baseline", line });

function calibrationChart(view: View): Chart | null {
  const models = calibrated(view);
  if (models.length === 0) return null;
  const series = models.map(({ shown, quantiles: measured }): Series => {
    // A page may have divided the list anew.
    const quantiles =
      measured.length === shown.list.quantiles.length
        ? measured
        : shown.list.quantiles.map((own) => ({
            predicted: own.meanScore,
            observed: own.response,
            interval: own.responseInterval,
          }));
    const dots = definedPoints(quantiles.map(({ predicted, observed }) => [predicted, observed]));
    const isSparse = models.length * quantiles.length <= MOST_INTERVALS;
    const intervals = quantiles.map((own): [number, number, number] => [own.predicted, ...own.interval]);
    return {
      ...lookOf(shown),
      line: quantiles.length > MOST_INTERVALS ? [] : dots,
      dots,
      intervals: isSparse ? intervals : [],
    };
  });
  const highest = Math.max(...series.flatMap(({ dots = [], intervals = [] }) => [...dots, ...intervals].flat()));
  const [, end] = scaleLinear([0, highest || 1], [])
    .nice(5)
    .domain();
  return {
    name: "calibration",
    title: "Calibration",
    reading:
      "Each quantile's mean score against its share of hits. On the diagonal, scores can be taken as probabilities. Bars are 95% intervals.",
    x: { label: "Mean score", unit: "percent", domain: [0, end] },
    y: { label: "Share that are hits", unit: "percent", domain: [0, end] },
    series: [
      ...series,
      baseline(
        "Perfect",
        [0, end].map((share) => [share, share]),
      ),
    ],
  };
}

function precisionRecallChart(view: View): Chart | null {
  const { hits, weight } = view.group;
  const series = shownModels(view).map((shown) => ({
    ...lookOf(shown),
    line: definedPoints(curveOf(shown, 1, null).map((cut) => [cut.gain, cut.response])),
  }));
  if (hits === 0 || series.length === 0) return null;
  return {
    name: "precision-recall",
    title: "Precision and recall",
    reading:
      "How pure the selection stays as it takes in more of the hits. Higher is better; it tells more than ROC when hits are rare.",
    x: { label: "Recall: share of all hits", unit: "percent", domain: [0, 1] },
    y: { label: "Precision: share that are hits", unit: "percent" },
    series: [
      ...series,
      baseline(
        "At random",
        [0, 1].map((recall) => [recall, hits / weight]),
      ),
    ],
  };
}

function netBenefitChart(view: View): Chart | null {
  const models = calibrated(view);
  const rate = view.group.hits / view.group.weight;
  if (models.length === 0 || rate === 0) return null;
  const useful = models.flatMap(({ netBenefit }) => netBenefit.filter(({ model }) => model > 0));
  const furthest = Math.max(0.1, ...useful.map(({ threshold }) => threshold));
  const series = models.map(({ shown, netBenefit }): Series => {
    const { total } = listOf(shown.list);
    const line = netBenefit.map(({ threshold, model }): Point => [threshold, model]);
    return { ...lookOf(shown), line: [[0, total.hits / weightOf(total)], ...line] };
  });
  const everybody = models[0].netBenefit.map(({ threshold, all }): Point => [threshold, all]);
  return {
    name: "net-benefit",
    title: "Net benefit",
    reading:
      "Hits gained per row, less false alarms at the odds that a threshold implies. A model helps where it is above both zero and selecting everybody.",
    x: { label: "Threshold probability", unit: "percent", domain: [0, Math.ceil(furthest * 10) / 10] },
    y: { label: "Net hits per row", unit: "number", domain: [-0.2 * rate, 1.15 * rate] },
    series: [...series, baseline("Select everybody", [[0, rate], ...everybody])],
  };
}

/** The outline of bars that stand side by side between these edges. */
const steps = (edges: number[], heights: number[]): Point[] => [
  [edges[0], 0],
  ...heights.flatMap((height, bin): Point[] => [
    [edges[bin], height],
    [edges[bin + 1], height],
  ]),
  [edges[heights.length], 0],
];

function scoresChart(model: Model, ink: number, ranking: Ranking): Chart | null {
  const list = listOf(ranking);
  const { blocks, total } = list;
  const [low, high] = [1 - TAIL, TAIL].map((depth) => blocks.minScore[topAtDepth(list, depth).blocks - 1]);
  if (!(high > low && Number.isFinite(high - low))) return null;
  const edges = scaleLinear([low, high], []).nice(SCORE_BINS).ticks(SCORE_BINS);
  const sharesOf = (column: "hits" | "others") => {
    const shares = edges.slice(1).map(() => 0);
    for (let block = 0; block < blocks.length; block++) {
      const bin = edges.findLastIndex((edge) => edge <= blocks.meanScore[block]);
      shares[clamp(bin, 0, shares.length - 1)] += blocks[column][block] / total[column];
    }
    return total[column] > 0 ? steps(edges, shares) : [];
  };
  return {
    name: "scores",
    title: `Scores of ${model.name}`,
    reading:
      "Where the hits and the other rows score. The less the two overlap, the better the model tells them apart.",
    x: { label: "Score", unit: "number", domain: [edges[0], edges[edges.length - 1]] },
    y: { label: "Share of its class", unit: "percent" },
    series: [
      { label: "Hits", ink, line: sharesOf("hits"), filled: true },
      { label: "Other rows", ink: "baseline", line: sharesOf("others"), filled: true },
    ],
  };
}

function stabilityChart(result: Evaluation, { group, beside }: View, { name }: Model): Chart | null {
  const index = group.models.findIndex((model) => model.name === name);
  const groups = [group, ...(beside ? [beside] : []), ...siblingsOf(result, group)];
  const reference = groups.find(({ models }) => models[index].stability === null);
  const other = groups.find(({ models }) => models[index].stability !== null);
  if (!reference || !other) return null;
  const [referenceList, otherList] = [reference, other].map(({ models }) => listOf(models[index].ranking as Ranking));
  const floors = bandFloors(quantiles(referenceList, depthsOf(result.options), null));
  const edges = Array.from({ length: floors.length + 2 }, (_, band) => band + 0.5);
  return {
    name: "stability",
    title: `Stability of ${name}`,
    reading: `How the rows of two groups spread over the same score bands. The PSI is ${formatFigure(other.models[index].stability, "statistic")}: under 0.1 is usually read as stable, and over 0.25 as a real shift.`,
    x: { label: "Score band, highest first", unit: "whole", domain: [0.5, floors.length + 1.5] },
    y: { label: "Share of rows", unit: "percent" },
    series: [
      { label: other.segment, ink: index, line: steps(edges, bandShares(otherList, floors, other.rows)), filled: true },
      baseline(reference.segment, steps(edges, bandShares(referenceList, floors, reference.rows))),
    ],
  };
}
