import { CutlineError } from "../../data/error.js";
import type { Field } from "../../data/table.js";
import { evaluateSource, planFor } from "../../evaluation/evaluation.js";
import { flagOf } from "../../evaluation/flags.js";
import { fieldsOf } from "../../evaluation/memory/source.js";
import type { EvaluateOptions } from "../../evaluation/options.js";
import type { Evaluation } from "../../evaluation/result.js";
import { Pool } from "../../threads/pool.js";
import { runWork, type Supervision } from "../../threads/run.js";
import { awaiting, type Work } from "../../work/work.js";
import { formulaOf } from "../projection.js";
import type { ReadOptions } from "../relation.js";
import { vocabularyIn } from "../sql/labels.js";
import { sqlSource } from "../sql/source.js";
import { Client } from "./client.js";
import { clusterAt } from "./cluster.js";
import { trinoDatabase } from "./database.js";
import { trinoRanker } from "./ranker.js";
import { openTable } from "./table.js";

const REFUSED = {
  compare:
    "paired tests need every row's place in every model's list. Leave it out, or export the columns and evaluate the file.",
  encoding: "it applies to files. Leave it out.",
  sheet: "it applies to workbooks. Leave it out.",
};

/** Evaluates a table where it is. Only sums come back, and nothing is written. */
export async function evaluateOnTrino(
  address: string,
  tables: string[],
  options: EvaluateOptions & ReadOptions,
  supervision: Supervision,
): Promise<Evaluation> {
  for (const [option, reason] of Object.entries(REFUSED)) {
    if (!options[option as keyof typeof REFUSED]) continue;
    throw new CutlineError("bad-option", `${flagOf(option)} cannot be used with --trino: ${reason}`);
  }
  const cluster = clusterAt(address, process.env);
  const work = evaluateRemotely(new Client(cluster, supervision), tables, options);
  // No step of this work needs a thread, so the pool never starts one.
  const { version, ...result } = await runWork(work, new Pool(1), supervision);
  return { version, files: tables, ...result, options: Object.assign(result.options, { trino: cluster.url }) };
}

function* evaluateRemotely(client: Client, tables: string[], options: EvaluateOptions): Work<Evaluation> {
  const table = yield* awaiting(openTable(client, tables));
  const names = table.columns.map((column) => column.name);
  const databaseOf = (fields: Field[]) => trinoDatabase(client, table, fields, options);
  const plan = yield* planFor(names, options, (field) =>
    awaiting(databaseOf([field]).then((database) => vocabularyIn(database, options))),
  );
  const database = yield* awaiting(databaseOf(fieldsOf(plan)));
  const source = yield* awaiting(sqlSource(database, plan, trinoRanker(database)));
  const result = yield* evaluateSource(plan, source, { names, formula: (field) => formulaOf(names, field, options) });
  yield* awaiting(database.checkUnchanged());
  return result;
}
