import { areFlags } from "../data/classes.js";
import { CutlineError } from "../data/error.js";
import { tidy } from "../data/names.js";
import { type Arrangement, arranged } from "../data/row-filter.js";
import { survey } from "../data/survey.js";
import { type Column, isNumbers, type Labels, type Table } from "../data/table.js";
import { missingTest, notANumber, parseNumber, type Spelling } from "../data/values.js";
import { type ClassColumn, describeColumn, lookUp, numbersOf } from "../data/vocabulary.js";
import { sum } from "../measures/ratio.js";
import { allocateLike } from "../work/parts.js";
import type { Work } from "../work/work.js";
import type { Values } from "./placing.js";
import type { Candidate } from "./plan.js";
import type { ModelPredictor } from "./result.js";

export interface Predictor extends ModelPredictor {
  /** Sorted; empty for numbers. */
  levels: string[];
  /** For the rows that count. */
  values: Values;
  missing: number;
}

/** Where the rows that count are. */
export interface Kept {
  table: Table;
  arrangement: Arrangement;
  spelling: Spelling;
}

const IDENTIFIER = { leastRows: 20, levelsPerRow: 0.9 };
/** Text with this many different numbers in it, and this share of its rows, is a number column with a flaw. */
const FLAWED_NUMBERS = { leastValues: 10, share: 0.9 };

/** A column as a predictor, or the reason why it is left out. */
export function* predictorOf(candidate: Candidate, read: Column, kept: Kept): Work<Predictor | string> {
  const { named, categorical } = candidate;
  const name = tidy(candidate.field.source);
  const rows = kept.arrangement.length;
  const mayIdentify = !named && rows >= IDENTIFIER.leastRows;
  if (isNumbers(read)) {
    const values = yield* arranged(read, kept.arrangement);
    if (mayIdentify && (countsRows(read) || countsRows(values))) return "only counts the rows";
    if (!categorical) return yield* numberPredictor(name, values);
    return levelPredictor(name, describeColumn(name, values, null, kept.spelling, Infinity) as ClassColumn);
  }
  const { labels, counts } = presentLabels(yield* arranged(read.codes, kept.arrangement), read, kept.spelling);
  const isNumber = labels.values.map((value) => !Number.isNaN(parseNumber(value, kept.spelling.decimal)));
  const firstText = labels.values.findIndex((value, code) => value !== "" && !isNumber[code]);
  const present = sum(counts);
  if (!categorical && firstText >= 0 && areMostlyNumbers(isNumber, counts, present)) {
    const row = labels.codes.indexOf(firstText);
    const place = yield* kept.table.locate(kept.arrangement.destination?.indexOf(row) ?? row);
    const { code, message } = notANumber(name, place, labels.values[firstText]);
    throw new CutlineError(code, `${message} If the column holds codes, name it with --categorical.`);
  }
  const levels = counts.filter((count) => count > 0).length;
  if (mayIdentify && firstText >= 0 && present >= IDENTIFIER.leastRows && levels > IDENTIFIER.levelsPerRow * present) {
    return "has a different value in nearly every row";
  }
  const classes = describeColumn(name, labels, null, kept.spelling, Infinity) as ClassColumn;
  return classes.numeric && !categorical
    ? yield* numberPredictor(name, numbersOf(classes))
    : levelPredictor(name, classes);
}

function* numberPredictor(name: string, values: Float64Array): Work<Predictor> {
  return { name, type: "number", levels: [], values, missing: (yield* survey(values)).missing };
}

function levelPredictor(name: string, { names, numeric, codes, classOfCode }: ClassColumn): Predictor {
  const values = lookUp(codes, classOfCode, allocateLike(codes, Int32Array, codes.length));
  let missing = 0;
  for (let row = 0; row < values.length; row++) missing += values[row] >>> 31;
  return { name, type: numeric ? "code" : areFlags(names) ? "flag" : "text", levels: names, values, missing };
}

/** The labels, with those that mean missing or that no row has made empty, and how many rows have each of the others. */
function presentLabels(codes: Int32Array, { values }: Labels, spelling: Spelling) {
  const isMissing = missingTest(spelling);
  const seen = new Int32Array(values.length + 1);
  for (let row = 0; row < codes.length; row++) seen[codes[row] + 1]++;
  const counts = values.map((value, code) => (isMissing(value) ? 0 : seen[code + 1]));
  return { labels: { codes, values: values.map((value, code) => (counts[code] > 0 ? value : "")) }, counts };
}

function areMostlyNumbers(isNumber: boolean[], counts: number[], present: number): boolean {
  const ofNumbers = counts.filter((_, code) => isNumber[code]);
  return ofNumbers.length >= FLAWED_NUMBERS.leastValues && sum(ofNumbers) >= FLAWED_NUMBERS.share * present;
}

/** Whether the values are a run of whole numbers with none missing or repeated, in any order. */
function countsRows(values: Float64Array): boolean {
  const rows = values.length;
  // Such a run leaves every remainder once, and nearly any other column fails within a few rows.
  const seen = new Uint8Array(rows);
  let [min, max] = [Infinity, -Infinity];
  for (const value of values) {
    const remainder = ((value % rows) + rows) % rows;
    if (!Number.isInteger(value) || seen[remainder]++ > 0) return false;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  return max - min === rows - 1;
}
