import { badAmount } from "../../data/row-rules.js";
import { type Survey, survey } from "../../data/survey.js";
import type { Field } from "../../data/table.js";
import type { Hit, Target } from "../../data/target.js";
import type { ClassColumn } from "../../data/vocabulary.js";
import type { ByClass } from "../../measures/uncertainty.js";
import { pairTask } from "../../ranking/pairs.js";
import { rankAll, workspaceFor } from "../../ranking/rank.js";
import type { Outcomes } from "../../ranking/rows.js";
import type { Workspace } from "../../ranking/shelves.js";
import { addTotals, type Totals, totalsTask } from "../../ranking/totals.js";
import { allocateLike, partsOf, type Span } from "../../work/parts.js";
import { ready, spread, type Work } from "../../work/work.js";
import type { Plan } from "../plan.js";
import type { Prediction } from "../predictions.js";
import type { Sample, ScoreRange, Scoring, Source } from "../source.js";
import { confidenceScores, confusionOf, finiteScores, flagsAbove, flagsOfClass } from "./derived.js";

/** The rows that count, group after group. */
export interface Rows {
  numbers: Map<Field, Float64Array>;
  classes: Map<Field, ClassColumn>;
  constantWeight: Float64Array | null;
  /** What is known already about number columns. */
  surveys: Map<Field, Survey>;
  groups: Span[];
  locate(row: number): Work<string>;
}

const UNSCALED = { hit: 1, other: 1 };

export function memorySample(
  rows: Rows,
  plan: Plan,
  target: Target,
  predictions: (Prediction | null)[],
): Source["forHit"] {
  const { groups } = rows;
  const numbers = (field: Field) => rows.numbers.get(field) as Float64Array;
  const classes = (field: Field | null) => rows.classes.get(field as Field) as ClassColumn;
  const within = <Values extends Float64Array | Uint8Array>(values: Values, group: number) =>
    values.subarray(groups[group].start, groups[group].end) as Values;
  const weight = typeof plan.weight === "object" ? plan.weight && numbers(plan.weight) : rows.constantWeight;
  let workspace: Workspace | undefined;

  function flagsOf(hit: Hit): Uint8Array {
    if (hit.kind === "class") return flagsOfClass(classes(plan.target), target.classes.indexOf(hit.name));
    return hit.kind === "above"
      ? flagsAbove(numbers(plan.target), hit.midpoint)
      : flagsAbove(numbers(plan.hitWhen as Field), 0);
  }

  function* scoresOf(scoring: Scoring, model: number): Work<{ values: Float64Array; range: ScoreRange }> {
    let values = numbers(scoring.field);
    if (scoring.kind === "complement") values = finiteScores(values, 1, -1);
    if (scoring.kind === "confidence") {
      values = confidenceScores(
        values,
        classes(plan.models[model].predicted),
        predictions[model] as Prediction,
        scoring.hit,
      );
    }
    const range = (values === numbers(scoring.field) && rows.surveys.get(scoring.field)) || (yield* survey(values));
    return { values: range.min === -Infinity || range.max === Infinity ? finiteScores(values, 0, 1) : values, range };
  }

  return function* forHit(hit, scorings): Work<Sample> {
    const flags = flagsOf(hit);
    const outcomes = <Score>(group: number, scale: ByClass<number>, score: Score) => ({
      // One literal gives these objects one shape, which the kernels are compiled for.
      score,
      hit: within(flags, group),
      weight: weight && within(weight, group),
      revenue: plan.revenue && within(numbers(plan.revenue), group),
      cost: plan.cost && within(numbers(plan.cost), group),
      scale,
      frequencyWeights: !!plan.options.frequencyWeights,
    });
    const totals = yield* totalsOf(groups.map((_, group) => outcomes(group, UNSCALED, null)));
    yield* checkMoney(rows, plan, flags, totals);
    const scores: ({ values: Float64Array; range: ScoreRange } | null)[] = [];
    for (const [model, scoring] of scorings.entries()) scores.push(scoring && (yield* scoresOf(scoring, model)));
    const placements = scores.map((score) =>
      score && plan.options.compare ? allocateLike(flags, Float64Array, flags.length) : null,
    );
    const placementsOf = (model: number, group: number) => within(placements[model] as Float64Array, group);

    return {
      totals,
      scoreRanges: scores.map((score) => score?.range ?? null),
      rank(requests, scales) {
        const jobs = requests.map(({ group, model, plan }) => ({
          rows: outcomes(group, scales[group], within(scores[model]?.values as Float64Array, group)),
          plan,
          placements: placements[model] && placementsOf(model, group),
        }));
        workspace ??= workspaceFor(jobs[0].rows, Math.max(...groups.map(({ start, end }) => end - start)), flags);
        return rankAll(jobs, workspace);
      },
      pair: (requests, scales) =>
        spread(
          pairTask,
          requests.map(({ group, first, second, aucDifference }) => ({
            rows: outcomes(group, scales[group], null),
            first: placementsOf(first, group),
            second: placementsOf(second, group),
            aucDifference,
          })),
          "Comparing",
        ),
      confusions(model, scales) {
        const columns = {
          actual: classes(plan.target),
          predicted: classes(plan.models[model].predicted),
          hit: flags,
          weight,
        };
        return ready(
          groups.map((span, group) => confusionOf(columns, predictions[model] as Prediction, span, scales[group])),
        );
      },
    };
  };
}

function* totalsOf(groups: Outcomes[]): Work<Totals[]> {
  const parts = groups.map((rows) => partsOf(rows.hit.length).map((part) => ({ ...part, rows })));
  const totals = yield* spread(totalsTask, parts.flat());
  return parts.map((own) => totals.splice(0, own.length).reduce(addTotals));
}

/** A missing or infinite amount shows in the totals, so the rows are searched only when there is one. */
function* checkMoney(rows: Rows, plan: Plan, flags: Uint8Array, totals: Totals[]): Work<void> {
  const all = totals.reduce(addTotals);
  for (const amount of ["revenue", "cost"] as const) {
    const field = plan[amount];
    if (!field) continue;
    const values = rows.numbers.get(field) as Float64Array;
    const negative = amount === "cost" && (yield* survey(values)).min < 0;
    if (!negative && Number.isFinite(all.hit[amount] + all.other[amount])) continue;
    const isBad = (value: number, row: number) =>
      amount === "cost" ? !Number.isFinite(value) || value < 0 : flags[row] === 1 && !Number.isFinite(value);
    const row = values.findIndex(isBad);
    if (row >= 0) throw badAmount(amount, field.source, yield* rows.locate(row), values[row]);
  }
}
