import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import { clemName } from "../data/formulas.js";
import { fold, matchColumn, tidy } from "../data/names.js";
import { type Vocabulary, withOppositeFlag } from "../data/target.js";
import { parseNumber, truthOf } from "../data/values.js";
import type { Work } from "../work/work.js";
import { noModels, noTarget, severalTargets } from "./advice.js";
import type { EvaluateOptions, ModelOptions } from "./options.js";
import { type ClassNamed, type Sighting, sightingsFor, targetsNamedIn } from "./recognise.js";

/** The options with a target and models, and a sentence about any that were found by name. */
export interface Completed {
  options: EvaluateOptions & { target: string };
  found?: string;
}

type ClassesOf = (target: string) => Work<string[]>;

interface FoundModel {
  tool: string | null;
  model: ModelOptions;
}

/** Fills in what the user left out, from the columns' names. Values are read only to learn a target's classes. */
export function* completeOptions(
  names: readonly string[],
  given: EvaluateOptions,
  vocabularyOf: (target: string) => Work<Vocabulary>,
): Work<Completed> {
  const hasRules = !!given.rules?.length;
  // Other tools score classes, so their models have nothing to say about a rule's own hit.
  const hasModels = !!given.models?.length || (hasRules && given.hitWhen !== undefined);
  const options = { ...given, target: given.target ?? onlyTarget(names, given) };
  const ofTarget = given.target === undefined ? [`the target ${quote(options.target)}`] : [];
  if (hasModels) return { options, found: ofTarget[0] };
  const found = yield* findModels(names, options.target, remembering(vocabularyOf));
  if (found.length === 0 && !hasRules) throw noModels(names, options);
  if (found.length === 0) return { options, found: ofTarget[0] };
  return {
    options: { ...options, models: found.map(({ model }) => model) },
    found: [...ofTarget, ...found.map(describe)].join("; "),
  };
}

function onlyTarget(names: readonly string[], options: EvaluateOptions): string {
  const { present, absent } = targetsNamedIn(names);
  const given = (options.models ?? []).flatMap((model) => (typeof model === "string" ? [model] : Object.values(model)));
  const isMeant = (target: string) =>
    sightingsFor(names, target, present).some(({ predicted, confidence, propensity }) =>
      [predicted, confidence, propensity].some((column) => column !== undefined && given.includes(column)),
    );
  const meant = present.filter(isMeant);
  const targets = meant.length > 0 ? meant : present;
  if (targets.length > 1) throw severalTargets(targets);
  if (targets.length === 0) throw noTarget(names, options, absent);
  return targets[0];
}

function remembering(vocabularyOf: (target: string) => Work<Vocabulary>): ClassesOf {
  const known = new Map<string, string[]>();
  return function* (target) {
    if (!known.has(target)) {
      const vocabulary = yield* vocabularyOf(target);
      known.set(target, "names" in vocabulary ? withOppositeFlag(vocabulary.names) : []);
    }
    return known.get(target) as string[];
  };
}

function* findModels(names: readonly string[], wanted: string, classesOf: ClassesOf): Work<FoundModel[]> {
  const target = tidy(names[matchColumn(names, wanted)] ?? wanted);
  const { present, absent } = targetsNamedIn(names);
  // The outcome may have been added after scoring, under another name.
  const scoredAs = !present.includes(target) && absent.length === 1 ? absent[0] : target;
  const others = names.filter((name) => tidy(name) !== target);
  const targets = [...present, ...absent];
  const rivals = present.filter((other) => other !== target);
  const found: FoundModel[] = [];
  for (const sighting of sightingsFor(others, scoredAs, targets)) {
    const shared = rivals.filter((rival) => sharesClassColumns(sighting, sightingsFor(names, rival, targets)));
    const model = yield* modelOf(sighting, target, shared, classesOf);
    if (model) found.push({ tool: sighting.convention.tool, model });
  }
  if (found.length === 0 || found.every(isBarePrediction)) {
    const probabilities = fullSet(others, yield* classesOf(target));
    if (probabilities) return [{ tool: null, model: { ...found[0]?.model, probabilities } }];
  }
  const place = ({ model }: FoundModel) =>
    names.findIndex((name) => tidy(name) === (model.predicted ?? model.probabilities?.[0].column));
  return found.toSorted((a, b) => place(a) - place(b));
}

/** A column that is merely named `predicted` says nothing of what the others are. */
const isBarePrediction = ({ model }: FoundModel) => fold(model.predicted ?? "") === "predicted" && !model.probabilities;

/** Whether another target's model could own this one's `$RP-yes`, whose name does not say whose it is. */
const sharesClassColumns = ({ convention, variant }: Sighting, theirs: Sighting[]) =>
  !convention.probability?.[0].includes("{y}") &&
  !!convention.predicted?.[0].includes("{y}") &&
  theirs.some((other) => other.convention === convention && other.variant === variant && other.predicted);

function* modelOf(
  sighting: Sighting,
  target: string,
  rivals: string[],
  classesOf: ClassesOf,
): Work<ModelOptions | null> {
  const { convention, predicted, propensity } = sighting;
  const confidence = predicted && sighting.confidence;
  let [probabilities = []] = sighting.probabilities;
  if ((convention.loose || rivals.length > 0) && sighting.probabilities.flat().length > 0) {
    const classes = yield* classesOf(target);
    const sets = sighting.probabilities.map((set) => ofClasses(set, classes));
    probabilities = sets.find((set) => set.length > 0) ?? [];
    for (const rival of rivals) if (ofClasses(probabilities, yield* classesOf(rival)).length > 0) probabilities = [];
  }
  if (probabilities.length === 0 && propensity) {
    const truths = (yield* classesOf(target)).filter(truthOf);
    if (truths.length === 1) probabilities = [{ class: truths[0], column: propensity }];
    else if (!confidence) throw unknownTruth(propensity, target);
  }
  if (!predicted && probabilities.length === 0) return null;
  return {
    ...(predicted && { predicted }),
    // Beside probabilities, a confidence serves the classes that have none.
    ...(confidence && { confidence }),
    ...(probabilities.length > 0 && { probabilities }),
  };
}

/** SAS and R write `Very good` as `Very_good` or `Very.good` in a name. */
const plain = (text: string) => fold(text).replace(/[^\p{L}\p{M}\p{N}]/gu, "_");

/** The columns that are named after a class, each with the class as the target spells it. */
function ofClasses(columns: ClassNamed[], classes: string[]): ClassNamed[] {
  return columns.flatMap(({ class: written, column }) => {
    const match = classes[matchClass(classes, written)];
    const alike = classes.filter((name) => plain(name) === plain(written));
    // A column named `y` or `n` is no more the probability of `1` or `0` than any other.
    const onlyByTruth = alike.length === 0 && Number.isNaN(parseNumber(written));
    const name = match !== undefined && !onlyByTruth ? match : alike.length === 1 ? alike[0] : undefined;
    return name === undefined ? [] : [{ class: name, column }];
  });
}

function fullSet(names: readonly string[], classes: string[]): ClassNamed[] | null {
  const columns = names.map((name) => ({ class: tidy(name), column: tidy(name) }));
  const set = ofClasses(columns, classes);
  const isFull =
    classes.length > 1 && set.length === classes.length && new Set(set.map((c) => c.class)).size === set.length;
  // Predictors that were never named are numbered too.
  const isNumber = ({ column }: ClassNamed) => !Number.isNaN(parseNumber(column));
  const amongNumbered = set.some(isNumber) && columns.filter(isNumber).length > set.length;
  return isFull && !amongNumbered ? set : null;
}

function unknownTruth(propensity: string, target: string): CutlineError {
  return new CutlineError(
    "ambiguous",
    `Column ${quote(propensity)} is the probability of the value that SPSS Modeler holds to be true, and the classes of ` +
      `${quote(target)} do not say which that is. Name it with --hit, and give ${clemName(propensity)} to --score.`,
  );
}

function describe({ tool, model: { predicted, confidence, probabilities = [] } }: FoundModel): string {
  const columns = probabilities.map(({ column }) => column);
  const parts = [
    predicted && `the prediction ${quote(predicted)}`,
    confidence && columns.length === 0 && `its confidence ${quote(confidence)}`,
    columns.length === 1 && `the probability of ${quote(String(probabilities[0].class))} in ${quote(columns[0])}`,
    columns.length > 1 && `the probabilities ${quoteAll(columns, 4)}`,
  ];
  return `${parts.filter(Boolean).join(" with ")} (${tool ?? "named after the classes"})`;
}
