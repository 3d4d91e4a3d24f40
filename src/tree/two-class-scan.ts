import { TOLERANCE } from "../measures/ratio.js";
import { type Criterion, NEGLIGIBLE } from "./criterion.js";
import type { SortedList } from "./entries.js";

const BLOCK = 8;

/**
 * The best cut of a sorted list by Gini, for two classes. With `ones` and `zeros` of the classes' weight on the left,
 * it improves by a constant times (ones × allZeros − zeros × allOnes)² / (leftMass × rightMass). That is convex, so no
 * cut within a block of rows beats both taking only the block's ones and taking only its zeros. Nearly every block is
 * ruled out that way, at the cost of adding up eight sign bits.
 */
export class TwoClassScan {
  /** Where the right side of the best cut begins, or -1. */
  cut = -1;
  private readonly list: SortedList;
  private readonly weight: Float64Array | null;
  private readonly criterion: Criterion;
  // Fractions from the start, so that V8 lays these fields out for doubles once.
  private readonly perZero: number = 0.5;
  private readonly perOne: number = 0.5;
  private allZeros = 0.5;
  private allOnes = 0.5;
  private zeros = 0.5;
  private ones = 0.5;
  /** The improvement to beat, without the constant. */
  private bar = 0.5;

  constructor(list: SortedList, weight: Float64Array | null, criterion: Criterion) {
    this.list = list;
    this.weight = weight;
    this.criterion = criterion;
    [this.perZero, this.perOne] = criterion.perWeight;
  }

  /** Tries the cuts before the entries from `first` to `last`, and gives the best improvement above `bar`. */
  scan(start: number, first: number, last: number, weights: Float64Array, bar: number): number {
    const constant = (2 * (this.perZero * this.perOne) ** 2) / this.criterion.mass;
    this.allZeros = weights[0];
    this.allOnes = weights[1];
    this.zeros = 0;
    this.ones = 0;
    this.bar = bar / constant;
    this.cut = -1;
    for (let at = start; at < last; at += BLOCK) {
      at = this.weight === null ? this.skipCounted(at, last) : this.skipWeighted(at, last, this.weight);
      this.tryEach(at, Math.min(at + BLOCK, last), first);
    }
    return (this.bar * constant) / (1 + TOLERANCE);
  }

  /** Passes over whole blocks that hold no better cut. */
  private skipCounted(start: number, last: number): number {
    const { entries } = this.list;
    const { allZeros, allOnes, perZero, perOne, bar } = this;
    const { mass } = this.criterion;
    let zeros = +this.zeros;
    let ones = +this.ones;
    let at = start;
    for (; at + BLOCK <= last; at += BLOCK) {
      const moreOnes = onesAmongFour(entries, at) + onesAmongFour(entries, (at + 4) | 0);
      const moreZeros = BLOCK - moreOnes;
      const deviation = ones * allZeros - zeros * allOnes;
      const left = ones * perOne + zeros * perZero;
      if (beats(deviation + moreOnes * allZeros, left + moreOnes * perOne, mass, bar)) break;
      if (beats(deviation - moreZeros * allOnes, left + moreZeros * perZero, mass, bar)) break;
      ones += moreOnes;
      zeros += moreZeros;
    }
    this.zeros = zeros;
    this.ones = ones;
    return at;
  }

  private skipWeighted(start: number, last: number, weight: Float64Array): number {
    const { entries, rowMask } = this.list;
    const { allZeros, allOnes, perZero, perOne, bar } = this;
    const { mass } = this.criterion;
    let zeros = +this.zeros;
    let ones = +this.ones;
    let moreZeros = 0;
    let moreOnes = 0;
    let block = start;
    for (let at = start; at < last; at++) {
      const entry = entries[at];
      const own = weight[entry & rowMask];
      const asOne = own * (entry >>> 31);
      moreOnes += asOne;
      moreZeros += own - asOne;
      if (at - block < BLOCK - 1) continue;
      const deviation = ones * allZeros - zeros * allOnes;
      const left = ones * perOne + zeros * perZero;
      if (beats(deviation + moreOnes * allZeros, left + moreOnes * perOne, mass, bar)) break;
      if (beats(deviation - moreZeros * allOnes, left + moreZeros * perZero, mass, bar)) break;
      ones += moreOnes;
      zeros += moreZeros;
      moreOnes = 0;
      moreZeros = 0;
      block = at + 1;
    }
    this.zeros = zeros;
    this.ones = ones;
    return block;
  }

  private tryEach(start: number, end: number, first: number): void {
    const { list, weight, allZeros, allOnes, perZero, perOne } = this;
    const { entries, rowMask } = list;
    const { mass } = this.criterion;
    let zeros = +this.zeros;
    let ones = +this.ones;
    let bar = +this.bar;
    for (let at = start; at < end; at++) {
      const entry = entries[at];
      const own = weight === null ? 1 : weight[entry & rowMask];
      const asOne = own * (entry >>> 31);
      ones += asOne;
      zeros += own - asOne;
      const deviation = ones * allZeros - zeros * allOnes;
      const left = ones * perOne + zeros * perZero;
      if (!beats(deviation, left, mass, bar) || at + 1 < first || !list.differ(at, at + 1)) continue;
      if (Math.min(left, mass - left) <= NEGLIGIBLE * mass) continue;
      bar = ((deviation * deviation) / (left * (mass - left))) * (1 + TOLERANCE);
      this.cut = at + 1;
    }
    this.zeros = zeros;
    this.ones = ones;
    this.bar = bar;
  }
}

const beats = (deviation: number, left: number, mass: number, bar: number) =>
  deviation * deviation > bar * left * (mass - left);

/** `| 0` spares each index a test for overflow. */
const onesAmongFour = (entries: Int32Array, at: number) =>
  ((entries[at] >>> 31) +
    (entries[(at + 1) | 0] >>> 31) +
    (entries[(at + 2) | 0] >>> 31) +
    (entries[(at + 3) | 0] >>> 31)) |
  0;
