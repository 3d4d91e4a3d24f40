import type { Evaluation, Group, Line, Model } from "../../evaluation/result.js";
import { decisionOf, leadGroupOf } from "../summary.js";
import { bestModelOf } from "../tables.js";
import type { Series } from "./chart.js";
import { LIGHT } from "./palette.js";

/** Which rows and models the charts show, and how. */
export interface View {
  group: Group;
  /** A second group, drawn dashed. */
  beside: Group | null;
  models: string[];
  cumulative: boolean;
  /** Draws each quantile as a point, with no line. */
  points: boolean;
  /** Gains and lift count revenue in place of hits. */
  revenue: boolean;
  /** The share of the list that the charts span. */
  reach: number;
}

/** A single model is shown on its training and held-out rows together; several would be a tangle. */
export function firstView(result: Evaluation, group = leadGroupOf(result)): View {
  const merit = (model: Model) => (model.name === group.best.model ? 2 : (model.ranking?.auc ?? 0));
  const models = group.models
    .filter((model) => model.ranking)
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, LIGHT.inks.length)
    .map((model) => model.name);
  const beside = result.heldOut !== null && models.length === 1 ? (siblingsOf(result, group)[0] ?? null) : null;
  return { group, beside, models, cumulative: true, points: false, revenue: false, reach: firstReach(group) };
}

export const REACHES = [1, 0.5, 0.2, 0.1, 0.05, 0.01];
const RARE_HITS = 0.02;
const SHALLOW_CUT = 0.04;

/** With rare hits the decision lies in the first few percent, which a chart of the whole list would not show. */
function firstReach(group: Group): number {
  const depth = decisionOf(bestModelOf(group))?.depth ?? 0;
  if (group.hits > RARE_HITS * group.weight || depth === 0 || depth > SHALLOW_CUT) return 1;
  return REACHES.findLast((reach) => reach >= Math.max(0.05, 5 * depth)) ?? 1;
}

/** The other groups that have the same hit. */
export const siblingsOf = ({ groups }: Evaluation, group: Group): Group[] =>
  groups.filter(({ name, hit }) => hit === group.hit && name !== group.name);

/** A ranked list with the look of its series. */
export interface Shown extends Pick<Series, "label" | "ink" | "dashed"> {
  list: Line;
  model: Model | null;
}

export function shownModels({ group, beside, models }: View): Shown[] {
  return [group, ...(beside ? [beside] : [])].flatMap((own) =>
    own.models.flatMap((model, ink) => {
      if (!model.ranking || !models.includes(model.name)) return [];
      const label = beside ? `${model.name}, ${own.segment}` : model.name;
      return [{ label, ink, dashed: own !== group, list: model.ranking, model }];
    }),
  );
}

export function referenceLines({ baseline, bestLine }: Group): Shown[] {
  if (!baseline || !bestLine) return [];
  return [
    { label: "Baseline (at random)", ink: "baseline", list: baseline, model: null },
    { label: "Best line (hits first)", ink: "best", list: bestLine, model: null },
  ];
}

export const lookOf = ({ label, ink, dashed }: Shown) => ({ label, ink, dashed });
