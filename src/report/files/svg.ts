import { CutlineError, quote, quoteAll } from "../../data/error.js";
import type { Evaluation, Group } from "../../evaluation/result.js";
import { costChart, sizeMarker } from "../charts/cost-chart.js";
import { diagnosticCharts } from "../charts/diagnostic-charts.js";
import { mainCharts, markerOf } from "../charts/main-charts.js";
import type { MainChartName } from "../charts/names.js";
import { chartsPicture, type MarkedChart } from "../charts/picture.js";
import { treePicture } from "../charts/tree-diagram.js";
import { layOutTree } from "../charts/tree-layout.js";
import { firstView } from "../charts/view.js";
import { evaluationOf, isTreeFit, type Result } from "../result.js";
import { caption, decisionOf, leadGroupOf } from "../summary.js";
import { bestModelOf } from "../tables.js";
import { type ChartOptions, checkFileOptions } from "./options.js";

export interface SvgOptions extends ChartOptions {
  /** A group's name. By default the held-out one, else the first. */
  group?: string;
}

/** Charts as one SVG picture, with the best model's cut marked on them. */
export function toSvg(result: Result, { group: name, ...given }: SvgOptions = {}): string {
  const evaluation = evaluationOf(result);
  const { chart = isTreeFit(result) ? "tree" : "all", cumulative = true } = checkFileOptions(
    isTreeFit(result) ? "tree" : "evaluate",
    given,
    evaluation.options,
  );
  if (isTreeFit(result) && chart === "tree") {
    return treePicture(result, layOutTree(result, Math.min(result.chosen, result.largestShown), new Set()));
  }
  if (isTreeFit(result) && chart === "cost") {
    return chartsPicture(`A tree for ${result.model.target}`, [
      { chart: costChart(result), marker: sizeMarker(result, result.chosen) },
    ]);
  }
  const group = findGroup(evaluation, name);
  if (!group.baseline) {
    throw new CutlineError(
      "bad-option",
      "Charts need a ranked list, and no model has a score. Add --score or --confidence.",
    );
  }
  const view = { ...firstView(evaluation, group), cumulative, ...(cumulative ? {} : { reach: 1 }) };
  const model = bestModelOf(group);
  const cut = decisionOf(model);
  const main = mainCharts(view, evaluation.money).map((own) => ({
    chart: own,
    marker: cut && markerOf(own.name as MainChartName, cut, group.models.indexOf(model), view),
  }));
  const others = chart === "all" ? [] : diagnosticCharts(evaluation, view, model).map((own) => ({ chart: own }));
  const possible: MarkedChart[] = [...main, ...others].filter((own) => !own.chart.absence);
  const wanted = possible.filter((own) => chart === "all" || own.chart.name === chart);
  const cutNote = cut && wanted[0]?.marker ? ` · cut by ${model.name}` : "";
  if (wanted.length > 0) return chartsPicture(caption(evaluation, group) + cutNote, wanted);
  throw new CutlineError(
    "bad-option",
    `--chart ${chart} cannot be drawn from these rows: it needs ${NEEDS[chart] ?? "both hits and other rows"}. ` +
      `Choose from ${possible.map((own) => own.chart.name).join(", ")}.`,
  );
}

const NEEDS: Record<string, string> = {
  roi: "a cost above 0",
  calibration: "scores that are probabilities",
  "net-benefit": "hits, and scores that are probabilities",
  scores: "scores that differ",
  stability: "two or more groups, from --by",
};

function findGroup(result: Evaluation, name: string | undefined): Group {
  const group = name === undefined ? leadGroupOf(result) : result.groups.find((own) => own.name === name);
  if (group) return group;
  const names = quoteAll(result.groups.map((own) => own.name));
  throw new CutlineError("bad-option", `There is no group ${quote(String(name))}. The groups are ${names}.`);
}
