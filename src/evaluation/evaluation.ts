import { LIMITS } from "../data/limits.js";
import { MISSING_GROUP } from "../data/partitions.js";
import type { Columns, Field, Table } from "../data/table.js";
import type { Vocabulary } from "../data/target.js";
import { describeColumn } from "../data/vocabulary.js";
import type { Work } from "../work/work.js";
import { checkCombinations } from "./combinations.js";
import { completeOptions } from "./find-models.js";
import { groupsOf } from "./groups.js";
import { memorySource } from "./memory/source.js";
import type { EvaluateOptions } from "./options.js";
import { type Plan, planOf, targetField } from "./plan.js";
import type { Evaluation, Group } from "./result.js";
import { checkSize } from "./size.js";
import type { Source } from "./source.js";
import { studyOf } from "./study.js";
import { warningsOf } from "./warnings.js";

/** Evaluates a table whose columns fit in memory. The options have been checked. */
export function* evaluateTable(table: Table, options: EvaluateOptions): Work<Evaluation> {
  const plan = yield* planFor(table.names, options, (field) => vocabularyIn(table, field, options));
  return yield* evaluateSource(plan, yield* memorySource(table, plan), table);
}

/** Matches the options to a table's columns. `vocabularyOf` is asked only if models must be found by their classes. */
export function* planFor(
  names: string[],
  given: EvaluateOptions,
  vocabularyOf: (field: Field) => Work<Vocabulary>,
): Work<Plan> {
  checkCombinations(given);
  const { options, found } = yield* completeOptions(names, given, (target) => vocabularyOf(targetField(target)));
  return { ...planOf(names, options), found };
}

function* vocabularyIn(table: Table, field: Field, options: EvaluateOptions): Work<Vocabulary> {
  const [column] = yield* table.read([field]);
  return describeColumn(field.source, column, null, options, LIMITS.classes);
}

export function* evaluateSource(plan: Plan, source: Source, columns: Columns): Work<Evaluation> {
  const { target, hits, rows, grouping } = source;
  checkSize(plan, source);
  const byHit: Group[][] = [];
  for (const hit of hits) byHit.push(yield* groupsOf(yield* studyOf(plan, source, hit, columns)));
  const groups = grouping.names.flatMap((_, group) => byHit.map((own) => own[group]));
  return {
    version: 1,
    ...(plan.found && { found: plan.found }),
    target,
    rows,
    options: resolvedOptions(plan, source),
    money: plan.money,
    groups,
    heldOut: grouping.partitioned ? (grouping.names.findLast((name) => name !== MISSING_GROUP) ?? null) : null,
    warnings: warningsOf(groups, plan),
  };
}

function resolvedOptions({ options, money }: Plan, { target, hits, grouping }: Source): EvaluateOptions {
  const resolved: EvaluateOptions = { ...options, target: target.column, priors: options.priors ?? "data" };
  if (!options.eachClass && hits[0].kind === "class") resolved.hit = hits[0].name;
  if (!options.depths) resolved.quantiles ??= 10;
  if (grouping.column !== null) resolved.by = grouping.column;
  for (const amount of ["revenue", "cost"] as const) {
    if (options[amount] !== undefined && typeof money?.[amount] === "number") resolved[amount] = money[amount];
  }
  return resolved;
}
