import { clamp } from "../measures/ratio.js";
import { ordererFor } from "../ranking/order.js";
import { allocateLike, inRuns, ROWS_PER_RUN } from "../work/parts.js";
import { reusable } from "../work/reuse.js";
import { spread, type Task, type Work } from "../work/work.js";
import type { Values } from "./placing.js";
import type { Lists } from "./problem.js";

/**
 * An entry of a sorted list holds all that a scan needs, so that it reads nothing else:
 *
 *     sign bit: the lowest bit of the class | tag: the value's rank, wrapped around | low bits: the row
 *
 * Entries with different tags have different values. Missing values come last, with every bit of the tag set.
 */
export const rowMaskFor = (rows: number): number => 2 ** (32 - Math.clz32(rows)) - 1;

const tagMaskFor = (rows: number): number => 0x7fffffff ^ rowMaskFor(rows);

/** An infinite value counts as the largest finite number of its sign. */
export const finite = (value: number): number => clamp(value, -Number.MAX_VALUE, Number.MAX_VALUE);

/** Sorts each number predictor, once for all trees. */
export function* sortLists(columns: Values[], classOf: Uint16Array): Work<Lists> {
  const rows = classOf.length;
  const numbers = columns.filter((values) => values instanceof Float64Array);
  const slots = numbers.length + 2;
  const entries = allocateLike(classOf, Int32Array, slots * rows);
  for (let row = 0; row < rows; row++) entries[rows + row] = row;
  const inputs = numbers.map((values, index) => ({
    values,
    classOf,
    into: entries.subarray((index + 2) * rows, (index + 3) * rows),
  }));
  const suffice = yield* spread(sortTask, inputs, "Sorting");
  let lists = 0;
  const listOf = columns.map((values) => (values instanceof Float64Array ? ++lists : 0));
  return { entries, slots, listOf, tagsSuffice: listOf.map((list) => suffice[list - 1] ?? false) };
}

const sortingScratch = reusable((rows: number) => ({
  orderer: ordererFor(rows),
  entries: new Int32Array(rows),
}));

/** Gives whether every value has a tag of its own. */
export const sortTask: Task<{ values: Float64Array; classOf: Uint16Array; into: Int32Array }, boolean> = {
  name: "sort",
  run({ values, classOf, into }) {
    const rows = values.length;
    const { orderer, entries } = sortingScratch(rows);
    let present = 0;
    inRuns({ start: 0, end: rows }, (start, end) => {
      present = gatherPresent(values, classOf, start, end, orderer.values, entries, present);
    });
    if (present > 0) orderer.sort(present);
    const tagMask = tagMaskFor(rows);
    let tag = 0;
    let tagsSuffice = true;
    for (let start = 0; start < present; start += ROWS_PER_RUN) {
      const end = Math.min(present, start + ROWS_PER_RUN);
      tag = tagEntries(orderer.keys, orderer.order, entries, start, end, into, tag, tagMask);
      tagsSuffice &&= tag >= 0;
      tag &= tagMask;
    }
    for (let row = 0, next = present; next < rows; row++) {
      if (Number.isNaN(values[row])) into[next++] = (classOf[row] << 31) | tagMask | row;
    }
    return tagsSuffice;
  },
};

/** Keys are negated, as the orderer puts the largest first. */
function gatherPresent(
  values: Float64Array,
  classOf: Uint16Array,
  start: number,
  end: number,
  keys: Float64Array,
  entries: Int32Array,
  gathered: number,
): number {
  let next = gathered;
  for (let row = start; row < end; row++) {
    const value = values[row];
    keys[next] = 0 - (Number.isFinite(value) ? value : finite(value));
    entries[next] = (classOf[row] << 31) | row;
    next += +!Number.isNaN(value);
  }
  return next;
}

/** Gives the last tag, with the sign bit set if the tags wrapped around. */
function tagEntries(
  keys: Float64Array,
  order: Int32Array,
  entries: Int32Array,
  start: number,
  end: number,
  into: Int32Array,
  tagBefore: number,
  tagMask: number,
): number {
  const step = tagMask & -tagMask;
  let tag = tagBefore | 0;
  let wrapped = 0;
  let last = keys[Math.max(start - 1, 0)];
  for (let at = start; at < end; at++) {
    const key = keys[at];
    tag = (tag + Math.imul(step, +(key !== last))) | 0;
    last = key;
    if (tag === tagMask) {
      tag = 0;
      wrapped = 1;
    }
    into[at] = entries[order[at]] | tag;
  }
  return tag | (wrapped << 31);
}

/** One predictor's sorted list. */
export class SortedList {
  readonly entries: Int32Array;
  readonly rowMask: number;
  readonly tagMask: number;
  values: Float64Array = new Float64Array(0);
  tagsSuffice = false;

  constructor(entries: Int32Array, rows: number) {
    this.entries = entries;
    this.rowMask = rowMaskFor(rows) | 0;
    this.tagMask = tagMaskFor(rows);
  }

  rowAt(at: number): number {
    return this.entries[at] & this.rowMask;
  }

  valueAt(at: number): number {
    return finite(this.values[this.rowAt(at)]);
  }

  isMissing(at: number): boolean {
    return (this.entries[at] & this.tagMask) === this.tagMask;
  }

  differ(first: number, second: number): boolean {
    if (((this.entries[first] ^ this.entries[second]) & this.tagMask) !== 0) return true;
    return !this.tagsSuffice && this.valueAt(first) !== this.valueAt(second);
  }

  /** Halfway between two values, and always below the higher. Between 0.1 and 0.2 it is 0.15, not 0.15000000000000002. */
  thresholdBetween(first: number, second: number): number {
    const low = this.valueAt(first);
    const high = this.valueAt(second);
    const middle = low / 2 + high / 2;
    const decimal = Math.round(middle * 1e9) / 1e9;
    const threshold = Math.abs(decimal - middle) <= Number.EPSILON * Math.max(-low, high) ? decimal : middle;
    return (threshold >= low && threshold < high ? threshold : low) + 0;
  }
}
