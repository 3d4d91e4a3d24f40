import { afterAll, beforeAll } from "vitest";
import { Engine } from "../../src/sources/engine.ts";
import { projectionOf } from "../../src/sources/projection.ts";

const literal = (value) =>
  value === null ? "NULL" : typeof value === "number" ? `'${value}'` : `'${value.replaceAll("'", "''")}'`;

/** JSON has no NaN or infinity, so numbers travel as text. */
const numberOf = (text) => (text === null || /nan/.test(text) ? null : Number(text.replace("inf", "Infinity")));

/** Computes fields in a real DuckDB, over an object of columns. A column with any string in it is text. */
export function useEngine() {
  let engine;
  beforeAll(() => {
    engine = new Engine(1);
  });
  afterAll(() => engine.close());

  const isText = (values) => values.some((value) => typeof value === "string");
  const tableOf = (table, nameOf) => {
    const columns = Object.values(table);
    const rows = columns[0].map((_, row) => {
      const cells = columns.map(
        (values) => `CAST(${literal(values[row])} AS ${isText(values) ? "VARCHAR" : "DOUBLE"})`,
      );
      return `(${row}, ${cells})`;
    });
    return `(VALUES ${rows}) AS data(position, ${Object.keys(table).map(nameOf)})`;
  };

  async function compute(table, source, kind = "number", { scope, inOrder = true, ...spelling } = {}) {
    const projection = projectionOf(Object.keys(table), [{ source, kind, flag: "--x", scope }], spelling, false);
    const columns = Object.values(table);
    const numeric = projection.wants.map(
      ({ column, as }) => as === "number" || (as === "label" && !isText(columns[column])),
    );
    const values = projection.wants.map(
      ({ column }, i) => `TRY_CAST(c${column} AS ${numeric[i] ? "DOUBLE" : "VARCHAR"}) AS v${i}`,
    );
    const selection = { sql: `SELECT ${values} FROM ${tableOf(table, (_, i) => `c${i}`)}`, numeric };
    try {
      const query = inOrder
        ? await projection.inOrder(selection, (sql) => engine.rows(sql))
        : projection.over(selection);
      const rows = await engine.rows(`SELECT CAST(f0 AS VARCHAR) AS value FROM (${query.sql})`);
      return rows.map(({ value }) => (query.numeric[0] ? numberOf(value) : value));
    } catch (error) {
      throw projection.refusalIn(error.message) ?? error;
    }
  }

  /** Runs SQL over the columns under their own names, as a user would in a database. */
  async function inDatabase(table, sql) {
    const from = tableOf(table, (name) => `"${name.replaceAll('"', '""')}"`);
    const rows = await engine.rows(
      `SELECT CAST(CAST(${sql} AS DOUBLE) AS VARCHAR) AS value FROM ${from} ORDER BY position`,
    );
    return rows.map(({ value }) => numberOf(value));
  }

  return { compute, inDatabase };
}
