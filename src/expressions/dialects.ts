import { sqlText } from "../data/formulas.js";

export type DialectName = "duckdb" | "trino";

/** What the engines write differently. Everything else is standard SQL. */
export interface Dialect {
  /** NULL in place of NaN. It may repeat its operand. */
  withoutNaN(number: string): string;
  numberAsText(number: string): string;
  /** With its accents composed. */
  composed(text: string): string;
  isIn(value: string, choices: string[]): string;
  matches(text: string, pattern: string): string;
  without(text: string, pattern: string): string;
  /** A condition that stops the query with a message. */
  fail(message: string): string;
}

export const DIALECTS: Record<DialectName, Dialect> = {
  duckdb: {
    withoutNaN: (number) => `NULLIF(${number}, CAST('NaN' AS DOUBLE))`,
    numberAsText: (number) => `CAST(${number} AS VARCHAR)`,
    composed: (text) => `nfc_normalize(${text})`,
    // DuckDB turns a long IN into a join, which loses the rows' order.
    isIn: (value, choices) =>
      choices.length === 1 ? `(${value} = ${choices[0]})` : `list_contains([${choices.join(", ")}], ${value})`,
    matches: (text, pattern) => `regexp_matches(${text}, ${sqlText(pattern)})`,
    without: (text, pattern) => `regexp_replace(${text}, ${sqlText(pattern)}, '', 'g')`,
    fail: (message) => `CAST(error(${message}) AS BOOLEAN)`,
  },
  trino: {
    withoutNaN: (number) => `IF(is_nan(${number}), NULL, ${number})`,
    numberAsText: (number) => `IF(${number} IS NOT NULL, format('%s', ${number}))`,
    composed: (text) => `normalize(${text})`,
    isIn: (value, choices) => `(${value} IN (${choices.join(", ")}))`,
    matches: (text, pattern) => `regexp_like(${text}, ${sqlText(pattern)})`,
    without: (text, pattern) => `regexp_replace(${text}, ${sqlText(pattern)}, '')`,
    fail: (message) => `CAST(fail(${message}) AS BOOLEAN)`,
  },
};
