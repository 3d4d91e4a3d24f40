import { CutlineError, quote } from "../data/error.js";
import { parseNumber } from "../data/values.js";
import type { CutoffRule } from "../measures/cutoffs.js";
import { clamp } from "../measures/ratio.js";

export const atThreshold = (threshold: number | null, tieShare = 1): CutoffRule => ({
  kind: "threshold",
  threshold,
  tieShare,
});

export function parseCutoff(cutoff: number | string): CutoffRule {
  const threshold = typeof cutoff === "number" ? cutoff : parseNumber(cutoff);
  if (!Number.isNaN(threshold)) return atThreshold(clamp(threshold, -Number.MAX_VALUE, Number.MAX_VALUE));
  const [kind, share, ...rest] = String(cutoff).trim().toLowerCase().split(":");
  if ((kind === "profit" || kind === "cost" || kind === "ks" || kind === "f1") && share === undefined) return { kind };
  if ((kind === "top" || kind === "recall" || kind === "precision") && rest.length === 0) {
    const level = parseNumber(share ?? "");
    if (level > 0 && level <= 1) return { kind, level };
    throw new CutlineError(
      "bad-option",
      `--cutoff ${quote(String(cutoff))} needs a percentage above 0 and up to 100, with its sign, as in ${kind}:20%.`,
    );
  }
  throw new CutlineError(
    "bad-option",
    `--cutoff must be a number, profit, cost, ks, f1, top:20%, recall:90% or precision:80%, not ${quote(String(cutoff))}.`,
  );
}

/** The rule as `--cutoff` takes it, or `threshold` for a number. */
export const nameOfRule = (rule: CutoffRule): string =>
  "level" in rule ? `${rule.kind}:${Number((100 * rule.level).toPrecision(12))}%` : rule.kind;
