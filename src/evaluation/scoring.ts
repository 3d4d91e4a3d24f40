import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import type { Columns, Formula } from "../data/table.js";
import { type Hit, withOppositeFlag } from "../data/target.js";
import type { ModelPlan, Plan } from "./plan.js";
import type { Prediction } from "./predictions.js";
import { scoreFormula } from "./score-formula.js";
import type { Scoring, Source } from "./source.js";

/** A model as it is for one hit. */
export interface ScoredModel {
  name: string;
  scoring: Scoring | null;
  formula: Formula | null;
}

export function scoredModels(plan: Plan, source: Source, hit: Hit, columns: Columns): ScoredModel[] {
  const scorings = plan.models.map((model, index) => scoringOf(model, source.predictions[index], source, hit));
  const names = numbered(plan.models.map((model, index) => nameOf(model, scorings[index], !!plan.options.eachClass)));
  return scorings.map((scoring, index) => ({
    name: names[index],
    scoring,
    formula: scoring && scoreFormula(scoring, plan.models[index].predicted, source.predictions[index], columns),
  }));
}

/** A model is named after its score, else its prediction. Under `eachClass` the name must suit every class. */
function nameOf({ name, score, rule, predicted }: ModelPlan, scoring: Scoring | null, eachClass: boolean): string {
  if (name !== null) return name;
  if (eachClass) return (score ?? rule ?? predicted)?.source ?? "probabilities";
  if (predicted && scoring?.kind !== "score") return predicted.source;
  return (scoring as Scoring).field.source;
}

/** `a`, `a (2)`, `a (3)`. */
function numbered(names: string[]): string[] {
  const taken = new Set<string>();
  for (const name of names) {
    let free = name;
    for (let use = 2; taken.has(free); use++) free = `${name} (${use})`;
    taken.add(free);
  }
  return [...taken];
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
  // With probabilities for more classes than the rows show, one minus the other's is not the hit's.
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
