import { CutlineError, quote } from "../data/error.js";
import { LIMITS } from "../data/limits.js";
import { flagOf } from "./flags.js";
import type { EvaluateOptions, ModelOptions } from "./options.js";

const EXCLUSIVE = [
  ["hit", "hitWhen"],
  ["hit", "eachClass"],
  ["hitWhen", "eachClass"],
  ["quantiles", "depths"],
  ["populationRate", "eachClass"],
] as const;

/** Refuses options that contradict one another, or that lack another they need. */
export function checkCombinations(options: EvaluateOptions): void {
  const isGiven = (option: keyof EvaluateOptions) =>
    options[option] !== undefined && (option !== "eachClass" || options.eachClass);
  for (const [first, second] of EXCLUSIVE) {
    if (isGiven(first) && isGiven(second)) {
      throw new CutlineError(
        "bad-option",
        `${flagOf(first)} and ${flagOf(second)} cannot be used together. Keep one of them.`,
      );
    }
  }
  const needsMoney = (["fixedCost", "budget"] as const).find(isGiven);
  if (needsMoney && !isGiven("revenue") && !isGiven("cost")) {
    throw new CutlineError("bad-option", `${flagOf(needsMoney)} needs the money per row. Add --revenue and --cost.`);
  }
  if (options.frequencyWeights && !isGiven("weight")) {
    throw new CutlineError("bad-option", "--frequency-weights needs the column of counts. Name it with --weight.");
  }
}

export function checkModels(models: ModelOptions[], rules: string[]): void {
  const count = models.length + rules.length;
  if (count > LIMITS.models) {
    throw new CutlineError(
      "too-large",
      `There are ${count} models, and the limit is ${LIMITS.models}. Compare fewer at a time.`,
    );
  }
  models.forEach(checkModel);
}

function checkModel(model: ModelOptions): void {
  if (model.confidence !== undefined && model.predicted === undefined) {
    throw new CutlineError(
      "bad-option",
      `--confidence ${quote(model.confidence)} needs the class that it is the confidence in. Give one --predicted for each.`,
    );
  }
  if (model.score === undefined && model.predicted === undefined && !model.probabilities?.length) {
    throw new CutlineError("bad-option", "Each model needs a score, probabilities or a predicted class.");
  }
}
