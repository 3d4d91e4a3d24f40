/** Insertion is the fastest way to order a bucket up to this size. */
const SMALL_BUCKET = 24;

const HIGH_WORD = new Uint8Array(Uint16Array.of(1).buffer)[0];
const LOW_WORD = 1 - HIGH_WORD;

/**
 * Orders numbers, largest first, by dealing them into two buckets each and tidying up by insertion. Buckets divide
 * the numbers' bit patterns, which are spaced like logarithms, and a crowded bucket is dealt again between its own
 * extremes. Each deal gains at least five of the 64 bits, so no input makes it quadratic. Equal numbers keep
 * their order. There must be no NaN or -0.
 */
export class Orderer {
  /** The caller fills these. After `sort` they are in order. */
  readonly keys: Float64Array;
  /** After `sort`, where each key was before. */
  readonly order: Int32Array;
  private readonly spareKeys: Float64Array;
  private readonly spareWords: Int32Array;
  private readonly spareOrder: Int32Array;
  private readonly bucketOf: Int32Array;
  private readonly counts: Int32Array;

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
    this.order = new Int32Array(capacity);
    this.spareKeys = new Float64Array(capacity);
    this.spareWords = new Int32Array(this.spareKeys.buffer);
    this.spareOrder = new Int32Array(capacity);
    this.bucketOf = new Int32Array(capacity);
    this.counts = new Int32Array(2 * capacity + 1);
  }

  sort(length: number): void {
    const { keys, order } = this;
    for (let i = 0; i < length; i++) order[i] = i;
    const crowded = length > SMALL_BUCKET ? [0, length] : [];
    while (crowded.length > 0) {
      const end = crowded.pop() as number;
      this.deal(crowded.pop() as number, end, crowded);
    }
    insertionSort(keys, order, length);
  }

  private deal(start: number, end: number, crowded: number[]): void {
    const { keys, order, spareKeys, spareWords, spareOrder, bucketOf, counts } = this;
    let highest = start;
    let lowest = start;
    for (let i = start + 1; i < end; i++) {
      if (keys[i] > keys[highest]) highest = i;
      if (keys[i] < keys[lowest]) lowest = i;
    }
    if (keys[highest] === keys[lowest]) return;
    spareKeys.set(keys.subarray(start, end), start);
    spareOrder.set(order.subarray(start, end), start);

    const buckets = 2 * (end - start);
    const topHigh = highOf(spareWords, highest);
    const topLow = lowOf(spareWords, highest);
    const scale = (buckets - 1) / stepsBelow(topHigh, topLow, spareWords, lowest);
    counts.fill(0, 0, buckets);
    for (let i = start; i < end; i++) {
      const bucket = (stepsBelow(topHigh, topLow, spareWords, i) * scale) | 0;
      bucketOf[i] = bucket;
      counts[bucket]++;
    }
    for (let bucket = 0, next = start; bucket < buckets; bucket++) {
      const count = counts[bucket];
      if (count > SMALL_BUCKET) crowded.push(next, next + count);
      counts[bucket] = next;
      next += count;
    }
    for (let i = start; i < end; i++) {
      const to = counts[bucketOf[i]]++;
      keys[to] = spareKeys[i];
      order[to] = spareOrder[i];
    }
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

function insertionSort(keys: Float64Array, order: Int32Array, length: number): void {
  for (let i = 1; i < length; i++) {
    const key = keys[i];
    if (key <= keys[i - 1]) continue;
    const index = order[i];
    let to = i;
    do {
      keys[to] = keys[to - 1];
      order[to] = order[to - 1];
      to--;
    } while (to > 0 && key > keys[to - 1]);
    keys[to] = key;
    order[to] = index;
  }
}
