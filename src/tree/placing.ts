export const LEFT = 0;
export const RIGHT = 1;

/** A predictor, row by row: numbers with NaN where missing, or levels with -1. */
export type Values = Float64Array | Int32Array;

/** How one predictor sends rows to a side. */
export interface Test {
  predictor: number;
  /** For numbers: values up to and including the threshold go to the side `low`. */
  threshold: number;
  low: number;
  /** For levels: twice each level that it can place, plus its side. */
  levels: number[] | null;
}

/** Sends a node's rows left or right. Growing and predicting both use it, so they treat missing values alike. */
export class Placer {
  /** For each row. */
  readonly side: Uint8Array;
  /** The first `waiting` of these are the rows that no test has placed yet. */
  readonly unplaced: Int32Array;
  waiting = 0;
  /** Shifted by one, for missing; -1 where the test in hand cannot place the level. */
  private readonly sideOfLevel: Int8Array;

  constructor(rows: number, mostLevels: number) {
    this.side = new Uint8Array(rows);
    this.unplaced = new Int32Array(rows);
    this.sideOfLevel = new Int8Array(mostLevels + 1).fill(-1);
  }

  /** Places some of `rows`. Those that the test cannot place join the waiting ones. */
  place({ threshold, low, levels }: Test, values: Values, rows: Int32Array, start: number, end: number): void {
    if (levels === null) {
      this.placeByNumber(values as Float64Array, threshold, low, rows, start, end);
      return;
    }
    for (const level of levels) this.sideOfLevel[(level >> 1) + 1] = level & 1;
    this.placeByLevel(values as Int32Array, rows, start, end);
    for (const level of levels) this.sideOfLevel[(level >> 1) + 1] = -1;
  }

  /** Each waiting row follows the first surrogate that can place it, else goes to the side `otherwise`. */
  placeWaiting(surrogates: readonly Test[], columns: readonly Values[], otherwise: number): void {
    for (let next = 0; next < surrogates.length && this.waiting > 0; next++) {
      const count = this.waiting;
      this.waiting = 0;
      this.place(surrogates[next], columns[surrogates[next].predictor], this.unplaced, 0, count);
    }
    while (this.waiting > 0) this.side[this.unplaced[--this.waiting]] = otherwise;
  }

  countLeft(rows: Int32Array, start: number, end: number): number {
    const { side } = this;
    let right = 0;
    for (let at = start; at < end; at++) right += side[rows[at]];
    return end - start - right;
  }

  private placeByNumber(
    values: Float64Array,
    threshold: number,
    low: number,
    rows: Int32Array,
    start: number,
    end: number,
  ): void {
    const { side, unplaced } = this;
    let waiting = this.waiting;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      const value = values[row];
      side[row] = low ^ +(value > threshold);
      if (Number.isNaN(value)) unplaced[waiting++] = row;
    }
    this.waiting = waiting;
  }

  private placeByLevel(levels: Int32Array, rows: Int32Array, start: number, end: number): void {
    const { side, unplaced, sideOfLevel } = this;
    let waiting = this.waiting;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      const own = sideOfLevel[levels[row] + 1];
      side[row] = own & 1;
      if (own < 0) unplaced[waiting++] = row;
    }
    this.waiting = waiting;
  }
}
