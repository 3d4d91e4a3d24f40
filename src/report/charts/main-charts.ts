import { type Cut, cutAt, type Money } from "../../measures/criteria.js";
import { topAtDepth, wholeBlocks } from "../../measures/list.js";
import { equalDepths } from "../../measures/quantiles.js";
import { formatFigure, percent } from "../format.js";
import { listOf } from "../lists.js";
import { quantileName } from "../tables.js";
import { type Chart, definedPoints, type Ink, type Marker, type Series } from "./chart.js";
import { CRITERIA } from "./criteria.js";
import { MAIN_CHARTS, type MainChartName } from "./names.js";
import { lookOf, referenceLines, type Shown, shownModels, type View } from "./view.js";

const CURVE_POINTS = 200;
const MOST_DOTS_ON_A_LINE = 25;
/** Above this, a rate rests on so few rows that it swings wildly and would set the chart's scale. */
const STEADY = { share: 0.01, rows: 30 };

/** Gains, lift, response, profit, ROI and ROC. */
export function mainCharts(view: View, money: Money | null): Chart[] {
  const lines = [...shownModels(view), ...referenceLines(view.group)].map((shown) => ({
    shown,
    curve: curveOf(shown, view.reach, money),
  }));
  return MAIN_CHARTS.map((name) => {
    const chart = name === "roc" ? rocChart(lines, view) : criterionChart(name, lines, view);
    if (chart.series.some(({ line, dots }) => line.length > 0 || dots?.length)) return chart;
    const lacksMoney = name === "profit" ? !money : name === "roi" && !money?.cost;
    const absence = lacksMoney ? "Type a revenue and a cost above to draw this." : "This is undefined for these rows.";
    return { ...chart, series: [], absence };
  });
}

interface Curved {
  shown: Shown;
  curve: Cut[];
}

/** Cuts close enough to draw a cumulative line through, with the corner at each end of a large tie. */
export function curveOf({ list: line }: Shown, reach: number, money: Money | null): Cut[] {
  const list = listOf(line);
  const { weight } = list.running;
  const isLarge = (block: number) =>
    weight[block + 1] - weight[block] > (reach * weight[list.blocks.length]) / CURVE_POINTS;
  const corners = [...weight.keys()].filter((boundary) => boundary === 0 || isLarge(boundary - 1) || isLarge(boundary));
  const depths = [
    ...equalDepths(CURVE_POINTS).map((share) => share * reach),
    ...line.quantiles.map(({ depth }) => depth),
  ];
  return [...corners.map(wholeBlocks), ...depths.map((depth) => topAtDepth(list, depth))]
    .map((top) => cutAt(list, top, money))
    .sort((a, b) => a.depth - b.depth);
}

function criterionChart(name: keyof typeof CRITERIA, lines: Curved[], view: View): Chart {
  const { title, label, format, readings, figure } = CRITERIA[name];
  const { cumulative, reach, group } = view;
  const isRate = name !== "gains" && name !== "profit";
  const series = lines.map(({ shown, curve }): Series => {
    const { quantiles } = shown.list;
    const inReach = quantiles.filter(
      (_, i) => (cumulative ? quantiles[i].depth : (quantiles[i - 1]?.depth ?? 0) + 1e-9) <= reach + 1e-12,
    );
    const dots = definedPoints(
      inReach.map((quantile, i) =>
        cumulative
          ? [quantile.depth, figure(quantile.cumulative, view)]
          : [((quantiles[i - 1]?.depth ?? 0) + Math.min(quantile.depth, reach)) / 2, figure(quantile, view)],
      ),
    );
    const start =
      isRate && shown.model
        ? Math.min(quantiles[0].depth, Math.max(STEADY.share * reach, STEADY.rows / group.rows))
        : 0;
    const along = curve.filter(({ depth }) => depth >= Math.min(start, reach / 2) - 1e-12 && depth <= reach + 1e-12);
    const line = cumulative ? definedPoints(along.map((cut) => [cut.depth, figure(cut, view)])) : dots;
    return drawn(shown, line, dots, view);
  });
  const inRevenue = (text: string) =>
    view.revenue && (name === "gains" || name === "lift") ? text.replace("hits", "revenue") : text;
  const quantile = quantileName(lines[0]?.shown.list.quantiles ?? []).toLowerCase();
  return {
    name,
    title: cumulative ? title : `${title} by ${quantile}`,
    reading: inRevenue(readings[cumulative ? 0 : 1]),
    x: { label: cumulative ? "Top share of the list" : "Depth in the list", unit: "percent", domain: [0, reach] },
    y: {
      label: inRevenue(label),
      unit: format === "percent" ? "percent" : "number",
      domain: name === "gains" && cumulative && reach === 1 && !view.revenue ? [0, 1] : undefined,
    },
    series,
  };
}

function drawn(shown: Shown, line: Series["line"], dots: Series["line"], { points }: View): Series {
  if (!shown.model) return { ...lookOf(shown), line };
  return { ...lookOf(shown), line: points ? [] : line, dots: points || dots.length <= MOST_DOTS_ON_A_LINE ? dots : [] };
}

function rocChart(lines: Curved[], view: View): Chart {
  const place = (cuts: Cut[]) => definedPoints(cuts.map((cut) => [cut.falsePositiveRate, cut.gain]));
  return {
    name: "roc",
    title: "ROC",
    reading:
      "Hits found against false alarms raised. The nearer the top left corner, the better; the area below is the AUC.",
    x: { label: "False positive rate", unit: "percent", domain: [0, 1] },
    y: { label: "True positive rate", unit: "percent", domain: [0, 1] },
    series: lines.map(({ shown, curve }) => {
      const list = listOf(shown.list);
      const edges = shown.list.quantiles.map(({ depth }) => cutAt(list, topAtDepth(list, depth), null));
      return drawn(shown, place(view.reach === 1 ? curve : curveOf(shown, 1, null)), place(edges), view);
    }),
  };
}

/** Where a cut falls on one of the six charts. */
export function markerOf(name: MainChartName, cut: Cut, ink: Ink, view: View): Marker {
  if (name === "roc") {
    return { x: cut.falsePositiveRate ?? 0, y: cut.gain, label: formatFigure(cut.gain, "percent"), ink, rising: true };
  }
  const y = view.cumulative ? CRITERIA[name].figure(cut, view) : null;
  const label = y === null ? `top ${percent(cut.depth)}` : formatFigure(y, CRITERIA[name].format);
  return { x: cut.depth, y, label, ink, rising: name === "gains" };
}
