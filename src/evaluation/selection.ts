import * as v from "valibot";
import { CutlineError, quote } from "../data/error.js";
import { parseNumber, type Spelling } from "../data/values.js";
import { name, numberThat, spellingEntries, wholeNumber } from "./options.js";
import { savedModel } from "./saved.js";

export interface SelectOptions extends Spelling {
  /** A result of `evaluate`, which gives the score and the cut. The options below replace either. */
  from?: object;
  /** The result's model: by default the best. */
  model?: string;
  /** The result's group: by default the held-out one, else the first. */
  group?: string;
  /** A column or an expression; higher comes first. */
  score?: string;
  /** Selects the rows that score this or more. */
  threshold?: number;
  /** Selects this many rows, or a share of the scored rows such as `"20%"`. */
  top?: number | string;
  /** Considers only the rows where this holds. */
  where?: string;
  /** Decides which rows are drawn when only part of a tie is selected. 1 by default. */
  seed?: number;
}

export const selectEntries = {
  ...spellingEntries,
  from: v.custom<object>((from) => typeof from === "object" && from !== null, "a result of evaluate"),
  model: name,
  group: name,
  score: name,
  threshold: numberThat(() => true, "a number"),
  top: v.union([wholeNumber(0), name], "a number of rows, or a percentage such as 20%"),
  where: name,
  seed: wholeNumber(0, 2 ** 32 - 1),
} satisfies Record<keyof SelectOptions, v.GenericSchema>;

/** How far down the list to go. */
export type Reach = { threshold: number | null; tieShare: number } | { rows: number } | { share: number };

export interface SelectPlan {
  score: string;
  reach: Reach;
  spelling: Spelling;
  /** How many rows the saved budget pays for. */
  affordable: number;
}

export function selectPlanOf(options: SelectOptions): SelectPlan {
  const { from, model, group, threshold, top } = options;
  if (threshold !== undefined && top !== undefined) {
    throw new CutlineError("bad-option", "--threshold and --top cannot be used together. Keep one of them.");
  }
  if (!from && (model ?? group) !== undefined) {
    throw new CutlineError("bad-option", "--model and --group choose from a saved result. Name its file with --from.");
  }
  const saved = from && savedModel(from, options);
  const score = options.score ?? saved?.score;
  if (score === undefined) {
    throw new CutlineError(
      "bad-option",
      "Say how to rank the rows: with --from and a saved result, or with --score and --top or --threshold.",
    );
  }
  const reach = top !== undefined ? topOf(top) : threshold !== undefined ? { threshold, tieShare: 1 } : saved?.cut;
  if (!reach) {
    const remedy = saved ? "The result has no cut for this model. Evaluate it with --cutoff, or say" : "Say";
    throw new CutlineError(
      "bad-option",
      `${remedy} how many rows to select with --top 500, --top 20% or --threshold 0.5.`,
    );
  }
  return { score, reach, spelling: saved?.spelling ?? {}, affordable: saved?.affordable ?? Infinity };
}

function topOf(top: number | string): Reach {
  const amount = typeof top === "number" ? top : parseNumber(top);
  const isShare = String(top).includes("%");
  if (isShare && amount >= 0 && amount <= 1) return { share: amount };
  if (!isShare && Number.isInteger(amount) && amount >= 0) return { rows: amount };
  throw new CutlineError(
    "bad-option",
    `--top must be a number of rows, or a percentage such as 20%, not ${quote(String(top))}.`,
  );
}
