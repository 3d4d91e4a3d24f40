import { LIMITS, tooManyValues } from "../data/limits.js";
import { asPartitions, MISSING_GROUP } from "../data/partitions.js";
import type { Vocabulary } from "../data/target.js";
import type { Plan } from "./plan.js";
import type { Grouping } from "./source.js";

export const ONE_GROUP: Grouping = { column: null, names: ["all"], partitioned: false };

/**
 * The groups that the `by` column's values make, with one for missing values last, and each of its classes' group.
 * Null when all rows are one group. The caller removes the groups that turn out to have no rows.
 */
export function settleGroups(
  { by, byIsGuess }: Plan,
  vocabulary: Vocabulary,
): { grouping: Grouping; groupOfClass: number[] } | null {
  const partitions = "names" in vocabulary ? asPartitions(vocabulary.names) : null;
  if (!by || (byIsGuess && !partitions)) return null;
  if (!("names" in vocabulary) || vocabulary.names.length > LIMITS.groups)
    throw tooManyValues(by.source, "--by", LIMITS.groups);
  return {
    grouping: {
      column: by.source,
      names: [...(partitions ?? vocabulary.names), MISSING_GROUP],
      partitioned: partitions !== null,
    },
    groupOfClass: vocabulary.names.map((name, index) => partitions?.indexOf(name) ?? index),
  };
}
