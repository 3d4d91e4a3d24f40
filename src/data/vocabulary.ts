import { allocateLike, inRuns } from "../work/parts.js";
import { type Classes, classesOf } from "./classes.js";
import { type Column, isNumbers, type Labels } from "./table.js";
import type { Spelling } from "./values.js";

/** A column of classes: row `i` is class `classOfCode[codes[i] + 1]`, which is -1 where it is missing. */
export interface ClassColumn extends Classes {
  codes: Int32Array;
  /** Shifted by one, so that the code for missing needs no test in a loop. */
  classOfCode: Int32Array;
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
  return { ...classes, codes: labels.codes, classOfCode: Int32Array.from([-1, ...classes.positions]) };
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

function codeNumbers(numbers: Float64Array, included: Float64Array | null, limit: number): Labels | null {
  const codes = allocateLike(numbers, Int32Array, numbers.length);
  const codeOf = new Map<number, number>();
  const codeOfSmall = new Int32Array(SMALL_NUMBERS).fill(-1);
  inRuns({ start: 0, end: numbers.length }, (start, end) => {
    if (codeOf.size <= limit) codeRun(numbers, included, codeOf, codeOfSmall, codes, start, end);
  });
  return codeOf.size > limit ? null : { codes, values: Array.from(codeOf.keys(), String) };
}

/** Classes are nearly always small whole numbers, and an array finds those much faster than a Map. */
function codeRun(
  numbers: Float64Array,
  included: Float64Array | null,
  codeOf: Map<number, number>,
  codeOfSmall: Int32Array,
  codes: Int32Array,
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) {
    const value = numbers[row];
    const slot = value & (SMALL_NUMBERS - 1);
    let code = slot === value ? codeOfSmall[slot] : -1;
    if (code < 0 && !Number.isNaN(value) && (included === null || included[row] === 1)) {
      code = codeOf.get(value) ?? codeOf.size;
      codeOf.set(value, code);
      if (slot === value) codeOfSmall[slot] = code;
    }
    codes[row] = code;
  }
}

/** Fills `into` with each row's entry in a table that is shifted by one, as `classOfCode` is. */
export function lookUp<Values extends Uint8Array | Int32Array | Float64Array>(
  codes: Int32Array,
  table: Values,
  into: Values,
): Values {
  inRuns({ start: 0, end: codes.length }, (start, end) => lookUpRun(codes, table, into, start, end));
  return into;
}

function lookUpRun(
  codes: Int32Array,
  table: ArrayLike<number>,
  into: { [row: number]: number },
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) into[row] = table[codes[row] + 1];
}

export function hasMissing({ codes, classOfCode }: ClassColumn): boolean {
  let bits = classOfCode.includes(-1, 1) ? -1 : 0;
  inRuns({ start: 0, end: codes.length }, (start, end) => {
    bits |= bitsOfRun(codes, start, end);
  });
  return bits < 0;
}

function bitsOfRun(codes: Int32Array, start: number, end: number): number {
  let bits = 0;
  for (let row = start; row < end; row++) bits |= codes[row];
  return bits;
}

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
