/** Descending score ranges of about equal numbers of rows, and a guide that finds a score's range at once. */
export interface Ranges {
  /** Range `r` holds the scores from `floors[r]` up to the floor before it. The last floor is minus infinity. */
  floors: Float64Array;
  /** For each of the equally wide cells between the first and last floors, the first range it could be in. */
  guide: Uint16Array;
  halfTop: number;
  cellsPerHalfUnit: number;
}

/** More ranges than this are more places to write at once than a processor's address cache holds. */
const MOST_RANGES = 1024;
const ROWS_PER_RANGE = 1024;
const SAMPLES_PER_RANGE = 8;
const CELLS_PER_RANGE = 32;

/** Floors come from a sample, not from the scores' extremes, so every shape of scores is divided evenly. */
export function chooseRanges(scores: Float64Array): Ranges {
  const count = Math.min(MOST_RANGES, Math.ceil(scores.length / ROWS_PER_RANGE));
  const sample = sampleOf(scores, count * SAMPLES_PER_RANGE).sort();
  const floors: number[] = [];
  for (let i = sample.length - SAMPLES_PER_RANGE; i > 0; i -= SAMPLES_PER_RANGE) {
    const floor = sample[i];
    if (floor === floors.at(-1)) continue;
    // A common score gets a range to itself, whose rows then need no ordering.
    const common = floor === sample[i - 1] || floor === sample[i + 1];
    if (common && justAbove(floor) < (floors.at(-1) ?? Infinity)) floors.push(justAbove(floor));
    floors.push(floor);
  }
  return rangesAbove(floors);
}

export function rangesAbove(floors: number[]): Ranges {
  const cells = floors.length * CELLS_PER_RANGE + 1;
  const halfTop = (floors[0] ?? 0) / 2;
  const cellsPerHalfUnit = Math.min(cells / (halfTop - (floors.at(-1) ?? 0) / 2), Number.MAX_VALUE);
  const guide = new Uint16Array(cells + 1);
  for (const floor of floors) guide[cellOf(floor, halfTop, cellsPerHalfUnit, cells - 1) + 1]++;
  for (let cell = 1; cell <= cells; cell++) guide[cell] += guide[cell - 1];
  return { floors: Float64Array.from([...floors, -Infinity]), guide, halfTop, cellsPerHalfUnit };
}

/** Halves cannot overflow when subtracted. Rounding never reverses an order, so neither does this. */
function cellOf(score: number, halfTop: number, cellsPerHalfUnit: number, lastCell: number): number {
  const cell = (halfTop - score * 0.5) * cellsPerHalfUnit;
  return cell >= lastCell ? lastCell : cell > 0 ? cell | 0 : 0;
}

/** Most cells lie inside one range. The others, however many ranges crowd into them, are bisected without branches. */
export function findRanges(ranges: Ranges, scores: Float64Array, start: number, end: number, into: Uint16Array): void {
  const { floors, guide, halfTop, cellsPerHalfUnit } = ranges;
  const lastCell = guide.length - 2;
  for (let row = start; row < end; row++) {
    const score = scores[row];
    const cell = cellOf(score, halfTop, cellsPerHalfUnit, lastCell);
    let range = guide[cell];
    for (let candidates = guide[cell + 1] - range + 1; candidates > 1; ) {
      const half = candidates >> 1;
      range += half & -+(floors[range + half - 1] > score);
      candidates -= half;
    }
    into[row] = range;
  }
}

/** Steps of the golden ratio cover the rows evenly without falling in with any period they may have. */
function sampleOf(scores: Float64Array, size: number): Float64Array {
  const sample = new Float64Array(size);
  for (let i = 0; i < size; i++) sample[i] = scores[Math.floor(((i * 0.6180339887498949) % 1) * scores.length)] + 0;
  return sample;
}

const justAbove = (score: number) => score + Math.max(Math.abs(score) * Number.EPSILON, Number.MIN_VALUE);
