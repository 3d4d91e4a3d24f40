import { appendFile, writeFile } from "node:fs/promises";
import { sqlNumber, sqlText } from "../data/formulas.js";
import type { Column } from "../data/table.js";
import { spellingEntries } from "../evaluation/options.js";
import type { Warning } from "../evaluation/result.js";
import { streamColumns } from "../sources/copy.js";
import { sqlPath } from "../sources/engine.js";
import { checkJob, fileList } from "../sources/file-options.js";
import { FileTable } from "../sources/file-table.js";
import type { FieldQuery } from "../sources/projection.js";
import type { ReadOptions } from "../sources/relation.js";
import { scratchError } from "../sources/scratch.js";
import { type RunOptions, withSession } from "../sources/session.js";
import { checkDestinations, type Destination, destinationsEntry, namesWith, writeRows } from "../sources/write-rows.js";
import { checkModel } from "../tree/model.js";
import { probabilitiesOf, probabilityColumn } from "../tree/predict.js";
import type { ModelLeaf, TreeFit, TreeModel } from "../tree/result.js";
import { fieldsOfModel, Router } from "../tree/router.js";

export interface PredictFileOptions extends ReadOptions, RunOptions {
  /** Where the rows go: `.csv`, `.parquet` or `.xlsx` files, or streams that get CSV. */
  out: Destination | Destination[];
}

export interface PredictedRows {
  rows: number;
  /** How many rows were predicted as each class. */
  classes: { class: string; rows: number }[];
  warnings: Warning[];
}

/**
 * Writes each row with its predicted class, probabilities and leaf. One pass takes the predictors to their leaves;
 * a second sets the leaves beside the rows inside the engine, so that their values stay as they came.
 */
export async function predictFile(
  tree: TreeModel | TreeFit,
  paths: string | string[],
  given: PredictFileOptions,
): Promise<PredictedRows> {
  const model = checkModel(tree);
  const files = fileList(paths);
  const { options, run } = checkJob({ ...spellingEntries, out: destinationsEntry }, given);
  const destinations = await checkDestinations(options.out, files);
  // The decimal mark belongs to a file, not to the model.
  const { decimal, ...spelling } = model.spelling;

  return withSession(run, async (session) => {
    const table = await FileTable.open(
      session,
      files,
      { ...spelling, ...options },
      model.predictors.map(({ name }) => name),
    );
    await session.limitMemory();
    const fields = fieldsOfModel(model, table.names);
    const router = new Router({ ...model, spelling: { ...spelling, ...options } });
    const leafFile = session.scratchPath(".txt");
    const counts = new Float64Array(router.leaves.length + 1);
    const recordLeaves = (columns: Column[]) => {
      const leaves = router.route(columns);
      for (const leaf of leaves) counts[leaf]++;
      return appendFile(leafFile, `${leaves.join("\n")}\n`.trimStart()).catch(refuseScratch);
    };
    // Either pass may find that the file needs more careful reading, and then both start again.
    const bothPasses = async (query: FieldQuery) => {
      counts.fill(0);
      await writeFile(leafFile, "leaf\n").catch(refuseScratch);
      const rows = await streamColumns(session, query, fields, table.estimatedRows, recordLeaves);
      const { names, warnings } = namesWith(table.names, [
        "predicted",
        ...model.classes.map(probabilityColumn),
        "leaf",
      ]);
      await writeRows(
        session,
        { sql: withLeaves(query, table.names.length, leafFile, router.leaves), names, count: rows },
        destinations,
      );
      return { rows, warnings };
    };
    const { rows, warnings } = await table.withQuery(fields, bothPasses, { originals: true });
    const rowsOf = (name: string) =>
      router.leaves.reduce((total, leaf) => total + (leaf.class === name ? counts[leaf.leaf] : 0), 0);
    return { rows, classes: model.classes.map((name) => ({ class: name, rows: rowsOf(name) })), warnings };
  });
}

function refuseScratch(error: Error): never {
  throw scratchError(error);
}

function withLeaves(query: FieldQuery, inputColumns: number, leafFile: string, leaves: ModelLeaf[]): string {
  const probabilities = leaves.map(probabilitiesOf);
  const ofLeaf = (values: string[]) => `[${values.join(", ")}][leaf]`;
  const added = [
    ofLeaf(leaves.map((leaf) => sqlText(leaf.class))),
    ...probabilities[0].map((_, index) => ofLeaf(probabilities.map((shares) => sqlNumber(shares[index])))),
    "leaf",
  ];
  const columns = [
    ...Array.from({ length: inputColumns }, (_, i) => `o${i}`),
    ...added.map((sql, i) => `${sql} AS o${inputColumns + i}`),
  ];
  const read = `read_csv(${sqlPath(leafFile)}, auto_detect = false, header = true, hive_partitioning = false, buffer_size = 2000000, columns = {leaf: 'INTEGER'})`;
  return `SELECT ${columns.join(", ")} FROM (${query.sql}) POSITIONAL JOIN ${read}`;
}
