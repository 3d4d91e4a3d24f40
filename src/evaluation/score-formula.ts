import { clemText, columnFormula, sqlText } from "../data/formulas.js";
import type { Columns, Field, Formula } from "../data/table.js";
import type { Prediction } from "./predictions.js";
import type { Scoring } from "./source.js";

/** A model's score as other tools would compute it from the table's columns. */
export function scoreFormula(
  scoring: Scoring,
  predicted: Field | null,
  prediction: Prediction | null,
  columns: Columns,
): Formula {
  const formulaOf = (field: Field) => columns.formula?.(field) ?? columnFormula(field.source);
  const { sql, clem } = formulaOf(scoring.field);
  switch (scoring.kind) {
    case "rule":
      return { sql: `(CASE WHEN ${sql} THEN 1 ELSE 0 END)`, clem: `(if ${clem} then 1 else 0 endif)` };
    case "complement":
      return { sql: `(1e0 - ${sql})`, clem: `(1 - ${clem})` };
    case "confidence": {
      const label = formulaOf(predicted as Field);
      const saysHit = predictsClass(label, prediction as Prediction, scoring.hit);
      return {
        sql: `(5e-1 + CASE WHEN ${saysHit.sql} THEN 5e-1 WHEN ${label.sql} IS NOT NULL THEN -5e-1 END * ${sql})`,
        clem: `(0.5 + (if ${saysHit.clem} then 0.5 elseif @NULL(${label.clem}) then undef else -0.5 endif) * ${clem})`,
      };
    }
    default:
      return { sql, clem };
  }
}

/** Compares with the prediction's own spelling of the class, which may not be the target's. */
function predictsClass({ sql, clem }: Formula, { own, columnOfClass, classes }: Prediction, hit: number): Formula {
  // Other rows may be predicted as a hit even if none of these is.
  const label = own.names[columnOfClass.indexOf(hit)] ?? classes[hit];
  if (label === undefined) return { sql: "1 = 0", clem: "1 = 0" };
  const isNumber = own.numeric && Number.isFinite(Number(label));
  return {
    sql: `${sql} = ${isNumber ? label : sqlText(label)}`,
    clem: `${clem} = ${isNumber ? label : clemText(label)}`,
  };
}
