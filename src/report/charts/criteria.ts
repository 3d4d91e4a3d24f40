import type { Criteria } from "../../measures/criteria.js";
import { ratio } from "../../measures/ratio.js";
import type { Format } from "../format.js";
import type { MainChartName } from "./names.js";
import type { View } from "./view.js";

interface Criterion {
  title: string;
  label: string;
  format: Format;
  /** How to read it cumulatively, and by quantile. */
  readings: [string, string];
  figure(rows: Criteria, view: View): number | null;
}

/** The five charts that set a figure against depth. */
export const CRITERIA: Record<Exclude<MainChartName, "roc">, Criterion> = {
  gains: {
    title: "Gains",
    label: "Share of all hits",
    format: "percent",
    readings: [
      "The share of all hits that the top of the list holds. The steeper the start, the better the model.",
      "The share of all hits in each quantile. A good model starts high and falls steadily.",
    ],
    figure: (rows, view) => (view.revenue ? rows.revenueGain : rows.gain),
  },
  lift: {
    title: "Lift",
    label: "Times the hits of a random choice",
    format: "lift",
    readings: [
      "How many times more hits the top of the list holds than as many rows taken at random.",
      "Each quantile against a random choice. Under 1, it holds less than its share of hits.",
    ],
    figure: ({ lift, gain, revenueGain }, view) =>
      view.revenue && lift && gain ? ratio(lift * (revenueGain ?? Number.NaN), gain) : lift,
  },
  response: {
    title: "Response",
    label: "Share that are hits",
    format: "percent",
    readings: [
      "The share of the selected rows that are hits. It falls to the overall rate as the cut deepens.",
      "The share of each quantile's rows that are hits.",
    ],
    figure: (rows) => rows.response,
  },
  profit: {
    title: "Profit",
    label: "Revenue less cost",
    format: "money",
    readings: [
      "What the selected hits earn, less what all the selected rows cost. The peak is the place to cut.",
      "What each quantile earns, less what it costs. Stop where the line goes under zero.",
    ],
    figure: (rows) => rows.profit,
  },
  roi: {
    title: "ROI",
    label: "Profit over cost",
    format: "percent",
    readings: [
      "Profit for each unit spent on the selected rows. Above zero, the campaign pays for itself.",
      "Profit for each unit spent on each quantile. Above zero, that quantile pays for itself.",
    ],
    figure: (rows) => rows.roi,
  },
};
