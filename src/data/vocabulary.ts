import { allocateLike, inRuns, ROWS_PER_RUN } from "../work/parts.js";
import { type Classes, classesOf } from "./classes.js";
import { type Column, isNumbers, type Labels } from "./table.js";
import type { Spelling } from "./values.js";

/** A column of classes: row `i` is class `classOfCode[codes[i] + 1]`, which is -1 where it is missing. */
export interface ClassColumn extends Classes {
  codes: Int32Array;
  /** Shifted by one, so that the code for missing needs no test in a loop. */
  classOfCode: Int32Array;
  isComplete?: boolean;
}

export interface NumberRange {
  values: Float64Array;
  min: number;
  max: number;
}

/**
 * The classes among the rows that `included` marks with 1 (all rows without it), or only the range of a number
 * column with more than `limit` different values.
 */
export function describeColumn(
  name: string,
  column: Column,
  included: Float64Array | null,
  spelling: Spelling,
  limit: number,
): ClassColumn | NumberRange {
  const labels = isNumbers(column) ? codeNumbers(column, included, limit) : column;
  if (!labels) return rangeOf(column as Float64Array, included);
  const present = included ? presentValues(labels, included) : labels.values;
  const classes = classesOf(name, present, isNumbers(column) ? { ...spelling, decimal: "point" } : spelling);
  const { codes, isComplete } = labels;
  return { ...classes, codes, isComplete, classOfCode: Int32Array.from([-1, ...classes.positions]) };
}

/** A class column's numbers, row by row. */
export function numbersOf(column: ClassColumn | NumberRange): Float64Array {
  if ("values" in column) return column.values;
  const numberOfCode = Float64Array.from(column.classOfCode, (index) => Number(column.names[index]));
  return lookUp(column.codes, numberOfCode, allocateLike(column.codes, Float64Array, column.codes.length));
}

/** The values, with those that no included row has made empty. */
function presentValues({ codes, values }: Labels, included: Float64Array): string[] {
  const seen = new Uint8Array(values.length + 1);
  for (let row = 0; row < codes.length; row++) seen[codes[row] + 1] |= included[row];
  return values.map((value, code) => (seen[code + 1] ? value : ""));
}

const SMALL_NUMBERS = 1024;

// This thread's copies of a run, which V8 reads without checks because they are constants.
const NUMBERS = new Float64Array(ROWS_PER_RUN);
const CODES = new Int32Array(ROWS_PER_RUN);
/** Classes are nearly always small whole numbers, and an array finds those much faster than a Map. */
const CODE_OF_SMALL = new Int32Array(SMALL_NUMBERS);

function codeNumbers(numbers: Float64Array, included: Float64Array | null, limit: number): Labels | null {
  const codes = allocateLike(numbers, Int32Array, numbers.length);
  const codeOf = new Map<number, number>();
  let isComplete = true;
  CODE_OF_SMALL.fill(-1);
  for (let start = 0; start < numbers.length && codeOf.size <= limit; start += ROWS_PER_RUN) {
    const run = numbers.subarray(start, start + ROWS_PER_RUN);
    NUMBERS.set(run);
    for (let at = codeKnown(0, run.length); at < run.length; at = codeKnown(at + 1, run.length)) {
      const value = run[at];
      if (Number.isNaN(value) || included?.[start + at] === 0) {
        CODES[at] = -1;
        isComplete = false;
        continue;
      }
      CODES[at] = codeOf.get(value) ?? codeOf.size;
      codeOf.set(value, CODES[at]);
      if (value === (value & (SMALL_NUMBERS - 1))) CODE_OF_SMALL[value] = CODES[at];
    }
    codes.set(CODES.subarray(0, run.length), start);
  }
  return codeOf.size > limit ? null : { codes, values: Array.from(codeOf.keys(), String), isComplete };
}

/** Codes the run up to the first number that is not small and known, and gives its place. */
function codeKnown(from: number, end: number): number {
  let at = from | 0;
  for (const stop = end | 0; at < stop; at++) {
    const slot = NUMBERS[at] & (SMALL_NUMBERS - 1);
    if (slot !== NUMBERS[at] || CODE_OF_SMALL[slot] < 0) break;
    CODES[at] = CODE_OF_SMALL[slot];
  }
  return at;
}

/** Fills `into` with each row's entry in a table that is shifted by one, as `classOfCode` is. */
export function lookUp<Values extends Uint8Array | Int32Array | Float64Array>(
  codes: Int32Array,
  table: Values,
  into: Values,
): Values {
  inRuns({ start: 0, end: codes.length }, (start, end) => {
    CODES.set(codes.subarray(start, end));
    lookUpRun(table, into.subarray(start, end));
  });
  return into;
}

/** Four rows to a turn, as V8 checks these arrays once in each. */
function lookUpRun(table: ArrayLike<number>, into: Uint8Array | Int32Array | Float64Array): void {
  let at = 0;
  for (const stop = (into.length - 3) | 0; at < stop; at = (at + 4) | 0) {
    into[at] = table[(CODES[at] + 1) | 0];
    into[at | 1] = table[(CODES[at | 1] + 1) | 0];
    into[at | 2] = table[(CODES[at | 2] + 1) | 0];
    into[at | 3] = table[(CODES[at | 3] + 1) | 0];
  }
  for (; at < into.length; at++) into[at] = table[CODES[at] + 1];
}

export const hasMissing = ({ codes, classOfCode, isComplete }: ClassColumn): boolean =>
  classOfCode.includes(-1, 1) || (!isComplete && codes.includes(-1));

function rangeOf(values: Float64Array, included: Float64Array | null): NumberRange {
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (included !== null && included[row] === 0) continue;
    if (values[row] < min) min = values[row];
    if (values[row] > max) max = values[row];
  }
  return { values, min, max };
}
