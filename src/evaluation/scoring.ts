import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import { clemName, clemText, columnFormula, sqlName, sqlText } from "../data/formulas.js";
import type { Field, Formula, Table } from "../data/table.js";
import { type Hit, withOppositeFlag } from "../data/target.js";
import type { ModelPlan, Plan } from "./plan.js";
import type { Prediction } from "./predictions.js";
import type { Scoring, Source } from "./source.js";

/** A model as it is for one hit. */
export interface ScoredModel {
  name: string;
  scoring: Scoring | null;
  formula: Formula | null;
}

export type Columns = Pick<Table, "names" | "formula">;

export function scoredModels(plan: Plan, source: Source, hit: Hit, columns: Columns): ScoredModel[] {
  const uses = new Map<string, number>();
  return plan.models.map((model, index) => {
    const scoring = scoringOf(model, source.predictions[index], source, hit);
    const sameForEveryClass = model.score ?? model.rule ?? (plan.options.eachClass ? model.predicted : null);
    const own = scoring?.kind === "score" && !plan.options.eachClass ? scoring.field : model.predicted;
    const name =
      model.name ??
      (sameForEveryClass ?? own)?.source ??
      (plan.options.eachClass ? "probabilities" : scoring?.field.source) ??
      "";
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const formula = scoring && formulaOf(scoring, model.predicted, source.predictions[index], columns);
    return { name: use === 1 ? name : `${name} (${use})`, scoring, formula };
  });
}

function scoringOf(model: ModelPlan, prediction: Prediction | null, { target }: Source, hit: Hit): Scoring | null {
  if (model.rule) return { kind: "rule", field: model.rule };
  if (model.score) return { kind: "score", field: model.score };
  if (model.predicted && target.type === "continuous") return { kind: "value", field: model.predicted };
  if (model.probabilities.length === 0 && !model.confidence) return null;
  if (hit.kind !== "class") {
    const field = model.confidence ?? model.probabilities[0].field;
    throw new CutlineError(
      "bad-option",
      `Column ${quote(field.source)} belongs to a class, but the hit here is ${quote(hit.name)}, which is none. ` +
        "Name the column to rank by with --score.",
    );
  }
  const classes = withOppositeFlag(target.classes);
  const classOf = (probability: { class: string }) => classes[matchClass(classes, probability.class)];
  const own = model.probabilities.find((probability) => classOf(probability) === hit.name);
  if (own) return { kind: "score", field: own.field };
  const opposite = classes.length === 2 ? model.probabilities.find(classOf) : undefined;
  if (opposite && model.probabilities.length === 1) return { kind: "complement", field: opposite.field };
  if (model.confidence && prediction) {
    return { kind: "confidence", field: model.confidence, hit: prediction.classes.indexOf(hit.name) };
  }
  throw new CutlineError(
    "unknown-class",
    `There are probabilities for ${quoteAll(model.probabilities.map((probability) => probability.class))}, but none for ` +
      `the hit ${quote(hit.name)}. Choose another class with --hit, or name the column to rank by with --score.`,
  );
}

function formulaOf(
  scoring: Scoring,
  predicted: Field | null,
  prediction: Prediction | null,
  columns: Columns,
): Formula {
  const { sql, clem } = columns.formula?.(scoring.field) ?? columnFormula(scoring.field.source);
  switch (scoring.kind) {
    case "rule":
      return { sql: `(CASE WHEN ${sql} THEN 1 ELSE 0 END)`, clem: `(if ${clem} then 1 else 0 endif)` };
    case "complement":
      return { sql: `(1e0 - ${sql})`, clem: `(1 - ${clem})` };
    case "confidence": {
      const saysHit = predictsClass(predicted as Field, prediction as Prediction, scoring.hit);
      return {
        sql: `(5e-1 + CASE WHEN ${saysHit.sql} THEN 5e-1 ELSE -5e-1 END * ${sql})`,
        clem: `(0.5 + (if ${saysHit.clem} then 0.5 else -0.5 endif) * ${clem})`,
      };
    }
    default:
      return { sql, clem };
  }
}

/** Compares with the prediction's own spelling of the class, which may not be the target's. */
function predictsClass({ source }: Field, { own, columnOfClass }: Prediction, hit: number): Formula {
  const label = own.names[columnOfClass.indexOf(hit)];
  if (label === undefined) return { sql: "1 = 0", clem: "1 = 0" };
  return {
    sql: `${sqlName(source)} = ${own.numeric ? label : sqlText(label)}`,
    clem: `${clemName(source)} = ${own.numeric ? label : clemText(label)}`,
  };
}
