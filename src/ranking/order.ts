/** Insertion is the fastest way to order a bucket up to this size. */
const SMALL_BUCKET = 24;

const HIGH_WORD = new Uint8Array(Uint16Array.of(1).buffer)[0];
const LOW_WORD = 1 - HIGH_WORD;

/**
 * Orders numbers, largest first, by dealing them into as many buckets and tidying up by insertion. Buckets divide
 * the numbers' bit patterns, which are spaced like logarithms, and a crowded bucket is dealt again between its own
 * extremes. Each deal gains over four of the 64 bits, so no input makes it quadratic. Equal numbers keep their
 * order. There must be no NaN or -0.
 */
export class Orderer {
  /** After `sort`: the numbers in order, and where each was before. */
  readonly keys: Float64Array;
  readonly order: Int32Array;
  private readonly dealt: Float64Array;
  private readonly dealtWords: Int32Array;
  private readonly bucketOf: Int32Array;
  private readonly counts: Int32Array;
  private readonly extremes = new Int32Array(2);

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
    this.order = new Int32Array(capacity);
    this.dealt = new Float64Array(capacity);
    this.dealtWords = new Int32Array(this.dealt.buffer);
    this.bucketOf = new Int32Array(capacity);
    this.counts = new Int32Array(capacity + 1);
  }

  /** Orders every `stride`-th value. */
  sort(values: Float64Array, stride = 1): void {
    const { keys, order, dealt, extremes } = this;
    const length = (values.length / stride) | 0;
    const crowded: number[] = [];
    pickUp(values, 0, stride, length, dealt, extremes);
    this.deal(0, length, crowded);
    while (crowded.length > 0) {
      const count = crowded.pop() as number;
      const start = crowded.pop() as number;
      pickUp(keys, start, 1, count, dealt, extremes);
      if (extremes[0] === extremes[1]) continue;
      const before = order.slice(start, start + count);
      this.deal(start, count, crowded);
      for (let i = start; i < start + count; i++) order[i] = before[order[i]];
    }
    if (length > 1) insertionSort(keys, order, length);
  }

  /** Deals the numbers that were picked up into the places from `start`, and notes the buckets that are crowded. */
  private deal(start: number, count: number, crowded: number[]): void {
    const { dealtWords, bucketOf, counts, extremes } = this;
    const topHigh = highOf(dealtWords, extremes[0]);
    const topLow = lowOf(dealtWords, extremes[0]);
    const scale = (count - 1) / Math.max(1, stepsBelow(topHigh, topLow, dealtWords, extremes[1]));
    counts.fill(0, 0, count);
    countBuckets(dealtWords, count, topHigh, topLow, scale, bucketOf, counts);
    placeBuckets(counts, count, start, crowded);
    fillBuckets(this.dealt, bucketOf, count, counts, this.keys, this.order);
  }
}

/** Copies values, and notes where the highest and the lowest landed. */
function pickUp(
  from: Float64Array,
  start: number,
  stride: number,
  count: number,
  into: Float64Array,
  extremes: Int32Array,
): void {
  let highest = -Infinity;
  let lowest = Infinity;
  for (let i = 0, at = start; i < count; i++, at += stride) {
    const value = from[at];
    into[i] = value;
    if (value > highest) {
      highest = value;
      extremes[0] = i;
    }
    if (value < lowest) {
      lowest = value;
      extremes[1] = i;
    }
  }
}

function countBuckets(
  words: Int32Array,
  count: number,
  topHigh: number,
  topLow: number,
  scale: number,
  bucketOf: Int32Array,
  counts: Int32Array,
): void {
  for (let i = 0; i < count; i++) {
    const bucket = (stepsBelow(topHigh, topLow, words, i) * scale) | 0;
    bucketOf[i] = bucket;
    counts[bucket]++;
  }
}

function placeBuckets(counts: Int32Array, buckets: number, start: number, crowded: number[]): void {
  for (let bucket = 0, next = start; bucket < buckets; bucket++) {
    const count = counts[bucket];
    if (count > SMALL_BUCKET) crowded.push(next, count);
    counts[bucket] = next;
    next += count;
  }
}

function fillBuckets(
  dealt: Float64Array,
  bucketOf: Int32Array,
  count: number,
  next: Int32Array,
  keys: Float64Array,
  order: Int32Array,
): void {
  for (let i = 0; i < count; i++) {
    const to = next[bucketOf[i]]++;
    keys[to] = dealt[i];
    order[to] = i;
  }
}

/** A double's two words, with a negative number's bits flipped so that they rise as the number does. */
function highOf(words: Int32Array, i: number): number {
  const high = words[2 * i + HIGH_WORD];
  return high ^ ((high >> 31) >>> 1);
}

function lowOf(words: Int32Array, i: number): number {
  return (words[2 * i + LOW_WORD] ^ (words[2 * i + HIGH_WORD] >> 31)) >>> 0;
}

/** How many doubles lie between the top key and this one. */
function stepsBelow(topHigh: number, topLow: number, words: Int32Array, i: number): number {
  return (topHigh - highOf(words, i)) * 4294967296 + (topLow - lowOf(words, i));
}

/** One loop, for speed: each turn either moves the held key up a place, or puts it down and takes the next. */
function insertionSort(keys: Float64Array, order: Int32Array, length: number): void {
  let key = keys[0];
  let index = order[0];
  for (let next = 1, to = 0; ; ) {
    if (to > 0 && key > keys[to - 1]) {
      keys[to] = keys[to - 1];
      order[to] = order[to - 1];
      to--;
      continue;
    }
    keys[to] = key;
    order[to] = index;
    if (next === length) return;
    key = keys[next];
    index = order[next];
    to = next++;
  }
}
