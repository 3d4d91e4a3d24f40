import { evaluateSource, evaluateTable, planFor } from "../evaluation/evaluation.js";
import { fieldsOf, memorySource } from "../evaluation/memory/source.js";
import { type EvaluateOptions, evaluateEntries, name } from "../evaluation/options.js";
import type { Evaluation } from "../evaluation/result.js";
import { checkJob, fileList } from "../sources/file-options.js";
import { FileTable } from "../sources/file-table.js";
import type { ReadOptions } from "../sources/relation.js";
import { type RunOptions, type Session, withSession } from "../sources/session.js";
import { awaiting, type Work } from "../work/work.js";

export interface EvaluateFileOptions extends EvaluateOptions, ReadOptions, RunOptions {
  /** A Trino cluster's address. What is named in place of a file is then `catalog.schema.table`. */
  trino?: string;
}

/** What a row takes in memory: each field as read and as lined up by group, and its share of the ranking's workspace. */
const BYTES_PER_FIELD = 16;
const BYTES_PER_ROW = 40;
/** The ranking's workspace is indexed by 32-bit integers. */
const MOST_ROWS_IN_MEMORY = 4e8;

/** Rows times models. A second core does more good compiling the kernel for this thread, until the work is long. */
const worthOfWorkers = (threads: number) => (threads > 2 ? 4e5 : 4e6);

/** Evaluates the rows of one or more files, on every core. Bad input rejects with a `CutlineError`. */
export async function evaluateFile(paths: string | string[], given: EvaluateFileOptions = {}): Promise<Evaluation> {
  const files = fileList(paths);
  const { options: checked, run } = checkJob({ ...evaluateEntries, trino: name }, given);
  const { trino, ...options } = checked;
  if (trino !== undefined)
    return (await import("../sources/trino/evaluate.js")).evaluateOnTrino(trino, files, options, run);
  return withSession(run, async (session) => {
    const table = await FileTable.open(session, files, options, namedColumns(options));
    const { version, ...result } = await session.run(evaluateWithinLimit(session, table, options));
    return { version, files, ...result };
  });
}

/** In memory if the columns fit there, else on disk. */
function* evaluateWithinLimit(session: Session, table: FileTable, options: EvaluateOptions): Work<Evaluation> {
  const rows = table.estimatedRows;
  const fits = (fields: number) => {
    // Paired tests keep a placement for each score.
    const bytes = BYTES_PER_ROW + fields * (BYTES_PER_FIELD + (options.compare ? 8 : 0));
    return rows <= MOST_ROWS_IN_MEMORY && rows * bytes <= session.memoryLimit;
  };
  const startThreads = () =>
    rows * (options.models?.length ?? 1) >= worthOfWorkers(session.pool.threads) && session.pool.start();
  // Which columns are needed may itself take a look at the rows, unless it cannot matter.
  if (fits(table.names.length + namedColumns(options).length + (options.rules?.length ?? 0))) {
    startThreads();
    return yield* evaluateTable(table, options);
  }
  const { diskSource, diskVocabulary } = yield* awaiting(import("../sources/disk/source.js"));
  const plan = yield* planFor(table.names, options, (field) =>
    awaiting(diskVocabulary(session, table, field, options)),
  );
  if (!fits(fieldsOf(plan).length)) {
    return yield* evaluateSource(plan, yield* awaiting(diskSource(session, table, plan)), table);
  }
  startThreads();
  return yield* evaluateSource(plan, yield* memorySource(table, plan), table);
}

function namedColumns({ target, by, weight, revenue, cost, models = [] }: EvaluateOptions): string[] {
  const ofModels = models.flatMap((model) =>
    typeof model === "string" ? [model] : [model.score, model.predicted, model.confidence],
  );
  return [target, by, weight, revenue, cost, ...ofModels].filter((source) => typeof source === "string");
}
