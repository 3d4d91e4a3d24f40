import { fold } from "./names.js";

export const MISSING_GROUP = "(missing)";

const NUMBERED = /^\d+_\D/;
const STAGES = [/^(train|training|learn)$/, /^(test|testing)$/, /^(valid|validate|validation|val|holdout)$/];

const stageOf = (name: string) => STAGES.findIndex((stage) => stage.test(fold(name)));

/** The names in their own order if they are partitions (`1_Training`, or `train` and `test`), else null. */
export function asPartitions(names: readonly string[]): string[] | null {
  if (names.length === 0) return null;
  if (names.every((name) => NUMBERED.test(name))) {
    return names.toSorted((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  }
  return names.every((name) => stageOf(name) >= 0) ? names.toSorted((a, b) => stageOf(a) - stageOf(b)) : null;
}
