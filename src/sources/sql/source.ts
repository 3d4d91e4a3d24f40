import { LIMITS } from "../../data/limits.js";
import { DROPPED, noRows } from "../../data/row-rules.js";
import type { Field } from "../../data/table.js";
import { ONE_GROUP, settleGroups } from "../../evaluation/grouping.js";
import type { Plan } from "../../evaluation/plan.js";
import { settleClasses } from "../../evaluation/predictions.js";
import type { Source } from "../../evaluation/source.js";
import { awaiting } from "../../work/work.js";
import { type Database, sqlDouble } from "./database.js";
import { usedRows } from "./filter.js";
import { type Label, labelOf, overviewOf } from "./labels.js";
import { type Ranker, type Rows, sqlSample } from "./sample.js";

/** The rows of a plan in a database. Only how they are ranked differs from one engine to the next. */
export async function sqlSource(database: Database, plan: Plan, ranker: Ranker): Promise<Source> {
  const predicted = plan.models.map((model) => model.predicted);
  const classFields = [plan.target, ...predicted].filter((field) => field !== null);
  const others = [plan.by, plan.weight, plan.revenue, plan.cost].filter(
    (field) => typeof field === "object" && field !== null,
  );
  const overview = await overviewOf(database, plan.where, [...classFields, ...others]);
  if (overview.kept === 0) throw noRows(overview.read, [{ reason: DROPPED.where, count: overview.read }]);

  const describe = (field: Field, limit: number) => labelOf(database, overview, field, limit, plan.options);
  const labels = new Map<Field, Label>();
  for (const field of classFields) labels.set(field, await describe(field, LIMITS.classes));
  const vocabularyOf = (field: Field) => (labels.get(field) as Label).vocabulary;
  const { target, hits, predictions } = settleClasses(
    plan,
    vocabularyOf(plan.target),
    predicted.map((field) => field && vocabularyOf(field)),
    overview.kept,
  );
  const by = plan.by && (await describe(plan.by, LIMITS.groups));
  const groups = by && settleGroups(plan, by.vocabulary);
  const grouping = groups?.grouping ?? ONE_GROUP;
  const groupSql = (numberOfGroup: (group: number) => number) => {
    const ofMissing = sqlDouble(numberOfGroup(grouping.names.length - 1));
    if (!by || !groups) return ofMissing;
    return `coalesce(${by.byClass((index) => numberOfGroup(groups.groupOfClass[index]))}, ${ofMissing})`;
  };

  const used = await usedRows(
    database,
    plan,
    overview,
    labels,
    groupSql((group) => group),
  );
  const positions = new Map(used.groups.map((group, position) => [group, position]));
  const rows: Rows = {
    ...{ database, plan, target, predictions, labels, used },
    glances: overview.glances,
    group: groupSql((group) => positions.get(group) ?? -1),
  };
  return {
    ...{ target, hits, predictions },
    rows: used.counts,
    grouping: { ...grouping, names: used.groups.map((group) => grouping.names[group]) },
    forHit: (hit, scorings) => awaiting(sqlSample(rows, hit, scorings, ranker)),
  };
}
