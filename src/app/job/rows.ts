import { tmpdir } from "node:os";
import { join } from "node:path";
import { spellingEntries } from "../../evaluation/options.js";
import type { Warning } from "../../evaluation/result.js";
import { selectEntries } from "../../evaluation/selection.js";
import { predictFile } from "../../jobs/predict.js";
import { selectFile } from "../../jobs/select.js";
import { isTreeFit } from "../../report/result.js";
import { predictionSentences, selectionSentences } from "../../report/rows.js";
import type { TreeFit } from "../../tree/result.js";
import type { WrittenRows } from "../protocol.js";
import { resultOf } from "./analyse.js";
import { type Handler, optionsOf } from "./job.js";

const { from: _from, ...choiceEntries } = selectEntries;

const written = (sentences: string[], warnings: Warning[]): WrittenRows => ({
  sentences: [...sentences, ...warnings.map(({ message }) => `Warning: ${message}`)],
});

export const predict: Handler<WrittenRows> = async (job, onProgress) => {
  const options = { ...optionsOf(spellingEntries, job, onProgress), out: join(job.out, `predictions${job.format}`) };
  const predicted = await predictFile((await resultOf(job)) as TreeFit, job.files, options);
  return written(predictionSentences(predicted), predicted.warnings);
};

export const select: Handler<WrittenRows> = async (job, onProgress) => {
  const { encoding, sheet, ...options } = optionsOf(choiceEntries, job, onProgress);
  const from = await resultOf(job);
  const list = { ...options, from, out: join(job.out, `list${job.format}`) };
  if (!isTreeFit(from)) {
    const selection = await selectFile(job.files, { ...list, encoding, sheet });
    return written(selectionSentences(selection), selection.warnings);
  }
  // A tree has to score the rows before they can be ranked.
  const scored = join(tmpdir(), "scored.parquet");
  const { model, group, score, threshold, top, where, seed, ...reading } = options;
  const { warnings } = await predictFile(from, job.files, { ...reading, encoding, sheet, out: scored });
  const selection = await selectFile(scored, list);
  return written(selectionSentences(selection), [...warnings, ...selection.warnings]);
};
