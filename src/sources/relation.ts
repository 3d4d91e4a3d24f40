import type { Spelling } from "../data/values.js";
import type { EngineError } from "./engine.js";

export interface ReadOptions extends Spelling {
  /** The text encoding, where it is not to be detected. */
  encoding?: string;
  /** A workbook's sheet, by name or by number from 1. */
  sheet?: string | number;
}

/** A column, and the form in which it is needed. */
export interface Want {
  column: number;
  /**
   * `number` gives DOUBLE and refuses text. `label` gives DOUBLE if every value is a number, else VARCHAR.
   * `text` gives VARCHAR. `original` gives the values as they came, in their own type.
   */
  as: "number" | "label" | "text" | "original";
  /** A missing number may come as NaN rather than as NULL, which spares a pass over the column. */
  allowsNaN?: boolean;
}

/** A query with one column per want, named `v0`, `v1` and so on, that keeps the rows' order. */
export interface Selection {
  sql: string;
  /** Which of them are DOUBLE. */
  numeric: boolean[];
}

/**
 * One file, as DuckDB reads it. A selection may be optimistic, assuming that the rest of the file is like its start,
 * provided that it fails wherever that does not hold.
 */
export interface Relation {
  /** As the user named it. */
  file: string;
  names: string[];
  estimatedRows: number;
  select(wants: Want[]): Promise<Selection>;
  /** After a selection failed: whether a new one may do better. Throws if the file is at fault. */
  recover(error: EngineError, wants: Want[]): Promise<boolean>;
  count(): Promise<number>;
  /** A row of a selection as the file's owner would look for it, such as `row 14`. */
  locate(row: number): Promise<string>;
}
