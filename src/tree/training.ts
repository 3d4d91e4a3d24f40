import { CutlineError, quote } from "../data/error.js";
import { LIMITS, tooManyValues } from "../data/limits.js";
import { arranged, RowFilter } from "../data/row-filter.js";
import { DROPPED, noRows } from "../data/row-rules.js";
import { type Column, entriesOf, type Field, type Table } from "../data/table.js";
import { areWholeNumbers, settleTarget, type Target, type Vocabulary } from "../data/target.js";
import { type ClassColumn, describeColumn } from "../data/vocabulary.js";
import type { RowCounts } from "../evaluation/result.js";
import { allocateLike } from "../work/parts.js";
import type { Work } from "../work/work.js";
import { TREE_LIMITS } from "./options.js";
import { isField, type TreePlan } from "./plan.js";
import { type Predictor, predictorOf } from "./predictors.js";
import type { TreeFit } from "./result.js";

/** The rows that count. */
export interface Training {
  target: Target;
  hit: number;
  counts: RowCounts;
  classOf: Uint16Array;
  weight: Float64Array | null;
  revenue: Float64Array | null;
  cost: Float64Array | null;
  predictors: Predictor[];
  leftOut: TreeFit["leftOut"];
  /** Each row's class in the fold column, or 1 in the test set and 0 outside it, where either was given. */
  givenFolds: Int32Array | null;
  locate(row: number): Work<string>;
}

export function* readTraining(table: Table, plan: TreePlan): Work<Training> {
  const { options, candidates } = plan;
  const own = [plan.target, plan.where, plan.weight, plan.revenue, plan.cost, plan.foldColumn, plan.testWhen];
  const fields = [...own.filter(isField), ...candidates.map(({ field }) => field)];
  const columns = new Map((yield* table.read(fields)).map((column, index) => [fields[index], column]));
  const numbers = (field: Field) => columns.get(field) as Float64Array;
  const like = entriesOf(columns.get(plan.target) as Column);
  const where = plan.where && numbers(plan.where);
  const filter = new RowFilter(like.length, where);
  if (filter.used === 0) throw noRows(filter.read, [{ reason: DROPPED.where, count: filter.read }]);

  const describe = (field: Field, limit: number) =>
    describeColumn(field.source, columns.get(field) as Column, where, options, limit);
  const actual = describe(plan.target, LIMITS.classes);
  const { target, hit } = settleClasses(plan, actual);
  filter.needClass(plan.target.source, actual as ClassColumn);
  if (isField(plan.weight)) yield* filter.needWeight(plan.weight.source, numbers(plan.weight), table);
  const folds = plan.foldColumn && checkFolds(plan.foldColumn, describe(plan.foldColumn, TREE_LIMITS.folds));
  if (plan.foldColumn && folds) filter.needClass(plan.foldColumn.source, folds);

  const arrangement = filter.arrange(like);
  const rows = arrangement.length;
  function* kept(field: Field | null) {
    return field && (yield* arranged(numbers(field), arrangement));
  }
  function* classesOf<Into extends Uint16Array | Int32Array>({ codes, classOfCode }: ClassColumn, into: Into) {
    const own = yield* arranged(codes, arrangement);
    for (let row = 0; row < rows; row++) into[row] = classOfCode[own[row] + 1];
    return into;
  }

  const predictors: Predictor[] = [];
  const leftOut = [...plan.leftOut];
  for (const candidate of candidates) {
    const column = columns.get(candidate.field) as Column;
    const predictor = yield* predictorOf(candidate, column, { table, arrangement, spelling: options });
    if (typeof predictor === "string") leftOut.push({ column: candidate.field.source, reason: predictor });
    else predictors.push(predictor);
    columns.delete(candidate.field);
  }
  const tested = yield* kept(plan.testWhen);
  return {
    ...{ target, hit, predictors, leftOut },
    counts: { read: filter.read, used: filter.used, dropped: filter.dropped },
    classOf: yield* classesOf(actual as ClassColumn, allocateLike(like, Uint16Array, rows)),
    weight:
      typeof plan.weight === "number"
        ? allocateLike(like, Float64Array, rows).fill(plan.weight)
        : yield* kept(plan.weight),
    revenue: yield* kept(plan.revenue),
    cost: yield* kept(plan.cost),
    givenFolds: folds
      ? yield* classesOf(folds, allocateLike(like, Int32Array, rows))
      : tested && new Int32Array(tested),
    locate: (row) => table.locate(arrangement.destination?.indexOf(row) ?? row),
  };
}

function settleClasses({ target: { source }, where, options }: TreePlan, actual: Vocabulary) {
  const refusal = (problem: string) => new CutlineError("bad-value", `Column ${quote(source)} ${problem}`);
  if (!("names" in actual) || (actual.numeric && actual.names.length > 2 && !areWholeNumbers(actual))) {
    throw refusal("holds amounts, and a classification tree needs classes. Give --target a column of classes.");
  }
  if (actual.names.length < 2) {
    const held = actual.names.length === 0 ? "has no values" : `holds only ${quote(actual.names[0])}`;
    throw refusal(`${held}${where ? " in the rows that --where keeps" : ""}. A tree needs two classes to tell apart.`);
  }
  const named = options.hit === undefined ? undefined : String(options.hit);
  const { target, hits } = settleTarget(source, actual, { hit: named }, { ranked: true, wholeNumbersAreClasses: true });
  return { target, hit: target.classes.indexOf(hits[0].name) };
}

function checkFolds({ source, flag }: Field, folds: Vocabulary): ClassColumn {
  if ("names" in folds && folds.names.length <= TREE_LIMITS.folds) return folds as ClassColumn;
  throw tooManyValues(source, flag, TREE_LIMITS.folds);
}

/** Each row's value, for a list of rows in which one may come twice. */
export function gathered<Values extends Float64Array | Int32Array | Uint16Array>(
  values: Values,
  rows: ArrayLike<number>,
): Values {
  const into = allocateLike(values, values.constructor as Float64ArrayConstructor, rows.length);
  for (let at = 0; at < into.length; at++) into[at] = values[rows[at]];
  return into as Values;
}
