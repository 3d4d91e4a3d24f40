import { columnFormula } from "../data/formulas.js";
import { findColumn } from "../data/names.js";
import type { Field, Formula } from "../data/table.js";
import type { Spelling } from "../data/values.js";
import type { Selection, Want } from "./relation.js";

/**
 * A query with one column per field, named `f0`, `f1` and so on: DOUBLE where `numeric` says so, else VARCHAR.
 * A condition is 1 or 0. Where originals were asked for, the table's own columns follow as `o0`, `o1` and so on.
 */
export type FieldQuery = Selection;

/** The columns that some fields need, and how the fields are computed from a selection of those. */
export interface Projection {
  wants: Want[];
  over(selection: Selection): FieldQuery;
}

export function projectionOf(names: string[], fields: Field[], _spelling: Spelling, originals: boolean): Projection {
  const wants: Want[] = fields.map(({ source, flag, kind }) => ({
    column: findColumn(names, source, flag),
    as: kind === "condition" ? "number" : kind,
  }));
  const kept = originals ? names.map((_, column): Want => ({ column, as: "original" })) : [];
  return {
    wants: [...wants, ...kept],
    over({ sql, numeric }) {
      const columns = [
        ...fields.map(
          ({ kind }, i) => `${kind === "condition" ? `coalesce(v${i} <> 0, false)::DOUBLE` : `v${i}`} AS f${i}`,
        ),
        ...kept.map((_, i) => `v${wants.length + i} AS o${i}`),
      ];
      return { sql: `SELECT ${columns.join(", ")} FROM (${sql})`, numeric: numeric.slice(0, fields.length) };
    },
  };
}

/** A field as the user's own database, and SPSS Modeler, would compute it from the table's columns. */
export const formulaOf = (_names: string[], field: Field): Formula => columnFormula(field.source);
