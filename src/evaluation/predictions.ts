import { areFlags, type Classes, matchClass, sortClasses } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import { LIMITS, tooManyValues } from "../data/limits.js";
import { areWholeNumbers, settleTarget, type Target, type Vocabulary, withOppositeFlag } from "../data/target.js";
import { type Plan, scoreFieldsOf } from "./plan.js";

/** A column of predicted classes, matched to the target's. */
export interface Prediction {
  /** The column's own classes. */
  own: Classes;
  /** The classes of its table: the target's, and any that are only predicted. */
  classes: string[];
  /** Where each of the target's classes, and each of the column's own, stands in the table. */
  rowOfClass: number[];
  columnOfClass: number[];
}

/** Settles the target, its hits and the predictions from what their columns hold after `where`. */
export function settleClasses(plan: Plan, actual: Vocabulary, predicted: (Vocabulary | null)[], rows: number) {
  if ("names" in actual && actual.names.length === 0) {
    const scope = plan.where ? " in the rows that --where keeps" : "";
    throw new CutlineError("no-rows", `No rows are left: column ${quote(plan.target.source)} has no values${scope}.`);
  }
  const { hit, hitWhen, targetType } = plan.options;
  if (
    !("names" in actual) &&
    actual.max - actual.min + 1 === rows &&
    Number.isInteger(actual.min) &&
    !hitWhen &&
    !targetType
  ) {
    throw new CutlineError(
      "too-large",
      `Column ${quote(plan.target.source)} runs from ${actual.min} to ${actual.max} in as many rows, like an identifier. ` +
        "Give --target the column of outcomes, or add --target-type continuous if these are amounts.",
    );
  }
  const options = { ...plan.options, hit: hit === undefined ? undefined : String(hit) };
  const { target, hits } = settleTarget(plan.target.source, actual, options, {
    ranked: plan.models.some((model) => scoreFieldsOf(model).length > 0),
    wholeNumbersAreClasses: predicted.some((vocabulary) => vocabulary !== null && areWholeNumbers(vocabulary)),
  });
  const predictions = predicted.map(
    (vocabulary, model) =>
      vocabulary && matchPrediction(plan.models[model].predicted?.source as string, vocabulary, target),
  );
  return { target, hits, predictions };
}

/** Null for a continuous target, whose predicted value is a score. */
function matchPrediction(column: string, own: Vocabulary, target: Target): Prediction | null {
  if (target.type === "continuous") {
    if (!("names" in own) || own.numeric) return null;
    throw unrelated(column, `holds ${quoteAll(own.names, 5)}`, `is continuous`, target);
  }
  if (!("names" in own))
    throw unrelated(column, "holds many different numbers", `has ${quoteAll(target.classes, 5)}`, target);
  const known = areFlags(own.names) ? withOppositeFlag(target.classes) : target.classes;
  const matched = own.names.map((name) => known[matchClass(known, name)]);
  if (own.names.length > 0 && matched.every((name) => name === undefined)) {
    throw unrelated(column, `holds ${quoteAll(own.names, 5)}`, `has ${quoteAll(target.classes, 5)}`, target);
  }
  // A score that happens to reach 0 or 1 shares those with a 0/1 target, and is still no prediction.
  if (own.numeric && own.names.some((name, i) => matched[i] === undefined && !Number.isInteger(Number(name)))) {
    throw unrelated(column, `holds ${quoteAll(own.names, 5)}`, `has ${quoteAll(target.classes, 5)}`, target);
  }
  const shown = matched.map((name, index) => name ?? own.names[index]);
  const classes = sortClasses([...new Set([...target.classes, ...shown])]);
  if (classes.length > LIMITS.classes) throw tooManyValues(column, "--predicted", LIMITS.classes);
  const positionOf = (name: string) => classes.indexOf(name);
  return { own, classes, rowOfClass: target.classes.map(positionOf), columnOfClass: shown.map(positionOf) };
}

function unrelated(column: string, holds: string, targetHolds: string, target: Target): CutlineError {
  return new CutlineError(
    "unknown-class",
    `Column ${quote(column)} ${holds}, but the target ${quote(target.column)} ${targetHolds}. ` +
      "Give --predicted a column of the target's own values; a probability or other score goes with --score.",
  );
}
