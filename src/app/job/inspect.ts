import { CutlineError } from "../../data/error.js";
import { LIMITS } from "../../data/limits.js";
import { tidy } from "../../data/names.js";
import { areWholeNumbers, type Vocabulary } from "../../data/target.js";
import { missingTest, parseNumber, type Spelling } from "../../data/values.js";
import { type ClassColumn, describeColumn } from "../../data/vocabulary.js";
import { noTarget } from "../../evaluation/advice.js";
import { completeOptions } from "../../evaluation/find-models.js";
import { type ModelOptions, name, spellingEntries } from "../../evaluation/options.js";
import { targetField } from "../../evaluation/plan.js";
import { targetsNamedIn } from "../../evaluation/recognise.js";
import { FileTable } from "../../sources/file-table.js";
import { withSession } from "../../sources/session.js";
import { ready, type Work } from "../../work/work.js";
import type { Outcome, Preview, PreviewColumn } from "../protocol.js";
import { type Handler, optionsOf } from "./job.js";

const SAMPLED_ROWS = 200;
const SHOWN_ROWS = 20;
const SHOWN_LETTERS = 200;
/** A column with more different values than this in the sample is an unlikely outcome. */
const FEW_VALUES = 10;

export const preview: Handler<Preview> = (job, onProgress) => {
  const options = optionsOf(spellingEntries, job, onProgress);
  return withSession(options, async (session) => {
    const table = await FileTable.open(session, job.files, options, []);
    const first = (sql: string) =>
      `SELECT left(COLUMNS(*)::VARCHAR, ${SHOWN_LETTERS}) FROM (${sql}) LIMIT ${SAMPLED_ROWS}`;
    const sample = await table.withQuery([], ({ sql }) => session.engine.rows<object>(first(sql)), { originals: true });
    const rows: (string | null)[][] = sample.map(Object.values);
    const names = table.names.map(tidy);
    const values = names.map((_, column) => presentValues(rows, column, options));
    const hasFew = new Set(
      names.filter((_, column) => values[column].length > 1 && values[column].length <= FEW_VALUES),
    );
    const { present, absent } = targetsNamedIn(names);
    const byName = noTarget(names, {}, absent).question?.choices ?? [];
    return {
      columns: names.map((name, column) => ({ name, holds: kindOf(values[column]) })),
      rows: rows.slice(0, SHOWN_ROWS),
      target: present.length === 1 ? present[0] : null,
      likelyTargets:
        present.length > 0 ? present : byName.toSorted((a, b) => Number(hasFew.has(b)) - Number(hasFew.has(a))),
    };
  });
};

function presentValues(rows: (string | null)[][], column: number, spelling: Spelling): string[] {
  const isMissing = missingTest(spelling);
  return [...new Set(rows.map((row) => row[column] ?? ""))].filter((text) => !isMissing(text));
}

/** A stray word leaves a column among the numbers, so that choosing it gives the message that names the row. */
function kindOf(values: string[]): PreviewColumn["holds"] {
  const numbers = values.flatMap(
    (text) => [parseNumber(text), parseNumber(text, "comma")].find((number) => !Number.isNaN(number)) ?? [],
  );
  if (2 * numbers.length < values.length) return "text";
  const isShare = (number: number) => number >= 0 && number <= 1;
  return numbers.every(isShare) && !numbers.every(Number.isInteger) ? "probability" : "number";
}

export const outcome: Handler<Outcome> = (job, onProgress) => {
  const { target = "", ...options } = optionsOf({ ...spellingEntries, target: name }, job, onProgress);
  return withSession(options, async (session) => {
    const table = await FileTable.open(session, job.files, options, [target]);
    function* read(source: string) {
      const [column] = yield* table.read([targetField(source)]);
      return describeColumn(source, column, null, options, LIMITS.classes);
    }
    const own = await session.run(read(target));
    const recognised = await session.run(
      modelsFor(table.names, target, (source) => (source === target ? ready(own) : read(source))),
    );
    if (!("names" in own)) return { rows: own.values.length, classes: [], ...recognised };
    const holdsAmounts = own.numeric && own.names.length > 2 && !areWholeNumbers(own);
    return { rows: own.codes.length, classes: holdsAmounts ? [] : countClasses(own), ...recognised };
  });
};

function* modelsFor(
  names: string[],
  target: string,
  vocabularyOf: (target: string) => Work<Vocabulary>,
): Work<Pick<Outcome, "models" | "found">> {
  try {
    const { options, found = null } = yield* completeOptions(names, { target }, vocabularyOf);
    return { models: options.models as ModelOptions[], found };
  } catch (error) {
    // Where none is recognised, the user picks them.
    if (error instanceof CutlineError) return { models: [], found: null };
    throw error;
  }
}

function countClasses({ names, codes, classOfCode }: ClassColumn): Outcome["classes"] {
  const counts = new Float64Array(names.length + 1);
  for (let row = 0; row < codes.length; row++) counts[classOfCode[codes[row] + 1] + 1]++;
  return names.map((name, index) => ({ name, rows: counts[index + 1] }));
}
