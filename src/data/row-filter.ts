import { allocateLike, inRuns, partsOf, type Span } from "../work/parts.js";
import { spread, type Task, type Work } from "../work/work.js";
import { badWeight, DROPPED, type Dropped, LARGEST_WEIGHT, noRows } from "./row-rules.js";
import { type Survey, survey } from "./survey.js";
import type { Table } from "./table.js";
import { type ClassColumn, hasMissing, lookUp } from "./vocabulary.js";

/** Finds the rows that count, and says why the others do not. Clean columns cost one fast look and no memory. */
export class RowFilter {
  readonly dropped: Dropped[] = [];
  readonly read: number;
  /** 1 for each dropped row, or null while there is none. */
  private out: Uint8Array | null = null;

  constructor(read: number, where: Float64Array | null) {
    this.read = read;
    if (read === 0) throw noRows(0, []);
    if (where) this.drop(DROPPED.where, (row) => where[row] === 0);
  }

  get used(): number {
    return this.dropped.reduce((left, { count }) => left - count, this.read);
  }

  /** The first row that counts and passes the test, or -1. */
  find(test: (row: number) => boolean): number {
    for (let row = 0; row < this.read; row++) if (!this.out?.[row] && test(row)) return row;
    return -1;
  }

  needClass(name: string, column: ClassColumn): void {
    const { codes, classOfCode } = column;
    if (hasMissing(column)) this.drop(DROPPED.missing(name), (row) => classOfCode[codes[row] + 1] < 0);
  }

  *needNumber(column: string, values: Float64Array): Work<Survey> {
    const surveyed = yield* survey(values);
    if (surveyed.missing > 0) this.drop(DROPPED.missing(column), (row) => Number.isNaN(values[row]));
    return surveyed;
  }

  *needWeight(column: string, weights: Float64Array, table: Table): Work<void> {
    const { min, max } = yield* this.needNumber(column, weights);
    const outOfScale = max > LARGEST_WEIGHT || (max > 0 && max < 1 / LARGEST_WEIGHT);
    if (min < 0 || outOfScale) {
      const row = this.find((row) => weights[row] < 0 || (weights[row] === max && outOfScale));
      if (row >= 0) throw badWeight(column, yield* table.locate(row), weights[row]);
    }
    if (min <= 0) this.drop(DROPPED.zeroWeight, (row) => weights[row] === 0);
  }

  /** Lines up the rows that count, group after group. `groupOfCode` is shifted by one, as `classOfCode` is. */
  arrange(like: ArrayBufferView, groups?: { codes: Int32Array; groupOfCode: Int32Array; count: number }): Arrangement {
    if (this.used === 0) throw noRows(this.read, this.dropped);
    const { out, read } = this;
    if (!out && !groups) return { length: read, starts: [0, read], destination: null };
    const destination = allocateLike(like, Int32Array, read);
    const next = new Int32Array((groups?.count ?? 1) + 1);
    if (groups) lookUp(groups.codes, groups.groupOfCode, destination);
    const all = { start: 0, end: read };
    let isInOrder = !out;
    inRuns(all, (start, end) => {
      isInOrder &&= isAscending(destination, Math.max(start, 1), end);
      countGroups(destination, out, next, start, end);
    });
    for (let group = 1; group < next.length; group++) next[group] += next[group - 1];
    const starts = Array.from(next);
    if (isInOrder) return { length: read, starts, destination: null };
    inRuns(all, (start, end) => dealPlaces(destination, next, start, end));
    return { length: this.used, starts, destination };
  }

  private drop(reason: string, test: (row: number) => boolean): void {
    const out = this.out ?? new Uint8Array(this.read);
    let count = 0;
    for (let row = 0; row < out.length; row++) {
      if (out[row] === 1 || !test(row)) continue;
      out[row] = 1;
      count++;
    }
    if (count === 0) return;
    this.out = out;
    this.dropped.push({ reason, count });
  }
}

function isAscending(groupOf: Int32Array, start: number, end: number): boolean {
  for (let row = start; row < end; row++) if (groupOf[row] < groupOf[row - 1]) return false;
  return true;
}

/** Counts each group's rows in the entry after its own, and takes dropped rows out of their group. */
function countGroups(
  groupOf: Int32Array,
  out: Uint8Array | null,
  counts: Int32Array,
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) {
    if (out !== null && out[row] === 1) groupOf[row] = -1;
    else counts[groupOf[row] + 1]++;
  }
}

/** Replaces each row's group by the next place in that group. */
function dealPlaces(groupOf: Int32Array, next: Int32Array, start: number, end: number): void {
  for (let row = start; row < end; row++) if (groupOf[row] >= 0) groupOf[row] = next[groupOf[row]]++;
}

export interface Arrangement {
  length: number;
  /** Where each group begins, and where the last one ends. */
  starts: number[];
  /** Where each row goes, -1 if it is dropped; null when every row stays where it is. */
  destination: Int32Array | null;
}

type Entries = Float64Array | Int32Array | Uint8Array;

export const moveTask: Task<Span & { from: Entries; into: Entries; destination: Int32Array }, void> = {
  name: "move",
  run({ from, into, destination, start, end }) {
    for (let row = start; row < end; row++) if (destination[row] >= 0) into[destination[row]] = from[row];
  },
};

/** A column's entries for the rows that count, in their arranged order. */
export function* arranged<Values extends Entries>(from: Values, { destination, length }: Arrangement): Work<Values> {
  if (!destination) return from;
  const into = allocateLike(destination, from.constructor as Float64ArrayConstructor, length);
  yield* spread(
    moveTask,
    partsOf(from.length).map((part) => ({ ...part, from, into, destination })),
  );
  return into as Values;
}
