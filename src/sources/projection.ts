import type { CutlineError } from "../data/error.js";
import type { Field, Formula } from "../data/table.js";
import type { Spelling } from "../data/values.js";
import { clemOf } from "../expressions/clem.js";
import { DIALECTS, type DialectName } from "../expressions/dialects.js";
import { EngineWriter, refusalIn } from "../expressions/engine-sql.js";
import { termOf } from "../expressions/field.js";
import { PortableWriter } from "../expressions/portable.js";
import { Stages } from "../expressions/stages.js";
import { badExpression, Mistake } from "../expressions/syntax.js";
import { type ColumnTerm, columnsIn, type Term } from "../expressions/terms.js";
import type { Selection, Want } from "./relation.js";

/**
 * A query with one column per field, named `f0`, `f1` and so on: DOUBLE where `numeric` says so, else VARCHAR.
 * A condition is 1 or 0. Where originals were asked for, the table's own columns follow as `o0`, `o1` and so on.
 */
export type FieldQuery = Selection;

/** The columns that some fields need, and how the fields are computed from a selection of those. */
export interface Projection {
  wants: Want[];
  /** Whether every field is just a column, so that nothing is computed from the values. */
  onlyCopies: boolean;
  /** Comparing flag words takes a look at the whole column. Here that is a subquery, which may reorder the rows. */
  over(selection: Selection): FieldQuery;
  /** As `over`, but the rows keep their order: any such look is taken first, by calling `rowsOf`. */
  inOrder(selection: Selection, rowsOf: (sql: string) => Promise<unknown[]>): Promise<FieldQuery>;
  /** The refusal behind a failed query's message, if a field raised it. */
  refusalIn(message: string): CutlineError | null;
}

export function projectionOf(
  names: string[],
  fields: Field[],
  spelling: Spelling,
  originals: boolean,
  dialect: DialectName = "duckdb",
): Projection {
  const terms = fields.map((field) => termOf(names, field, spelling));
  const keyOf = ({ column, as }: ColumnTerm) => `${column} ${as}`;
  const needed = new Map(columnsIn(terms).map((term) => [keyOf(term), { column: term.column, as: term.as }]));
  const positions = new Map([...needed.keys()].map((key, position) => [key, position]));
  // Fields that are all constants still need one row for each of the table's.
  const read: Want[] = needed.size > 0 ? [...needed.values()] : [{ column: 0, as: "text" }];
  const kept = originals ? names.map((_, column): Want => ({ column, as: "original" })) : [];

  /** `answer` says in SQL whether a condition holds in any row, given a query that has a row if it does. */
  function write(selection: Selection, answer: (condition: string, query: string) => string): FieldQuery {
    const stages = new Stages();
    const writer = new EngineWriter({
      dialect: DIALECTS[dialect],
      spelling,
      column(term) {
        const position = positions.get(keyOf(term)) as number;
        return { sql: `v${position}`, numeric: selection.numeric[position] };
      },
      compute: (sql) => stages.compute(sql),
      inAnyRow: (condition) =>
        answer(condition, `SELECT 1 AS found FROM (${stages.over(selection.sql)}) WHERE ${condition} LIMIT 1`),
    });
    const written = terms.map((term, i) => writeField(writer, term, fields[i]));
    const columns = [
      ...written.map(({ sql }, i) => `${sql} AS f${i}`),
      ...kept.map((_, i) => `v${read.length + i} AS o${i}`),
    ];
    return {
      sql: `SELECT ${columns.join(", ")} FROM (${stages.over(selection.sql)})`,
      numeric: written.map(({ numeric }) => numeric),
    };
  }

  return {
    wants: [...read, ...kept],
    onlyCopies: terms.every((term) => "value" in term && term.value.type === "column"),
    over: (selection) => write(selection, (_, query) => `EXISTS (${query})`),
    async inOrder(selection, rowsOf) {
      const answers = new Map<string, string>();
      // A question may build on the answer to an earlier one, so they are settled one at a time.
      for (;;) {
        let open: { condition: string; query: string } | undefined;
        const written = write(selection, (condition, query) => {
          if (!answers.has(condition)) open ??= { condition, query };
          return answers.get(condition) ?? "NULL";
        });
        if (open === undefined) return written;
        answers.set(open.condition, (await rowsOf(open.query)).length > 0 ? "TRUE" : "FALSE");
      }
    },
    refusalIn: (message) => refusalIn(message, names),
  };
}

function writeField(writer: EngineWriter, term: Term, { flag, source, kind }: Field) {
  try {
    if ("condition" in term) {
      return { sql: `CASE WHEN ${writer.condition(term.condition)} THEN 1e0 ELSE 0e0 END`, numeric: true };
    }
    const numeric = kind !== "text" && writer.isNumber(term.value);
    return { sql: numeric ? writer.value(term.value) : writer.text(term.value), numeric };
  } catch (error) {
    throw error instanceof Mistake ? badExpression(flag, source, error) : error;
  }
}

/** A field as the user's own database, and SPSS Modeler, would compute it from the table's columns. */
export function formulaOf(names: string[], field: Field, spelling: Spelling = {}): Formula {
  const term = termOf(names, field, spelling);
  const writer = new PortableWriter(names, spelling);
  return "condition" in term
    ? { sql: writer.condition(term.condition), clem: clemOf(names, term.condition) }
    : { sql: writer.value(term.value), clem: clemOf(names, term.value) };
}
