import { evaluateTable } from "../evaluation/evaluation.js";
import { type EvaluateOptions, evaluateEntries } from "../evaluation/options.js";
import type { Evaluation } from "../evaluation/result.js";
import { checkJob, fileList } from "../sources/file-options.js";
import { FileTable } from "../sources/file-table.js";
import type { ReadOptions } from "../sources/relation.js";
import { type RunOptions, withSession } from "../sources/session.js";
import { ROWS_PER_PART } from "../work/parts.js";

export interface EvaluateFileOptions extends EvaluateOptions, ReadOptions, RunOptions {}

/** Evaluates the rows of one or more files, on every core. Bad input rejects with a `CutlineError`. */
export async function evaluateFile(paths: string | string[], given: EvaluateFileOptions = {}): Promise<Evaluation> {
  const files = fileList(paths);
  const { options, run } = checkJob(evaluateEntries, given);
  return withSession(run, async (session) => {
    const table = await FileTable.open(session, files, options, namedColumns(options));
    if (table.estimatedRows >= 2 * ROWS_PER_PART) session.pool.start();
    const { version, ...result } = await session.run(evaluateTable(table, options));
    return { version, files, ...result };
  });
}

function namedColumns({ target, by, weight, revenue, cost, models = [] }: EvaluateOptions): string[] {
  const ofModels = models.flatMap((model) =>
    typeof model === "string" ? [model] : [model.score, model.predicted, model.confidence],
  );
  return [target, by, weight, revenue, cost, ...ofModels].filter((source) => typeof source === "string");
}
