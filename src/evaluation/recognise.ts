import { fold, tidy } from "../data/names.js";
import { CONVENTIONS, type Convention } from "./conventions.js";

export interface ClassNamed {
  class: string;
  column: string;
}

/** The columns that look like one model's, by their names alone. */
export interface Sighting {
  convention: Convention;
  /** Which of the tool's models it is. */
  variant: string;
  predicted?: string;
  confidence?: string;
  propensity?: string;
  /** For each of the convention's templates, the columns that fit. */
  probabilities: ClassNamed[][];
}

interface Match {
  column: string;
  variant: string;
  y?: string;
  v?: string;
}

const escaped = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** The columns that fit a template: for this target, or for any without one. */
function matchesOf(names: readonly string[], { kinds = [] }: Convention, template: string, target?: string): Match[] {
  const parts: Record<string, string> = {
    "{m}": `(?<m>${kinds.join("|")})`,
    "{n}": "(?<n>[0-9]*)",
    "{y}": `(?<y>${target === undefined ? ".+" : escaped(target)})`,
    "{v}": "(?<v>.+)",
  };
  const pattern = new RegExp(`^${template.replace(/\{.\}|./g, (part) => parts[part] ?? escaped(part))}$`, "is");
  return names.flatMap((name) => {
    const match = pattern.exec(tidy(name));
    const { m = "", n = "", y, v } = match?.groups ?? {};
    return match ? [{ column: tidy(name), variant: fold(m + n), y, v }] : [];
  });
}

/** The names that stand in the place of `{y}` in the columns of predictions. */
function namedBy(names: readonly string[], convention: Convention): string[] {
  const templates = [...(convention.predicted ?? []), ...(convention.propensity ?? [])];
  return templates.flatMap((template) => matchesOf(names, convention, template)).flatMap(({ y }) => y ?? []);
}

/** Names such as `old_prediction` and `I_count` are common enough to say nothing of a target that is not there. */
const isTelling = ({ loose, predicted }: Convention) => !loose && !predicted?.[0].startsWith("{y}");

/** The targets that scored columns name: those that are columns themselves, and those that are not. */
export function targetsNamedIn(names: readonly string[]): { present: string[]; absent: string[] } {
  const columnOf = new Map(names.map((name) => [fold(name), tidy(name)]));
  const named = (conventions: Convention[]) => conventions.flatMap((convention) => namedBy(names, convention));
  const present = new Set(named(CONVENTIONS).flatMap((y) => columnOf.get(fold(y)) ?? []));
  return {
    present: present.size > 0 ? [...present] : targetsOfProbabilities(names),
    absent: [...new Set(named(CONVENTIONS.filter(isTelling)))].filter((y) => !columnOf.has(fold(y))),
  };
}

/** Where a name holds a class too, only trying each column in turn shows where the target's part ends. */
function targetsOfProbabilities(names: readonly string[]): string[] {
  const found = CONVENTIONS.flatMap((convention) =>
    (convention.probability ?? [])
      .filter((template) => template.includes("{y}"))
      .flatMap((template) => {
        const scored = matchesOf(names, convention, template).map(({ column }) => column);
        const least = convention.loose ? 2 : 1;
        if (scored.length < least) return [];
        return names.map(tidy).filter((y) => y !== "" && matchesOf(scored, convention, template, y).length >= least);
      }),
  );
  return [...new Set(found)];
}

/** Every model whose columns are named for this target, or for none. `targets` are all that the table's names hold. */
export function sightingsFor(names: readonly string[], target: string, targets: readonly string[]): Sighting[] {
  const others = names.filter((name) => fold(name) !== fold(target));
  return CONVENTIONS.flatMap((convention) => {
    const { predicted, confidence, propensity } = wholeModelColumns(others, convention, target);
    // `$LP-y` is a confidence, though it fits `$LP-v` as well.
    const taken = [target, ...targets].flatMap((y) => Object.values(wholeModelColumns(others, convention, y)).flat());
    const isForClass = ({ column, v = "" }: Match) =>
      !taken.some((match) => match.column === column) && !convention.notClasses?.test(v);
    const templates = convention.probability ?? [];
    const sets = templates.map((template) => matchesOf(others, convention, template, target).filter(isForClass));
    // `price` fits H2O's `pv`, so it counts only beside a prediction.
    const telling = sets.filter((_, index) => !convention.loose || templates[index].includes("{y}"));
    const variants = new Set([predicted, propensity, ...telling].flat().map(({ variant }) => variant));
    return [...variants].map((variant): Sighting => {
      const own = (matches: Match[]) => matches.filter((match) => match.variant === variant);
      return {
        convention,
        variant,
        predicted: own(predicted)[0]?.column,
        confidence: own(confidence)[0]?.column,
        propensity: own(propensity)[0]?.column,
        probabilities: sets.map((set) => own(set).map(({ column, v = "" }) => ({ class: v, column }))),
      };
    });
  });
}

/** The columns of which a model has one, rather than one per class. */
function wholeModelColumns(names: readonly string[], convention: Convention, target: string) {
  const [predicted, confidence, propensity] = [convention.predicted, convention.confidence, convention.propensity].map(
    (templates = []) => templates.flatMap((template) => matchesOf(names, convention, template, target)),
  );
  // Beside `$L-y`, `$LP-Y` is for the class `Y`.
  const forClasses = (convention.probability ?? []).flatMap((template) =>
    matchesOf(names, convention, template, target),
  );
  const isForClass = ({ column, variant, y }: Match) =>
    forClasses.some((match) => match.column === column) &&
    predicted.some((match) => match.variant === variant && match.y !== y);
  return { predicted, confidence: confidence.filter((match) => !isForClass(match)), propensity };
}
