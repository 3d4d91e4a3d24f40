import type { Field } from "../../data/table.js";

/** Numbers may come as text, since JSON has no way to write an infinite one. */
export type Value = string | number | null;

/** What the SQL source needs of an engine. Everything else that it sends means the same to DuckDB and to Trino. */
export interface Database {
  /** Can follow FROM. It has the columns `f0`, `f1` and so on, with NULL for a missing value and never NaN or -0. */
  table: string;
  fields: Field[];
  /** Which of the columns are DOUBLE. The others are VARCHAR. */
  numeric: boolean[];
  /** The rows of `SELECT columns FROM from`, which must be few. */
  select(columns: string[], from: string, stage: string): Promise<Value[][]>;
  /** A sum whose rounding does not grow with the number of rows. The terms' sizes add up to `bound` at most. */
  sum(term: string, bound: number): string;
  /** About how many different values a column has. */
  distinct(column: string): string;
  /** The number at the position of `text` among many keys, or NULL. */
  lookUp(text: string, keys: string[], numbers: number[]): string;
  /** A value of the first row in `from`, by the columns in `order` and then as stored, and where its owner finds it. */
  first(value: string, from: string, order: string[]): Promise<{ value: Value; place: string }>;
  /** The error for passes over the rows that do not add up. */
  changed(): Error;
}

/** NaN for NULL. DuckDB writes `inf` where Trino and JavaScript write `Infinity`. */
export const numberOf = (value: Value): number =>
  typeof value === "number" ? value : Number(value?.replace("inf", "Infinity"));

export async function selectNumbers(database: Database, columns: string[], from: string, stage: string) {
  return (await database.select(columns, from, stage)).map((row) => row.map(numberOf));
}

export const columnOf = ({ fields }: Database, field: Field): string => `f${fields.indexOf(field)}`;

/** Any number as a DOUBLE, infinite ones included. */
export const sqlDouble = (value: number): string => `CAST('${value}' AS DOUBLE)`;

/** The rows of a table where all the conditions hold, in a form that can follow FROM. */
export const filtered = (table: string, conditions: string[]): string =>
  conditions.length === 0 ? table : `(SELECT * FROM ${table} WHERE (${conditions.join(") AND (")}))`;
