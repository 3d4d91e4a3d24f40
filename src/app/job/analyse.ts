import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { evaluateEntries } from "../../evaluation/options.js";
import { evaluateFile } from "../../jobs/evaluate.js";
import { fitTreeFile } from "../../jobs/tree.js";
import { repeatCommand } from "../../report/command.js";
import { reportRenderers } from "../../report/files/renderers.js";
import { jsonPieces } from "../../report/json.js";
import { evaluationOf, isTreeFit, type Result, type Verb } from "../../report/result.js";
import { leadGroupOf } from "../../report/summary.js";
import { bestModelOf } from "../../report/tables.js";
import { writeWhole } from "../../sources/write.js";
import { treeEntries } from "../../tree/options.js";
import type { TreeFit } from "../../tree/result.js";
import { treeToSql } from "../../tree/sql.js";
import { RUN_FILES, type Run } from "../protocol.js";
import { type Handler, type Job, optionsOf } from "./job.js";

export const evaluate: Handler<Run> = async (job, onProgress) =>
  keep("evaluate", await evaluateFile(job.files, optionsOf(evaluateEntries, job, onProgress)), job);

export const tree: Handler<Run> = async (job, onProgress) =>
  keep("tree", await fitTreeFile(job.files, optionsOf(treeEntries, job, onProgress)), job);

async function keep(verb: Verb, result: Result, { out }: Job): Promise<Run> {
  await writeWhole(join(out, RUN_FILES.report), await reportRenderers()[".html"](result));
  await writeWhole(join(out, RUN_FILES.result), jsonPieces(result));
  await writeWhole(join(out, RUN_FILES.options), jsonPieces(result.options));
  if (isTreeFit(result)) await writeWhole(join(out, RUN_FILES.tree), jsonPieces(result.model));
  const evaluation = evaluationOf(result);
  const lead = leadGroupOf(evaluation);
  const best = bestModelOf(lead);
  return {
    verb,
    ...repeatCommand(verb, result),
    options: { ...result.options },
    target: evaluation.target,
    segments: [...new Set(evaluation.groups.map(({ segment }) => segment))],
    groups: evaluation.groups.map(({ name }) => name),
    scoredModels: lead.models.filter(({ score }) => score).map(({ name }) => name),
    hasCut: best.isRule || Boolean(best.cutoff ?? best.ranking?.bestProfit),
  };
}

export const resultOf = async ({ run }: Job): Promise<Result> =>
  JSON.parse(await readFile(join(run, RUN_FILES.result), "utf8"));

/** The kinds of file that are made only when they are asked for. */
export const render: Handler<null> = async (job) => {
  const result = await resultOf(job);
  if (job.format === ".sql") await writeWhole(join(job.out, "tree.sql"), treeToSql(result as TreeFit));
  else await writeWhole(join(job.out, `report${job.format}`), await reportRenderers()[job.format](result));
  return null;
};
