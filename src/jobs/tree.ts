import { availableParallelism } from "node:os";
import { CutlineError, counted } from "../data/error.js";
import { checkJob, fileList } from "../sources/file-options.js";
import { FileTable } from "../sources/file-table.js";
import { formatSize } from "../sources/memory-limit.js";
import type { ReadOptions } from "../sources/relation.js";
import { type RunOptions, withSession } from "../sources/session.js";
import { fitTable, type Shape } from "../tree/fit.js";
import { type TreeOptions, treeEntries } from "../tree/options.js";
import { treePlanOf } from "../tree/plan.js";
import type { TreeFit } from "../tree/result.js";

export interface FitTreeFileOptions extends TreeOptions, ReadOptions, RunOptions {}

/** Rows times predictors times trees: less than this is done before a worker could load. */
const WORTH_THREADS = 1e6;

/** Fits a tree to the rows of one or more files, on every core. Bad input rejects with a `CutlineError`. */
export async function fitTreeFile(paths: string | string[], given: FitTreeFileOptions = {}): Promise<TreeFit> {
  const files = fileList(paths);
  const { options, run } = checkJob(treeEntries, given);
  return withSession(run, async (session) => {
    const { target, weight, revenue, cost, foldColumn, predictors = [] } = options;
    const named = [target, weight, revenue, cost, foldColumn, ...predictors].filter((name) => typeof name === "string");
    const table = await FileTable.open(session, files, options, named);
    const plan = treePlanOf(table, options);
    const admit = (shape: Shape) => {
      checkMemory(shape, run.threads ?? availableParallelism(), session.memoryLimit);
      if (shape.rows * shape.predictors * (shape.folds + 1) >= WORTH_THREADS) session.pool.start();
    };
    admit({
      rows: table.estimatedRows,
      predictors: plan.candidates.length,
      classes: 2,
      mostLevels: 0,
      folds: plan.folds,
    });
    const { version, ...fit } = await session.run(fitTable(table, plan, admit));
    return { version, files, ...fit };
  });
}

function bytesNeeded({ rows, predictors, classes, mostLevels, folds }: Shape, threads: number): number {
  const columnsAndLists = 12 * predictors;
  const foldLists = Math.min(threads, folds) * 4 * predictors;
  const scratch = Math.min(threads, Math.max(predictors, folds)) * 55;
  // A tree grown on noise has about one node for every eight rows.
  const nodes = ((folds + 1) * (100 + 8 * classes)) / 8;
  const evaluation = 200;
  return rows * (columnsAndLists + foldLists + scratch + nodes + evaluation) + threads * 16 * mostLevels * classes;
}

function checkMemory(shape: Shape, threads: number, limit: number): void {
  const needed = bytesNeeded(shape, threads);
  if (needed <= limit) return;
  const remedy = bytesNeeded(shape, 1) <= limit ? "run on fewer --threads" : "choose fewer --predictors";
  throw new CutlineError(
    "too-large",
    `A tree is grown in memory, and about ${counted(shape.rows)} rows of ${shape.predictors} predictors ` +
      `need about ${formatSize(needed)}, more than the limit of ${formatSize(limit)}. ` +
      `Raise --memory-limit, ${remedy}, or use a sample of the rows.`,
  );
}
