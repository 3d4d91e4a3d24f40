import { badAmount } from "../../data/row-rules.js";
import type { Field } from "../../data/table.js";
import type { Hit, Target } from "../../data/target.js";
import type { Plan } from "../../evaluation/plan.js";
import type { Prediction } from "../../evaluation/predictions.js";
import type { Sample, ScoreRange, Scoring } from "../../evaluation/source.js";
import { sum } from "../../measures/ratio.js";
import type { ByClass } from "../../measures/uncertainty.js";
import type { Totals } from "../../ranking/totals.js";
import { awaiting } from "../../work/work.js";
import { columnOf, type Database, filtered, numberOf, selectNumbers, sqlDouble } from "./database.js";
import type { UsedRows } from "./filter.js";
import type { Glance, Label } from "./labels.js";

/** The rows that count, with their classes settled. */
export interface Rows {
  database: Database;
  plan: Plan;
  target: Target;
  predictions: (Prediction | null)[];
  labels: Map<Field, Label>;
  glances: Map<Field, Glance>;
  used: UsedRows;
  /** A row's position among the groups. */
  group: string;
}

export type Amount = "weight" | "revenue" | "cost";

export interface ScoredTable {
  plan: Plan;
  /**
   * Can follow FROM. Its DOUBLE columns are the group `g`, `hit` as 1 or 0, `weight`, `revenue` (0 unless it is a
   * hit), `cost`, and the finite scores `s0`, `s1` and so on.
   */
  table: string;
  totals: Totals[];
  scoreRanges: (ScoreRange | null)[];
  /** What each amount, times the weight, could add up to at most. */
  bounds: Record<Amount, number>;
}

export type Ranker = (rows: ScoredTable) => Pick<Sample, "rank" | "pair">;

const LARGEST = sqlDouble(Number.MAX_VALUE);

export async function sqlSample(rows: Rows, hit: Hit, scorings: (Scoring | null)[], ranker: Ranker): Promise<Sample> {
  const { database, plan, used } = rows;
  const amount = (field: Field | number | null, absent: number) =>
    typeof field === "object" && field !== null ? columnOf(database, field) : sqlDouble(field ?? absent);
  const columns = [
    `${rows.group} AS g`,
    `${amount(plan.weight, 1)} AS weight`,
    `CASE WHEN hit = 1 THEN ${amount(plan.revenue, 0)} ELSE 0e0 END AS revenue`,
    `${amount(plan.cost, 0)} AS cost`,
    ...scorings.flatMap((scoring, model) => (scoring ? [`${scoreSql(rows, scoring, model)} AS s${model}`] : [])),
  ];
  const table = `(SELECT *, ${columns.join(", ")} FROM (SELECT *, ${hitSql(rows, hit)} AS hit FROM ${used.table}))`;
  const largest = (field: Field | number | null) =>
    typeof field === "object" && field !== null ? (rows.glances.get(field) as Glance).largest : (field ?? 1);
  const weight = used.counts.used * largest(plan.weight);
  const bounds = { weight, revenue: weight * largest(plan.revenue), cost: weight * largest(plan.cost) };
  const { totals, scoreRanges } = await totalsOf(rows, table, bounds, scorings);
  return {
    ...{ totals, scoreRanges, ...ranker({ plan, table, totals, scoreRanges, bounds }) },
    confusions: (model, scales) => awaiting(confusionsOf(rows, table, bounds, model, scales)),
  };
}

function hitSql({ database, plan, target, labels }: Rows, hit: Hit): string {
  const actual = labels.get(plan.target) as Label;
  if (hit.kind === "class") return actual.byClass((index) => Number(target.classes[index] === hit.name));
  const holds =
    hit.kind === "above"
      ? `${actual.amount()} > ${sqlDouble(hit.midpoint)}`
      : `${columnOf(database, plan.hitWhen as Field)} > 0`;
  return `CASE WHEN ${holds} THEN 1e0 ELSE 0e0 END`;
}

/** An infinite score counts as the largest finite number of its sign. */
function scoreSql({ database, plan, labels, predictions }: Rows, scoring: Scoring, model: number): string {
  let score = labels.get(scoring.field)?.amount() ?? columnOf(database, scoring.field);
  if (scoring.kind === "complement") score = `1e0 - ${score}`;
  if (scoring.kind === "confidence") {
    const { columnOfClass } = predictions[model] as Prediction;
    const predicted = labels.get(plan.models[model].predicted as Field) as Label;
    score = `5e-1 + ${predicted.byClass((own) => (columnOfClass[own] === scoring.hit ? 0.5 : -0.5))} * ${score}`;
  }
  return `least(greatest(${score}, -${LARGEST}), ${LARGEST})`;
}

const BAD_AMOUNTS = {
  revenue: `revenue IS NULL OR abs(revenue) > ${LARGEST}`,
  cost: `cost IS NULL OR cost < 0 OR cost > ${LARGEST}`,
};

async function totalsOf(rows: Rows, table: string, bounds: ScoredTable["bounds"], scorings: (Scoring | null)[]) {
  const { database, plan, used } = rows;
  const money = (["revenue", "cost"] as const).flatMap((amount) =>
    plan[amount]
      ? [database.sum(`weight * ${amount}`, bounds[amount]), `count(CASE WHEN ${BAD_AMOUNTS[amount]} THEN 1 END)`]
      : ["0", "0"],
  );
  const extremes = scorings.flatMap((scoring, model) => (scoring ? [`min(s${model})`, `max(s${model})`] : ["0", "0"]));
  const found = await selectNumbers(
    database,
    ["g", "hit", "count(*)", database.sum("weight", bounds.weight), ...money, ...extremes],
    `${table} GROUP BY g, hit`,
    "Adding up",
  );
  const none = { rows: 0, weight: 0, revenue: 0, cost: 0 };
  const totals = used.groups.map((): Totals => ({ hit: none, other: none }));
  const scoreRanges = scorings.map((scoring) => scoring && { min: Infinity, max: -Infinity });
  const bad = { revenue: 0, cost: 0 };
  for (const [group, hit, count, weight, revenue, badRevenues, cost, badCosts, ...scores] of found) {
    if (!totals[group] || Number.isNaN(hit + weight)) throw database.changed();
    totals[group][hit ? "hit" : "other"] = { rows: count, weight, revenue, cost };
    bad.revenue += badRevenues;
    bad.cost += badCosts;
    for (const [model, range] of scoreRanges.entries()) {
      if (!range) continue;
      range.min = Math.min(range.min, scores[2 * model]);
      range.max = Math.max(range.max, scores[2 * model + 1]);
    }
  }
  if (sum(found.map(([, , count]) => count)) !== used.counts.used) throw database.changed();
  for (const amount of ["revenue", "cost"] as const) {
    if (bad[amount] === 0) continue;
    const { place, value } = await database.first(amount, filtered(table, [BAD_AMOUNTS[amount]]), ["g"]);
    throw badAmount(amount, (plan[amount] as Field).source, place, numberOf(value));
  }
  return { totals, scoreRanges };
}

async function confusionsOf(
  { database, plan, labels, predictions, used }: Rows,
  table: string,
  bounds: ScoredTable["bounds"],
  model: number,
  scales: ByClass<number>[],
): Promise<number[][][]> {
  const { classes, rowOfClass, columnOfClass } = predictions[model] as Prediction;
  const actual = (labels.get(plan.target) as Label).byClass((own) => rowOfClass[own]);
  const predicted = (labels.get(plan.models[model].predicted as Field) as Label).byClass((own) => columnOfClass[own]);
  const found = await selectNumbers(
    database,
    ["count(*)", "g", "hit", "actual", "predicted", database.sum("weight", bounds.weight)],
    `(SELECT g, hit, weight, ${actual} AS actual, ${predicted} AS predicted FROM ${table})
      GROUP BY g, hit, actual, predicted`,
    "Adding up",
  );
  const placed = found.filter((cell) => cell.every(Number.isFinite) && cell[1] >= 0);
  if (sum(placed.map(([count]) => count)) !== used.counts.used) throw database.changed();
  const confusions = scales.map(() => classes.map(() => classes.map(() => 0)));
  for (const [, group, hit, row, column, weight] of placed) {
    confusions[group][row][column] += weight * scales[group][hit ? "hit" : "other"];
  }
  return confusions;
}
