import * as v from "valibot";
import { matchClass } from "../data/classes.js";
import { CutlineError, quote, quoteAll } from "../data/error.js";
import type { Spelling } from "../data/values.js";
import { spellingEntries } from "./options.js";

const VERSION = 1;

const cut = v.nullable(
  v.object({ threshold: v.nullable(v.number()), tieShare: v.pipe(v.number(), v.minValue(0), v.maxValue(1)) }),
);
const model = v.object({
  name: v.string(),
  score: v.nullable(v.object({ clem: v.string() })),
  isRule: v.boolean(),
  cutoff: cut,
  ranking: v.nullable(v.object({ bestProfit: cut })),
});
const group = v.object({
  name: v.string(),
  segment: v.string(),
  models: v.array(model),
  best: v.object({ model: v.string() }),
});

/** The part of a saved result that a cut is taken from. */
const saved = v.object({
  version: v.literal(VERSION),
  options: v.partial(v.object({ missing: spellingEntries.missing, letterCase: spellingEntries.letterCase })),
  money: v.nullable(
    v.object({ cost: v.union([v.number(), v.string()]), fixedCost: v.number(), budget: v.nullable(v.number()) }),
  ),
  heldOut: v.nullable(v.string()),
  groups: v.pipe(v.array(group), v.nonEmpty()),
});

export interface SavedModel {
  /** The model's score, as an expression over the columns. */
  score: string;
  cut: { threshold: number | null; tieShare: number } | null;
  /** How the evaluated rows' values were read. */
  spelling: Spelling;
  /** How many rows its budget pays for, where every row costs the same. */
  affordable: number;
}

/** A model of a saved result: by default the best one of the held-out group, else of the first. */
export function savedModel(result: unknown, wanted: { model?: string; group?: string }): SavedModel {
  const { options, money, heldOut, groups } = checkSaved(result);
  const chosen =
    wanted.group === undefined
      ? (groups.find(({ segment }) => segment === heldOut) ?? groups[0])
      : named(groups, wanted.group, "group");
  const { name, score, isRule, cutoff, ranking } = named(chosen.models, wanted.model ?? chosen.best.model, "model");
  if (!score) {
    throw new CutlineError(
      "bad-option",
      `The model ${quote(name)} has no score to rank rows by. Name another with --model.`,
    );
  }
  const budgeted = money?.budget != null && typeof money.cost === "number" && money.cost > 0;
  const affordable = budgeted
    ? Math.max(0, (money.budget as number) - money.fixedCost) / (money.cost as number)
    : Infinity;
  const ownCut = isRule ? { threshold: 1, tieShare: 1 } : null;
  return { score: score.clem, cut: cutoff ?? ranking?.bestProfit ?? ownCut, spelling: options, affordable };
}

function checkSaved(result: unknown): v.InferOutput<typeof saved> {
  // A tree's result holds the evaluation of the rows that `predict` writes.
  const evaluation = v.is(v.object({ evaluation: v.unknown() }), result) ? result.evaluation : result;
  const { success, output } = v.safeParse(saved, evaluation);
  if (success) return output;
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), evaluation)) {
    throw new CutlineError("bad-file", "--from: this result was saved by a newer cutline. Update cutline to use it.");
  }
  throw new CutlineError(
    "bad-file",
    "--from needs a result, as saved by cutline evaluate --out result.json. This is something else, or damaged.",
  );
}

function named<Item extends { name: string }>(items: Item[], wanted: string, kind: "group" | "model"): Item {
  const names = items.map((item) => item.name);
  const index = matchClass(names, wanted);
  if (index >= 0) return items[index];
  throw new CutlineError(
    "bad-option",
    `--${kind}: the result has no ${kind} ${quote(wanted)}. It has ${quoteAll(names)}.`,
  );
}
