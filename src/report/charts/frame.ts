import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { Axis, Chart, Series } from "./chart.js";

export const PLOT = { width: 400, height: 280, top: 30, right: 16, bottom: 40 };

const DIGIT_WIDTH = 6.6;
/** The best line is cut off where it would squash the models into less than this share of the height. */
const LEAST_MODEL_SHARE = 0.5;

export interface Ruler {
  scale: ScaleContinuousNumeric<number, number>;
  ticks: { at: number; value: number; label: string }[];
}

/** Where a chart's figures fall in its picture. */
export interface Frame {
  x: Ruler;
  y: Ruler;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function frameOf(chart: Chart): Frame {
  const [top, right, bottom] = [PLOT.top, PLOT.width - PLOT.right, PLOT.height - PLOT.bottom];
  const y = rulerOf(chart.y, heightsOf(chart.series), [bottom, top]);
  const left = 10 + DIGIT_WIDTH * Math.max(4, ...y.ticks.map(({ label }) => label.length));
  const across = extentOf(chart.series.flatMap(pointsOf).map(([x]) => x));
  return { x: rulerOf(chart.x, across, [left, right]), y, left, right, top, bottom };
}

const pointsOf = ({ line, dots = [] }: Series) => [...line, ...dots];

const extentOf = (values: number[]): [number, number] => [
  values.reduce((least, value) => Math.min(least, value), 0),
  values.reduce((most, value) => Math.max(most, value), 0),
];

function heightsOf(all: Series[]): [number, number] {
  const heights = (series: Series) => [
    ...pointsOf(series).map(([, y]) => y),
    ...(series.intervals ?? []).flatMap(([, ...ends]) => ends),
  ];
  const [low, high] = extentOf(all.filter(({ ink }) => ink !== "best").flatMap(heights));
  const [, highest] = extentOf(all.flatMap(heights));
  return [low, high - low >= LEAST_MODEL_SHARE * (highest - low) ? highest : high + 0.08 * (high - low)];
}

function rulerOf({ unit, domain, log }: Axis, [low, high]: [number, number], range: [number, number]): Ruler {
  const scale = (log ? scaleLog() : scaleLinear()).domain(domain ?? [low, high > low ? high : low + 1]).range(range);
  if (!domain) scale.nice(6);
  const all = log ? scale.ticks().filter((value) => /^[125]0*$/.test(String(value))) : scale.ticks(5);
  const values = unit === "whole" ? all.filter(Number.isInteger) : all;
  const largest = Math.max(...values.map(Math.abs));
  const isExtreme = largest >= 1e15 || largest < 1e-5;
  const { format } = new Intl.NumberFormat("en-US", {
    style: unit === "percent" ? "percent" : "decimal",
    notation: isExtreme ? "scientific" : largest >= 1e4 ? "compact" : "standard",
    maximumSignificantDigits: 8,
  });
  return { scale, ticks: values.map((value) => ({ at: scale(value), value, label: format(value + 0) })) };
}
