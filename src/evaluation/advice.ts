import { CutlineError, quote, quoteAll } from "../data/error.js";
import { fold, tidy } from "../data/names.js";
import type { EvaluateOptions } from "./options.js";
import { sightingsFor } from "./recognise.js";

// Refusals for a run that lacks its target or its models. Names only suggest here: the user decides.

const SCORE_WORDS =
  /score|prob|propens|risk|likel|pred|model|logi[st]|boost|forest|tree|xgb|gbm|glm|svm|bayes|neural|(^|[^a-z])(p|rf|nn|lr|pd|yhat)($|[^a-z])/;
const CLASS_WORDS = /pred.*(class|label)|(class|label).*pred|^pred(icted|iction)?$/;
const TARGET_WORDS = [
  /target|actual|outcome|truth|observed|^(y|obs|y_?true|label|class)$/,
  /churn|default|fraud|respon|bought|purchas|convert|surviv|status|^bad$/,
];
const OTHER_WORDS = /^(partition|fold|resample|weight|index|row|customer)?$|(^|[^a-z])id$/;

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
    .filter((name) => !OTHER_WORDS.test(fold(name)) && !used.some((other) => fold(String(other)) === fold(name)));

const usedBy = ({ target, by, weight, revenue, cost, models = [] }: EvaluateOptions) =>
  [target, by, weight, revenue, cost, ...models.flatMap((model) => Object.values(Object(model)).concat(model))].filter(
    (used) => typeof used === "string",
  );

const likelyScores = (candidates: string[]) => candidates.filter((name) => SCORE_WORDS.test(fold(name)));

const modelFlags = (columns: string[]) =>
  columns.slice(0, 5).map((name) => `${CLASS_WORDS.test(fold(name)) ? "--predicted" : "--score"} ${typed(name)}`);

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
  const scored = sightings.flatMap(({ predicted, confidence, propensity, probabilities, convention }) => [
    ...[predicted, confidence, propensity],
    ...(convention.loose ? [] : probabilities.flat().map(({ column }) => column)),
  ]);
  const candidates = candidatesIn(names, [...usedBy(options), ...scored]);
  const scores = likelyScores(candidates);
  const rest = candidates.filter((name) => !scores.includes(name));
  const likely = TARGET_WORDS.flatMap((words) => rest.filter((name) => words.test(fold(name))));
  const hasModels = sightings.length > 0 || !!options.models?.length || !!options.rules?.length;
  const example = likely[0] ?? (sightings.length > 0 ? rest.at(-1) : rest[0]) ?? "COLUMN";
  const others = scores.length > 0 ? scores : rest.filter((name) => name !== example).slice(-1);
  const cause =
    absent.length > 0
      ? `The rows were scored for ${quoteAll(absent)}, but there is no such column of actual outcomes. `
      : sightings.length > 0
        ? `There are scored columns from ${sightings[0].convention.tool}, but their names do not say what they predict. `
        : "";
  const advice = options.models?.length || options.rules?.length ? ` Add, for example: --target ${typed(example)}` : "";
  return new CutlineError(
    "bad-option",
    `${cause}Name the column of actual outcomes with --target${hasModels ? "" : ", and each model's scores with --score"}. ` +
      `The columns are ${quoteAll(names, 30)}.${advice || ` For example:${command(example, hasModels ? [] : modelFlags(others))}`}`,
    { option: "target", choices: [...new Set([...likely, ...rest])] },
  );
}

export function noModels(names: readonly string[], options: EvaluateOptions & { target: string }): CutlineError {
  const candidates = candidatesIn(names, usedBy(options));
  const likely = likelyScores(candidates);
  const listed =
    likely.length > 0 ? `Likely columns are ${quoteAll(likely)}.` : `The columns are ${quoteAll(names, 30)}.`;
  const example = modelFlags(likely.length > 0 ? likely : [candidates.at(-1) ?? "COLUMN"]);
  const unscored = `\nIf the rows have not been scored yet, fit a model:\n  cutline tree FILE --target ${typed(options.target)}`;
  return new CutlineError(
    "bad-option",
    `No column is named as a known tool names its scores for ${quote(options.target)}. Name each model's scores with ` +
      `--score, or its predicted classes with --predicted. ${listed} For example:${command(options.target, example)}` +
      (likely.length > 0 ? "" : unscored),
  );
}
