import { classesOf } from "../../data/classes.js";
import { sqlText } from "../../data/formulas.js";
import { LIMITS, tooManyValues } from "../../data/limits.js";
import type { Field } from "../../data/table.js";
import type { Vocabulary } from "../../data/target.js";
import type { Spelling } from "../../data/values.js";
import { columnOf, type Database, filtered, numberOf, selectNumbers, sqlDouble } from "./database.js";

/** What one pass over the rows tells of a column, among the rows that `where` keeps. */
export interface Glance {
  /** Only of a label, and only roughly. */
  distinct: number;
  /** Only of numbers. */
  min: number;
  max: number;
  /** The size of the largest finite number. */
  largest: number;
}

export interface Overview {
  read: number;
  kept: number;
  /** The rows that `where` keeps. Can follow FROM. */
  table: string;
  glances: Map<Field, Glance>;
}

export async function overviewOf(database: Database, where: Field | null, fields: Field[]): Promise<Overview> {
  const conditions = where ? [`${columnOf(database, where)} <> 0`] : [];
  const ifKept = (value: string) => (where ? `CASE WHEN ${conditions[0]} THEN ${value} END` : value);
  const figures = fields.flatMap((field) => {
    const column = ifKept(columnOf(database, field));
    const finiteSize = `CASE WHEN abs(${column}) < ${sqlDouble(Infinity)} THEN abs(${column}) END`;
    const numeric = database.numeric[database.fields.indexOf(field)];
    return [
      field.kind === "label" ? database.distinct(column) : "0",
      ...(numeric ? [`min(${column})`, `max(${column})`, `coalesce(max(${finiteSize}), 0)`] : ["0", "0", "0"]),
    ];
  });
  const counts = ["count(*)", `count(${ifKept("1")})`];
  const [[read, kept, ...found]] = await selectNumbers(database, [...counts, ...figures], database.table, "Counting");
  const glances = fields.map((field): [Field, Glance] => {
    const [distinct, min, max, largest] = found.splice(0, 4);
    return [field, { distinct, min, max, largest }];
  });
  return { read, kept, table: filtered(database.table, conditions), glances: new Map(glances) };
}

/** A target, a prediction or a column of groups. */
export interface Label {
  vocabulary: Vocabulary;
  /** Holds where a row has no class and no number. */
  missing: string;
  /** The row's number, where the column is taken as an amount. */
  amount(): string;
  /** A number for the row's class, and NULL where it has none. */
  byClass(numberOfClass: (index: number) => number): string;
}

/** Estimates of the number of different values are never out by this factor. */
const SURELY_MORE = 4;
/** Up to this many values, comparing with each in turn is quicker than hashing. */
const FEW_VALUES = 16;

/** As `describeColumn` does in memory: the classes, or only the range of more than `limit` different numbers. */
export async function labelOf(
  database: Database,
  overview: Overview,
  field: Field,
  limit: number,
  spelling: Spelling,
): Promise<Label> {
  const column = columnOf(database, field);
  const numeric = database.numeric[database.fields.indexOf(field)];
  const { distinct, min, max } = overview.glances.get(field) as Glance;
  const most = numeric ? limit : (field.limit ?? 2 * LIMITS.groups);
  const keys = distinct > SURELY_MORE * most ? null : await valuesOf(database, overview, column, most);
  if (!keys) {
    if (!numeric && field.limit) throw tooManyValues(field.source, field.flag, field.limit);
    return { vocabulary: { min, max }, missing: `${column} IS NULL`, amount: () => column, byClass: () => "NULL" };
  }

  const classes = numeric
    ? classesOf(field.source, keys.map(numberOf).map(String), { ...spelling, decimal: "point" })
    : classesOf(field.source, keys, spelling);
  const known = keys.filter((_, index) => classes.positions[index] >= 0);
  const byClass: Label["byClass"] = (numberOfClass) => {
    const numbers = classes.positions.filter((position) => position >= 0).map(numberOfClass);
    if (known.length === 0) return "CAST(NULL AS DOUBLE)";
    if (known.length > FEW_VALUES) return database.lookUp(`CAST(${column} AS VARCHAR)`, known, numbers);
    const literals = known.map((key) => (numeric ? sqlDouble(numberOf(key)) : sqlText(key)));
    return `CASE ${column} ${literals.map((literal, i) => `WHEN ${literal} THEN ${sqlDouble(numbers[i])}`).join(" ")} END`;
  };
  return {
    vocabulary: classes,
    missing: `${known.length === keys.length ? column : byClass(() => 0)} IS NULL`,
    amount: () => (numeric ? column : byClass((index) => Number(classes.names[index]))),
    byClass,
  };
}

/** A column's different values as the engine writes them, or null if there are more than `most`. */
async function valuesOf(database: Database, { table, kept }: Overview, column: string, most: number) {
  const rows = await database.select(
    [`CAST(${column} AS VARCHAR)`, "count(*)"],
    `${table} GROUP BY ${column} LIMIT ${most + 2}`,
    "Listing classes",
  );
  const values = rows.flatMap(([value]) => (value === null ? [] : [String(value)]));
  if (values.length > most) return null;
  if (rows.reduce((total, [, count]) => total + numberOf(count), 0) !== kept) throw database.changed();
  // Sorted, so that a message about two of them is the same on every run.
  return values.sort();
}

/** What a database's only field holds. */
export async function vocabularyIn(database: Database, spelling: Spelling): Promise<Vocabulary> {
  const overview = await overviewOf(database, null, database.fields);
  return (await labelOf(database, overview, database.fields[0], LIMITS.classes, spelling)).vocabulary;
}
