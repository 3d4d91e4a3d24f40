import { CutlineError, quoteAll } from "../data/error.js";
import { fold, tidy } from "../data/names.js";
import type { EvaluateOptions } from "./options.js";
import { type Sighting, sightingsFor } from "./recognise.js";

// Refusals for a run that lacks its target or its models. Names only suggest here: the user decides.

const SCORE_WORDS =
  /score|points|marker|prob|propens|risk|likel|pred|model|logi[st]|boost|forest|tree|xgb|gbm|glm|svm|bayes|neural|(^|[^a-z])(p|rf|nn|lr|pd|yhat)($|[^a-z])/;
const CLASS_WORDS = /pred.*(class|label)|(class|label).*pred|^pred(icted|iction)?$/;
const TARGET_WORDS = [
  /target|actual|outcome|truth|observed|^(y|obs|y_?true|label|class)$/,
  /churn|default|fraud|respon|bought|purchas|convert|surviv|status|result|^bad$/,
];
const OTHER_WORDS = /^(partition|sample|split|fold|resample|weight|index|row|customer)?$|(^|[^a-z])id$/;

/** A name as it is typed in a shell, where it stays one argument and is not expanded. */
function typed(name: string): string {
  if (/^[\p{L}\p{M}\p{N}_.][\p{L}\p{M}\p{N}_.-]*$/u.test(name)) return name;
  const line = name.replace(/\p{Cc}/gu, " ");
  return /^[\p{L}\p{M}\p{N} _.()[\]='-]*$/u.test(line) ? `"${line}"` : `'${line.replaceAll("'", "'\\''")}'`;
}

const command = (target: string, flags: string[] = []) =>
  `\n  ${["cutline evaluate FILE --target", typed(target), ...flags].join(" ")}`;

const candidatesIn = (names: readonly string[], used: unknown[]) =>
  names
    .map(tidy)
    .filter(
      (name) =>
        !OTHER_WORDS.test(fold(name)) && !used.some((other) => typeof other === "string" && fold(other) === fold(name)),
    );

const usedBy = ({ target, by, weight, revenue, cost, models = [] }: EvaluateOptions) => [
  ...[target, by, weight, revenue, cost],
  ...models.flatMap((model) => (typeof model === "string" ? [model] : Object.values(model))),
];

const isLikelyScore = (name: string) => SCORE_WORDS.test(fold(name));

const columnsOf = ({ predicted, confidence, propensity, probabilities, convention }: Sighting) => [
  ...[predicted, confidence, propensity],
  ...(convention.loose ? [] : probabilities.flat().map(({ column }) => column)),
];

export function severalTargets(targets: string[]): CutlineError {
  return new CutlineError(
    "ambiguous",
    `There are scored columns for ${quoteAll(targets)}. Choose one with --target, as in:${command(targets[0])}`,
    { option: "target", choices: targets },
  );
}

/** `absent` are the targets that scored columns name, and the table lacks. */
export function noTarget(names: readonly string[], options: EvaluateOptions, absent: string[]): CutlineError {
  const sightings = sightingsFor(names, absent[0] ?? "", absent);
  const candidates = candidatesIn(names, [...usedBy(options), ...sightings.flatMap(columnsOf)]);
  const rest = candidates.filter((name) => !isLikelyScore(name));
  const likely = TARGET_WORDS.flatMap((words) => rest.filter((name) => words.test(fold(name))));
  // Tools add their columns straight after the table's own, and those tend to end with the outcome.
  const target = likely[0] ?? rest.at(sightings.length > 0 ? -1 : 0) ?? "COLUMN";
  const refusal = (message: string) =>
    new CutlineError("bad-option", message, { option: "target", choices: [...new Set([...likely, ...rest])] });
  const ask = `Name the column of actual outcomes with --target`;
  const columns = `The columns are ${quoteAll(names, 30)}.`;
  if (options.models?.length || options.rules?.length) {
    return refusal(`${ask}, as in --target ${typed(target)}. ${columns}`);
  }
  if (sightings.length === 0) {
    const others = candidates.filter((name) => name !== target);
    return refusal(`${ask}, and each model's scores with --score. ${columns} ${examples(target, others)}`);
  }
  const cause =
    absent.length > 0
      ? `The rows were scored for ${quoteAll(absent)}, but there is no such column.`
      : `There are scored columns (${sightings[0].convention.tool}), but their names do not say what they predict.`;
  return refusal(`${cause} ${ask}. ${columns} For example:${command(target)}`);
}

export function noModels(names: readonly string[], options: EvaluateOptions & { target: string }): CutlineError {
  const candidates = candidatesIn(names, usedBy(options));
  const likely = candidates.filter(isLikelyScore);
  const columns =
    likely.length > 0 ? `Likely columns: ${quoteAll(likely)}.` : `The columns are ${quoteAll(names, 30)}.`;
  return new CutlineError(
    "bad-option",
    `No model was recognised by its columns' names. Name each model's scores with --score, or its predicted classes ` +
      `with --predicted. ${columns} ${examples(options.target, candidates)}`,
  );
}

function examples(target: string, candidates: string[]): string {
  const likely = candidates.filter(isLikelyScore);
  const flags = (likely.length > 0 ? likely.slice(0, 5) : [candidates.at(-1) ?? "COLUMN"]).map(
    (name) => `${CLASS_WORDS.test(fold(name)) ? "--predicted" : "--score"} ${typed(name)}`,
  );
  const fit = `\nIf the rows have not been scored yet, fit a model:\n  cutline tree FILE --target ${typed(target)}`;
  return `For example:${command(target, flags)}${likely.length > 0 ? "" : fit}`;
}
