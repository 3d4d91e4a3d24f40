import { LIMITS } from "../../data/limits.js";
import { type Arrangement, arranged, RowFilter } from "../../data/row-filter.js";
import { DROPPED, noRows } from "../../data/row-rules.js";
import type { Survey } from "../../data/survey.js";
import { type Column, entriesOf, type Field, type Table } from "../../data/table.js";
import type { Target } from "../../data/target.js";
import { type ClassColumn, describeColumn, type NumberRange, numbersOf } from "../../data/vocabulary.js";
import { allocateLike } from "../../work/parts.js";
import type { Work } from "../../work/work.js";
import { ONE_GROUP, settleGroups } from "../grouping.js";
import { type Plan, scoreFieldsOf } from "../plan.js";
import { settleClasses } from "../predictions.js";
import type { Source } from "../source.js";
import { memorySample, type Rows } from "./sample.js";

/** Every field that a plan reads. */
export function fieldsOf(plan: Plan): Field[] {
  const { target, where, hitWhen, by, weight, revenue, cost, models } = plan;
  const fields = [target, where, hitWhen, by, weight, revenue, cost];
  return [...fields, ...models.flatMap((model) => [model.predicted, ...scoreFieldsOf(model)])].filter(
    (field) => typeof field === "object" && field !== null,
  );
}

/** Reads a plan's columns, settles their classes, and lines up the rows that count, group after group. */
export function* memorySource(table: Table, plan: Plan): Work<Source> {
  const fields = fieldsOf(plan);
  const read = yield* table.read(fields);
  const columns = new Map(fields.map((field, index): [Field, Column] => [field, read[index]]));
  const like = entriesOf(read[0]);
  const where = plan.where && (columns.get(plan.where) as Float64Array);
  const filter = new RowFilter(like.length, where);
  if (filter.used === 0) throw noRows(filter.read, [{ reason: DROPPED.where, count: filter.read }]);

  const describe = (field: Field, limit: number) =>
    describeColumn(field.source, columns.get(field) as Column, where, plan.options, limit);
  const actual = describe(plan.target, LIMITS.classes);
  const predicted = plan.models.map((model) => model.predicted && describe(model.predicted, LIMITS.classes));
  const { target, hits, predictions } = settleClasses(plan, actual, predicted, filter.used);
  const by = plan.by && describe(plan.by, LIMITS.groups);
  const groups = by && settleGroups(plan, by);

  const labels = new Map<Field, ClassColumn | NumberRange>([[plan.target, actual]]);
  for (const [model, column] of predicted.entries())
    if (column) labels.set(plan.models[model].predicted as Field, column);
  const { numbers, classes } = byKind(columns, labels, target);
  const weight =
    typeof plan.weight === "number" ? allocateLike(like, Float64Array, like.length).fill(plan.weight) : null;
  const surveys = yield* dropIncomplete(filter, plan, numbers, classes, table);

  const names = groups?.grouping.names ?? ONE_GROUP.names;
  const arrangement = filter.arrange(like, groups ? groupCodes(by as ClassColumn, groups.groupOfClass) : undefined);
  const spans = names.map((_, group) => ({ start: arrangement.starts[group], end: arrangement.starts[group + 1] }));
  const hasRows = (_: unknown, group: number) => spans[group].end > spans[group].start;
  for (const field of [plan.where, plan.by]) if (field) numbers.delete(field);
  const rows: Rows = {
    ...(yield* arrangeAll(numbers, classes, arrangement)),
    constantWeight: weight?.subarray(0, arrangement.length) ?? null,
    // Extremes over all rows say nothing certain about those that are left.
    surveys: filter.used === filter.read ? surveys : new Map(),
    groups: spans.filter(hasRows),
    locate: (row) => table.locate(arrangement.destination?.indexOf(row) ?? row),
  };
  return {
    ...{ target, hits, predictions },
    rows: { read: filter.read, used: filter.used, dropped: filter.dropped },
    grouping: { ...(groups?.grouping ?? ONE_GROUP), names: names.filter(hasRows) },
    forHit: memorySample(rows, plan, target, predictions),
  };
}

/** A continuous target and its predicted values are numbers; any other target and its predictions are classes. */
function byKind(columns: Map<Field, Column>, labels: Map<Field, ClassColumn | NumberRange>, target: Target) {
  const numbers = new Map<Field, Float64Array>();
  const classes = new Map<Field, ClassColumn>();
  for (const [field, column] of columns) if (field.kind !== "label") numbers.set(field, column as Float64Array);
  for (const [field, column] of labels) {
    if (target.type === "continuous") numbers.set(field, numbersOf(column));
    else classes.set(field, column as ClassColumn);
  }
  return { numbers, classes };
}

function* dropIncomplete(
  filter: RowFilter,
  plan: Plan,
  numbers: Map<Field, Float64Array>,
  classes: Map<Field, ClassColumn>,
  table: Table,
): Work<Map<Field, Survey>> {
  const surveys = new Map<Field, Survey>();
  const modelFields = plan.models.flatMap((model) => [model.predicted, ...scoreFieldsOf(model)]);
  for (const field of [plan.target, plan.weight, ...modelFields]) {
    if (field === null || typeof field === "number") continue;
    const values = numbers.get(field);
    if (!values) filter.needClass(field.source, classes.get(field) as ClassColumn);
    else if (field === plan.weight) yield* filter.needWeight(field.source, values, table);
    else surveys.set(field, yield* filter.needNumber(field.source, values));
  }
  return surveys;
}

function groupCodes({ codes, classOfCode }: ClassColumn, groupOfClass: number[]) {
  const missing = groupOfClass.length;
  return { codes, groupOfCode: classOfCode.map((index) => groupOfClass[index] ?? missing), count: missing + 1 };
}

function* arrangeAll(numbers: Map<Field, Float64Array>, classes: Map<Field, ClassColumn>, arrangement: Arrangement) {
  for (const [field, values] of numbers) numbers.set(field, yield* arranged(values, arrangement));
  for (const [field, column] of classes)
    classes.set(field, { ...column, codes: yield* arranged(column.codes, arrangement) });
  return { numbers, classes };
}
