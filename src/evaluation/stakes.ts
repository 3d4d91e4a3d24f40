import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import { parseNumber } from "../data/values.js";
import type { Stakes } from "../measures/misclassification.js";
import { sum, TOLERANCE } from "../measures/ratio.js";
import type { AnalysisOptions, ErrorCost, Label } from "./options.js";

/** The classes of a cut when the target's own are not two. */
export const HIT_AND_OTHER = ["hit", "other"];

/** The cost matrix and priors that the options give to a table of these classes. */
export function stakesOf(classes: string[], options: Pick<AnalysisOptions, "errorCosts" | "priors">): Stakes {
  const costs = classes.map((_, actual) => classes.map((_, predicted): number => (actual === predicted ? 0 : 1)));
  for (const cell of options.errorCosts ?? []) {
    const { actual, predicted, cost } = typeof cell === "string" ? parseErrorCost(cell, classes) : cell;
    const [row, column] = [actual, predicted].map((label) => findClass(classes, label, "--error-cost"));
    const where = `--error-cost ${quote(`${actual}:${predicted}=${cost}`)}`;
    if (!(cost >= 0 && Number.isFinite(cost)))
      throw new CutlineError("bad-option", `${where}: a cost must be 0 or more.`);
    if (row === column && cost !== 0) {
      throw new CutlineError("bad-option", `${where}: a right prediction costs nothing. Name two different classes.`);
    }
    costs[row][column] = cost;
  }
  return { classes, costs, priors: priorsFrom(options.priors ?? "data", classes) };
}

function findClass(classes: string[], label: Label, flag: string): number {
  const index = matchClass(classes, String(label));
  if (index >= 0) return index;
  const reason =
    classes === HIT_AND_OTHER ? "A cut tells only the hit from the rest, so its classes are" : "The classes are";
  throw new CutlineError(
    "unknown-class",
    `${flag}: there is no class ${quote(String(label))}. ${reason} ${quoteAll(classes)}.`,
  );
}

/** Labels may hold colons themselves, so the one to split at is that which leaves two classes. */
function parseErrorCost(text: string, classes: string[]): ErrorCost {
  const equals = text.lastIndexOf("=");
  const cost = parseNumber(text.slice(equals + 1));
  const splits = [...text.slice(0, Math.max(equals, 0)).matchAll(/:/g)].map(({ index }) => ({
    actual: text.slice(0, index),
    predicted: text.slice(index + 1, equals),
    cost,
  }));
  if (splits.length === 0 || Number.isNaN(cost)) {
    throw new CutlineError(
      "bad-option",
      `--error-cost must be ACTUAL:PREDICTED=N, as in yes:no=5, not ${quote(text)}.`,
    );
  }
  const known = (label: string) => matchClass(classes, label) >= 0;
  return splits.find(({ actual, predicted }) => known(actual) && known(predicted)) ?? splits[0];
}

function priorsFrom(priors: string | Record<string, number>, classes: string[]): Stakes["priors"] {
  if (priors === "data" || priors === "equal") return priors;
  const shares: (number | undefined)[] = classes.map(() => undefined);
  for (const [label, share] of typeof priors === "string" ? parsePriors(priors) : Object.entries(priors)) {
    if (typeof share !== "number" || !(share >= 0)) {
      throw new CutlineError("bad-option", `--priors: the share of ${quote(label)} must be a number from 0 to 1.`);
    }
    shares[findClass(classes, label, "--priors")] = share;
  }
  const unnamed = classes.filter((_, index) => shares[index] === undefined);
  if (unnamed.length > 0) {
    throw new CutlineError("bad-option", `--priors must name every class. Add a share for ${quoteAll(unnamed)}.`);
  }
  const total = sum(shares as number[]);
  if (Math.abs(total - 1) > 0.01 + TOLERANCE) {
    throw new CutlineError("bad-option", `--priors sum to ${Number(total.toPrecision(6))}. Give shares that sum to 1.`);
  }
  return (shares as number[]).map((share) => share / total);
}

function parsePriors(text: string): [string, number][] {
  const entries = [...text.matchAll(/(.+?)=([\d\s.eE%+-]+)(?:,|$)/gy)];
  if (entries.length === 0 || sum(entries.map(([entry]) => entry.length)) < text.length) {
    throw new CutlineError(
      "bad-option",
      `--priors must be data, equal, or shares as in yes=0.1,no=0.9, not ${quote(text)}.`,
    );
  }
  return entries.map(([, label, share]) => [label, parseNumber(share)]);
}
