import { areFlags, type Classes, matchClass, sortClasses } from "./classes.js";
import { CutlineError, quote, quoteAll } from "./error.js";
import { LIMITS, tooManyValues } from "./limits.js";
import { oppositeFlag, truthOf } from "./values.js";

export type TargetType = "flag" | "nominal" | "continuous";

export interface Target {
  column: string;
  type: TargetType;
  /** Sorted. Empty for a continuous target. */
  classes: string[];
}

/** What a column holds: its classes, or only its extremes when it has too many different numbers to list. */
export type Vocabulary = Classes | { min: number; max: number };

export type Hit =
  | { kind: "class"; name: string }
  | { kind: "above"; name: string; midpoint: number }
  | { kind: "condition"; name: string };

export interface HitOptions {
  hit?: string;
  hitWhen?: string;
  targetType?: TargetType;
  eachClass?: boolean;
}

export interface TargetUse {
  /** Something is ranked, so a wrongly guessed hit would give plausible, wrong figures. */
  ranked: boolean;
  /** Whole numbers are predicted, or a tree is to be fitted. */
  wholeNumbersAreClasses: boolean;
}

export const areWholeNumbers = (vocabulary: Vocabulary): boolean =>
  "names" in vocabulary && vocabulary.numeric && vocabulary.names.every((name) => Number.isInteger(Number(name)));

/** The target's type and classes, and its hit: one per class under `eachClass`. */
export function settleTarget(
  column: string,
  vocabulary: Vocabulary,
  options: HitOptions,
  use: TargetUse,
): { target: Target; hits: Hit[] } {
  const type = options.targetType ?? inferType(column, vocabulary, options, use);
  if (type === "continuous") {
    return { target: { column, type, classes: [] }, hits: [continuousHit(column, vocabulary, options)] };
  }
  if (!("names" in vocabulary) || vocabulary.names.length > LIMITS.classes) {
    throw tooManyValues(column, "--target", LIMITS.classes);
  }
  const target = { column, type, classes: vocabulary.names };
  if (type === "flag" && target.classes.length > 2) {
    throw new CutlineError(
      "bad-option",
      `Column ${quote(column)} has the classes ${quoteAll(target.classes)}, and a flag has at most two. ` +
        "Use --target-type nominal.",
    );
  }
  if (options.hitWhen !== undefined) return { target, hits: [{ kind: "condition", name: options.hitWhen }] };
  const names = options.eachClass
    ? target.classes
    : [options.hit === undefined ? defaultHit(target, vocabulary.numeric, use) : namedHit(target, options.hit)];
  return { target, hits: names.map((name) => ({ kind: "class", name })) };
}

/** A flag that shows only one of its words still has the other as a class. */
export function withOppositeFlag(classes: string[]): string[] {
  const opposite = classes.length === 1 ? oppositeFlag(classes[0]) : undefined;
  return opposite === undefined ? classes : sortClasses([classes[0], opposite]);
}

function inferType(column: string, vocabulary: Vocabulary, options: HitOptions, use: TargetUse): TargetType {
  if (!("names" in vocabulary)) return "continuous";
  const { names, numeric } = vocabulary;
  if (names.length <= 2) return "flag";
  if (!numeric) return "nominal";
  if (!areWholeNumbers(vocabulary)) return "continuous";
  if (options.hit !== undefined || options.eachClass || use.wholeNumbersAreClasses) return "nominal";
  if (names.length <= 10 && use.ranked && options.hitWhen === undefined) {
    throw new CutlineError(
      "ambiguous",
      `Column ${quote(column)} holds the whole numbers ${names.join(", ")}, which could be classes or amounts. ` +
        "Name the class to find with --hit, or add --target-type continuous.",
      { option: "hit", choices: names },
    );
  }
  return "continuous";
}

function continuousHit(column: string, vocabulary: Vocabulary, options: HitOptions): Hit {
  if ("names" in vocabulary && !vocabulary.numeric) {
    throw new CutlineError(
      "bad-option",
      `Column ${quote(column)} holds ${quoteAll(vocabulary.names)}, and a continuous target must be numbers. ` +
        "Leave out --target-type.",
    );
  }
  if (options.hitWhen !== undefined) return { kind: "condition", name: options.hitWhen };
  if (options.hit !== undefined || options.eachClass) {
    throw new CutlineError(
      "bad-option",
      `Column ${quote(column)} is continuous, so it has no classes for ${options.eachClass ? "--each-class" : "--hit"}. ` +
        'Give a condition such as --hit-when "@TARGET > 100", or add --target-type nominal.',
    );
  }
  const { min, max } =
    "names" in vocabulary ? { min: Number(vocabulary.names[0]), max: Number(vocabulary.names.at(-1)) } : vocabulary;
  const midpoint = min / 2 + max / 2;
  if (!Number.isFinite(midpoint)) {
    throw new CutlineError(
      "bad-value",
      `Column ${quote(column)} has an infinite value, so it has no midpoint. Say what a hit is with --hit-when.`,
    );
  }
  return { kind: "above", name: `above ${Number(midpoint.toPrecision(15))}`, midpoint };
}

function namedHit({ column, classes }: Target, hit: string): string {
  const possible = withOppositeFlag(classes);
  const index = matchClass(possible, hit);
  if (index >= 0) return possible[index];
  throw new CutlineError(
    "unknown-class",
    `--hit: column ${quote(column)} never holds ${quote(hit)}. Its classes are ${quoteAll(classes)}.`,
    { option: "hit", choices: classes },
  );
}

function defaultHit({ column, type, classes }: Target, numeric: boolean, { ranked }: TargetUse): string {
  if (classes.length <= 2 && type === "flag") {
    if (areFlags(classes)) return withOppositeFlag(classes).find(truthOf) as string;
    if (numeric) return classes.at(-1) as string;
  }
  const truths = numeric ? [] : classes.map(truthOf);
  const unclear = type === "flag" || (classes.length > 2 && truths.includes(true) && truths.includes(false));
  if (!unclear || !ranked) return classes[0];
  throw new CutlineError(
    "ambiguous",
    `Column ${quote(column)} has the classes ${quoteAll(classes)}, and it is not clear which one is to be found. ` +
      `Name it with ${classes.length === 2 ? classes.map((name) => `--hit ${quote(name)}`).join(" or ") : "--hit"}.`,
    { option: "hit", choices: classes },
  );
}
