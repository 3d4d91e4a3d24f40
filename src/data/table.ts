import type { Work } from "../work/work.js";

/** Text, stored as one code per row. A code is an index into `values`, or -1 where the value is missing. */
export interface Labels {
  codes: Int32Array;
  /** As written in the data: spellings of one class, and words for missing, are still apart. */
  values: string[];
  /** True if no code is -1, where that is known without a search. */
  isComplete?: boolean;
}

/** Numbers are NaN where missing. */
export type Column = Float64Array | Labels;

/** One thing to read for every row. */
export interface Field {
  /** A column's name or, where the table can compute them, an expression. */
  source: string;
  /**
   * `number` refuses text. `label` gives numbers if every value is one, else labels. `text` always gives
   * labels. `condition` gives 1 where it holds and 0 elsewhere.
   */
  kind: "number" | "label" | "text" | "condition";
  /** The flag that asked for it, for messages. */
  flag: string;
  /** More different labels than this are refused as soon as they are seen. */
  limit?: number;
  /** The columns that `@TARGET` and `@PREDICTED` stand for. */
  scope?: { target?: string; predicted?: string };
}

/** One calculation, written for a database and for SPSS Modeler. */
export interface Formula {
  sql: string;
  clem: string;
}

/** Rows, wherever they are kept. */
export interface Table {
  names: string[];
  /** One column per field, all of the same length. They may be the caller's own arrays: never change them. */
  read(fields: Field[]): Work<Column[]>;
  /** A row as its owner would look for it, such as `row 14` or `row 3 of "b.csv"`. */
  locate(row: number): Work<string>;
  /** A field that is an expression, as other tools would compute it. */
  formula?(field: Field): Formula;
  /** The columns that an expression names. */
  namesIn?: (source: string) => string[];
}

/** What is known of a table without reading its rows. */
export type Columns = Pick<Table, "names" | "formula" | "namesIn">;

export const isNumbers = (column: Column): column is Float64Array => column instanceof Float64Array;

/** The array that has one entry per row. */
export const entriesOf = (column: Column): Float64Array | Int32Array => (isNumbers(column) ? column : column.codes);
