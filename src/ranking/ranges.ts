import { inRuns, ROWS_PER_RUN, type Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import type { ScoredRows } from "./rows.js";
import { shelfOf } from "./shelves.js";

/** Descending score ranges of about equal numbers of rows, and a guide that finds a score's range at once. */
export interface Ranges {
  /** Range `r` holds the scores from `floors[r]` up to the floor before it. The last floor is minus infinity. */
  floors: Float64Array;
  /** For each of the equally wide cells between the first and last floors, the first range it could be in. */
  guide: Uint16Array;
  cellsPerUnit: number;
}

/** More ranges than this are more places to write at once than a processor's address cache holds. */
const MOST_RANGES = 1024;
/** Each of those may have a tie set apart from it, and one range lies below them all. */
const RANGE_ROOM = 2 * MOST_RANGES + 1;
export const SHELF_ROOM = shelfOf(RANGE_ROOM, 0);
const ROWS_PER_RANGE = 4096;
const SAMPLES_PER_RANGE = 8;
const SAMPLES_FOR_TIES = 2048;
const LEAST_ROWS_TO_DIVIDE = 1024;
const CELLS_PER_RANGE = 32;

/**
 * Floors come from a sample, not from the scores' extremes, so every shape of scores is divided evenly. A common score
 * gets a range to itself, whose rows then need no ordering.
 */
export function chooseRanges(scores: Float64Array): Ranges {
  const count = Math.min(MOST_RANGES, Math.ceil(scores.length / ROWS_PER_RANGE));
  const size = Math.max(count * SAMPLES_PER_RANGE, Math.min(scores.length >> 4, SAMPLES_FOR_TIES));
  const sample = sampleOf(scores, scores.length < LEAST_ROWS_TO_DIVIDE ? 0 : size).sort();
  const common = Math.max(3, size / MOST_RANGES);
  const floors: number[] = [];
  for (let end = sample.length, start = end, above = end; end > 0; end = start) {
    const floor = sample[--start];
    while (start > 0 && sample[start - 1] === floor) start--;
    const isCommon = end - start >= common;
    if (!isCommon && above - start < size / count) continue;
    if (isCommon && nextAbove(floor) < (floors.at(-1) ?? Infinity)) floors.push(nextAbove(floor));
    floors.push(floor);
    above = start;
  }
  return rangesAbove(floors);
}

function rangesAbove(floors: number[]): Ranges {
  const cells = floors.length * CELLS_PER_RANGE + 1;
  const top = floors[0] ?? 0;
  const cellsPerUnit = Math.min(cells / (top - (floors.at(-1) ?? 0)), Number.MAX_VALUE);
  const guide = new Uint16Array(cells + 1);
  for (const floor of floors) guide[cellOf(floor, top, cellsPerUnit, cells - 1) + 1]++;
  for (let cell = 1; cell <= cells; cell++) guide[cell] += guide[cell - 1];
  return { floors: Float64Array.from([...floors, -Infinity]), guide, cellsPerUnit };
}

/** Neither rounding nor overflow reverses an order, so this does not. Where the whole span overflows, every cell is 0. */
const cellOf = (score: number, top: number, cellsPerUnit: number, lastCell: number): number => {
  const cell = (top - score) * cellsPerUnit;
  return cell >= lastCell ? lastCell | 0 : cell > 0 ? cell | 0 : 0;
};

export interface CountInput extends Span {
  rows: ScoredRows;
  ranges: Ranges;
  /** Receives each row's shelf. */
  shelfOfRow: Uint16Array;
}

// This thread's copies, which V8 reads without checks because they are constants.
const FLOORS = new Float64Array(2 * RANGE_ROOM);
const GUIDE = new Uint16Array(RANGE_ROOM * CELLS_PER_RANGE);
const COUNTS = new Int32Array(SHELF_ROOM);
/** V8 would convert an argument anew for every row. */
const GRID = new Float64Array(2);
const HITS = new Uint8Array(ROWS_PER_RUN);
const SHELVES = new Uint16Array(ROWS_PER_RUN);

/** How many rows each shelf has. */
export const countTask: Task<CountInput, Int32Array> = {
  name: "count",
  run({ rows, ranges, shelfOfRow, ...part }) {
    const { floors, guide, cellsPerUnit } = ranges;
    const counts = COUNTS.subarray(0, shelfOf(floors.length, 0)).fill(0);
    FLOORS.fill(-Infinity, floors.length, 2 * floors.length).set(floors);
    GUIDE.set(guide);
    GRID.set([cellsPerUnit, guide.length - 2]);
    inRuns(part, (start, end) => {
      HITS.set(rows.hit.subarray(start, end));
      findShelves(rows.score.subarray(start, end));
      shelfOfRow.set(SHELVES.subarray(0, end - start), start);
    });
    return counts.slice();
  },
};

/** Nearly every row is in the first or second range of its cell. Where more crowd into one, they are bisected. */
function findShelves(scores: Float64Array): void {
  const top = FLOORS[0];
  const cellsPerUnit = GRID[0];
  const lastCell = GRID[1];
  for (let i = 0, stop = scores.length | 0; i < stop; i++) {
    const score = scores[i];
    const cell = cellOf(score, top, cellsPerUnit, lastCell);
    let range = GUIDE[cell];
    range += +(FLOORS[range] > score);
    if (FLOORS[range] > score) range = bisect(score, range, GUIDE[cell + 1]);
    const shelf = shelfOf(range, HITS[i]);
    SHELVES[i] = shelf;
    COUNTS[shelf]++;
  }
}

function bisect(score: number, first: number, last: number): number {
  let range = first;
  for (let step = 1 << (31 - Math.clz32(last - first)); step > 0; step >>= 1) {
    range = (range + (step & (0 - +(FLOORS[range + step - 1] > score)))) | 0;
  }
  return range;
}

/** Whether a range has room for only one score, its floor. */
export const isTie = (floors: Float64Array, range: number): boolean =>
  range < floors.length - 1 && nextAbove(floors[range]) === (floors[range - 1] ?? Infinity);

/** Steps of the golden ratio cover the rows evenly without falling in with any period they may have. */
function sampleOf(scores: Float64Array, size: number): Float64Array {
  const sample = new Float64Array(size);
  for (let i = 0; i < size; i++) sample[i] = scores[Math.floor(((i * 0.6180339887498949) % 1) * scores.length)] + 0;
  return sample;
}

const double = new Float64Array(1);
const bits = new BigInt64Array(double.buffer);

function nextAbove(score: number): number {
  double[0] = score;
  bits[0] += score < 0 ? -1n : 1n;
  return double[0] + 0;
}
