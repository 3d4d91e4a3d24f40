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

/** The matches of columns that are not for one class, and so hold a target's name whole if they hold it at all. */
const wholeMatchesOf = (names: readonly string[], convention: Convention): Match[] =>
  [
    ...(convention.predicted ?? []),
    ...(convention.propensity ?? []),
    ...(convention.confidence ?? []).slice(0, 1),
  ].flatMap((template) => matchesOf(names, convention, template));

/** The targets that scored columns name: those that are columns themselves, and those that are not. */
export function targetsNamedIn(names: readonly string[]): { present: string[]; absent: string[] } {
  const columnOf = new Map(names.map((name) => [fold(name), tidy(name)]));
  const named = (conventions: Convention[]) =>
    conventions.flatMap((convention) => wholeMatchesOf(names, convention)).flatMap(({ y }) => y ?? []);
  const present = new Set(named(CONVENTIONS).flatMap((y) => columnOf.get(fold(y)) ?? []));
  const absent = new Set(named(CONVENTIONS.filter(({ loose }) => !loose)).filter((y) => !columnOf.has(fold(y))));
  // DataRobot's `y_yes_PREDICTION` is for a class of `y`, not for a target named `y_yes`.
  const isForClass = (y: string) => [...present, ...absent].some((other) => fold(y).startsWith(`${fold(other)}_`));
  return {
    present: present.size > 0 ? [...present] : targetsOfProbabilities(names),
    absent: [...absent].filter((y) => !isForClass(y)),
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
    const all = (templates: string[] = [], y = target) =>
      templates.map((each) => matchesOf(others, convention, each, y));
    const { predicted, confidence, propensity, probability, notClasses } = convention;
    // `$LP-y` is a confidence, though it fits `$LP-v` as well.
    const taken = new Set(
      [target, ...targets]
        .flatMap((y) => [predicted, confidence, propensity].flatMap((templates) => all(templates, y).flat()))
        .filter(({ y }, _, found) => y === undefined || isBestSpelling(y, found, [target, ...targets]))
        .map(({ column }) => column),
    );
    const [predictions, confidences, propensities] = [predicted, confidence, propensity].map((templates) =>
      all(templates)
        .flat()
        .filter(({ column }) => taken.has(column)),
    );
    const probabilities = all(probability).map((matches) =>
      matches.filter(({ column, v = "" }) => !taken.has(column) && !notClasses?.test(v)),
    );
    const vouches = (index: number) => !convention.loose || probability?.[index].includes("{y}");
    const anchors = [predictions, propensities, ...probabilities.filter((_, index) => vouches(index))].flat();
    return [...new Set(anchors.map(({ variant }) => variant))].map((variant): Sighting => {
      const own = (matches: Match[]) => matches.filter((match) => match.variant === variant);
      return {
        convention,
        variant,
        predicted: own(predictions)[0]?.column,
        confidence: own(confidences)[0]?.column,
        propensity: own(propensities)[0]?.column,
        probabilities: probabilities.map((matches) => own(matches).map(({ column, v = "" }) => ({ class: v, column }))),
      };
    });
  });
}

/** With a target `y` of `Y` and `N`, `$LP-Y` is a class's column, which shows by `y` being spelt exactly elsewhere. */
const isBestSpelling = (y: string, found: Match[], targets: string[]) =>
  targets.includes(y) || !found.some((other) => targets.includes(other.y ?? "") && fold(other.y ?? "") === fold(y));
