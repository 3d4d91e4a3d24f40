import type { DecimalMark } from "../../data/values.js";

/** One column of a grid, as SQL over its scan. */
export interface GridColumn {
  /**
   * `numbers` are all in `number`. `codes` are too, but stand for the labels in `text`.
   * `text` has to be parsed, except in the rows where `number` has a value.
   */
  holds: "numbers" | "codes" | "text";
  /** VARCHAR, and NULL where the cell is empty. */
  text: string;
  /** DOUBLE: the cells that the file itself stores as numbers. */
  number?: string;
  /** The values in the file's own type, where that is not `text`. */
  original?: string;
}

/** Text columns that the scan is to parse itself, failing on anything but plain numbers. Their `text` is then DOUBLE. */
export interface Parsed {
  columns: number[];
  mark: DecimalMark;
}

/** The cells of one file, before anything is known of what they mean. Each format's reader gives one. */
export interface Grid {
  /** As the user named it. */
  file: string;
  names: string[];
  estimatedRows: number;
  columns: GridColumn[];
  /** The first rows, where they are known without a query. */
  sample?: string[][];
  /** Whether `scan` takes columns to parse. */
  canParse?: boolean;
  /** The decimal mark that the format implies, where the numbers leave it open. */
  impliedMark?: DecimalMark;
  /** What follows FROM, for a query of the `used` columns. It may be optimistic, as a selection may. */
  scan(used: number[], parsed?: Parsed): string;
  /** After a scan failed with this message: whether a new one may do better. Throws if the file is at fault. */
  recover?(message: string): Promise<boolean>;
  rowNumber(row: number): Promise<number>;
}

export const SAMPLE_ROWS = 200;
