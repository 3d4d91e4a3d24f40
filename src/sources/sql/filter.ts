import { badWeight, DROPPED, type Dropped, LARGEST_WEIGHT, noRows } from "../../data/row-rules.js";
import type { Field } from "../../data/table.js";
import { type Plan, scoreFieldsOf } from "../../evaluation/plan.js";
import type { RowCounts } from "../../evaluation/result.js";
import { sum } from "../../measures/ratio.js";
import { columnOf, type Database, filtered, numberOf, selectNumbers, sqlDouble } from "./database.js";
import type { Label, Overview } from "./labels.js";

/** A reason to drop a row, and the condition under which it applies. */
interface Rule {
  reason: string;
  applies: string;
}

export interface UsedRows {
  counts: RowCounts;
  /** Can follow FROM. */
  table: string;
  /** The values that `group` takes in them, ascending. */
  groups: number[];
}

/** Finds the rows that count, by the same rules and in the same order as `RowFilter` does in memory. */
export async function usedRows(
  database: Database,
  plan: Plan,
  overview: Overview,
  labels: Map<Field, Label>,
  group: string,
): Promise<UsedRows> {
  const weight = typeof plan.weight === "object" ? plan.weight : null;
  const weightColumn = weight ? columnOf(database, weight) : "1e0";
  const missing = (field: Field): Rule => ({
    reason: DROPPED.missing(field.source),
    applies: labels.get(field)?.missing ?? `${columnOf(database, field)} IS NULL`,
  });
  const beforeWeights = [plan.target, ...(weight ? [weight] : [])].map(missing);
  const modelFields = plan.models.flatMap((model) => [model.predicted, ...scoreFieldsOf(model)]);
  const rules = [
    ...beforeWeights,
    ...(weight ? [{ reason: DROPPED.zeroWeight, applies: `${weightColumn} = 0` }] : []),
    ...modelFields.filter((field) => field !== null).map(missing),
  ];
  const passing = (some: Rule[]) => some.map((rule) => `NOT (${rule.applies})`);

  const firstRule = `CASE ${rules.map((rule, i) => `WHEN ${rule.applies} THEN ${i}`).join(" ")} ELSE ${rules.length} END`;
  const tallies = (
    await selectNumbers(
      database,
      ["first_rule", "g", "count(*)", "min(w)", "max(w)"],
      `(SELECT ${firstRule} AS first_rule, ${group} AS g, ${weightColumn} AS w FROM ${overview.table}) GROUP BY first_rule, g`,
      "Checking rows",
    )
  ).map(([rule, group, count, min, max]) => ({ rule, group, count, min, max }));
  if (sum(tallies.map(({ count }) => count)) !== overview.kept) throw database.changed();

  if (weight) {
    const weighed = tallies.filter(({ rule }) => rule >= beforeWeights.length);
    const max = weighed.reduce((largest, tally) => Math.max(largest, tally.max), 0);
    const outOfScale = max > LARGEST_WEIGHT || (max > 0 && max < 1 / LARGEST_WEIGHT);
    if (outOfScale || weighed.some(({ min }) => min < 0)) {
      const isBad = `${weightColumn} < 0${outOfScale ? ` OR ${weightColumn} = ${sqlDouble(max)}` : ""}`;
      const bad = await database.first(weightColumn, filtered(overview.table, [...passing(beforeWeights), isBad]), []);
      throw badWeight(weight.source, bad.place, numberOf(bad.value));
    }
  }

  const under = (index: number) => tallies.filter(({ rule }) => rule === index);
  const countUnder = (index: number) => sum(under(index).map(({ count }) => count));
  const dropped: Dropped[] = [
    { reason: DROPPED.where, count: overview.read - overview.kept },
    ...rules.map(({ reason }, index) => ({ reason, count: countUnder(index) })),
  ].filter(({ count }) => count > 0);
  const used = countUnder(rules.length);
  if (used === 0) throw noRows(overview.read, dropped);
  return {
    counts: { read: overview.read, used, dropped },
    // A rule that drops nothing is left out, so that later passes read only the columns that they need.
    table: filtered(overview.table, passing(rules.filter((_, index) => countUnder(index) > 0))),
    groups: under(rules.length)
      .map(({ group }) => group)
      .sort((a, b) => a - b),
  };
}
