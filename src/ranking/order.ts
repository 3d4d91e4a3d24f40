import { sized } from "../work/reuse.js";

/** Insertion is the fastest way to order a bucket up to this size, which is one less than a power of two. */
const SMALL_BUCKET = 31;

const HIGH_WORD = new Uint8Array(Uint16Array.of(1).buffer)[0];
const LOW_WORD = 1 - HIGH_WORD;

/**
 * Orders numbers, largest first, by dealing them into twice as many buckets and tidying up by insertion. Buckets divide
 * the numbers' bit patterns, which are spaced like logarithms, and a crowded bucket is dealt again between its own
 * extremes. Each deal gains over four of the 64 bits, so no input makes it quadratic. Equal numbers keep their
 * order. There must be no NaN or -0.
 */
export interface Orderer {
  /** To be filled before `sort`, which overwrites it. */
  values: Float64Array;
  sort(count: number): void;
  /** After `sort`, these start with the numbers in order, and with where each was before. */
  keys: Float64Array;
  order: Int32Array;
}

export const ordererFor = sized(2 ** 18, (capacity): Orderer => {
  const keys = new Float64Array(capacity);
  const order = new Int32Array(capacity);
  const held = new Float64Array(capacity);
  const heldWords = new Int32Array(held.buffer);
  const bucketOf = new Int32Array(capacity);
  const counts = new Int32Array(2 * capacity);
  const crowded: number[] = [];
  let highestAt = 0;
  let lowestAt = 0;

  const findExtremes = (count: number) => {
    let highest = -Infinity;
    let lowest = Infinity;
    highestAt = 0;
    lowestAt = 0;
    for (let i = 0, stop = count | 0; i < stop; i++) {
      const value = held[i];
      if (value > highest) {
        highest = value;
        highestAt = i;
      }
      if (value < lowest) {
        lowest = value;
        lowestAt = i;
      }
    }
  };

  // A double's two words, with a negative number's bits flipped so that they rise as the number does.
  const highOf = (i: number) => heldWords[(i << 1) | HIGH_WORD] ^ ((heldWords[(i << 1) | HIGH_WORD] >> 31) >>> 1);
  const lowOf = (i: number) => heldWords[(i << 1) | LOW_WORD] ^ (heldWords[(i << 1) | HIGH_WORD] >> 31) ^ (1 << 31);
  const stepsBelow = (topHigh: number, topLow: number, i: number) =>
    (topHigh - highOf(i)) * 2 ** 32 + (topLow - lowOf(i));

  const countByBits = (count: number) => {
    const topHigh = highOf(highestAt);
    const topLow = lowOf(highestAt);
    const scale = (2 * count - 1) / Math.max(1, stepsBelow(topHigh, topLow, lowestAt));
    for (let i = 0, stop = count | 0; i < stop; i++) {
      const bucket = (stepsBelow(topHigh, topLow, i) * scale) | 0;
      bucketOf[i] = bucket;
      counts[bucket]++;
    }
  };

  /** Among numbers of about one size, equal steps of value do as well as those of bits, in half the time. */
  const countByValue = (count: number) => {
    const highest = held[highestAt];
    const scale = (2 * count - 1) / (highest - held[lowestAt]);
    for (let i = 0, stop = count | 0; i < stop; i++) {
      const bucket = ((highest - held[i]) * scale) | 0;
      bucketOf[i] = bucket;
      counts[bucket]++;
    }
  };

  /** Gives the bits that any count has. */
  const placeBuckets = (start: number, buckets: number) => {
    let bits = 0;
    for (let bucket = 0, next = start | 0, stop = buckets | 0; bucket < stop; bucket = (bucket + 2) | 0) {
      const first = counts[bucket];
      const second = counts[bucket | 1];
      bits |= first | second;
      counts[bucket] = next;
      counts[bucket | 1] = next + first;
      next = (next + first + second) | 0;
    }
    return bits;
  };

  /** Once the buckets are filled, their counts say where they end. */
  const noteCrowded = (start: number, buckets: number) => {
    for (let bucket = 0, first = start | 0; bucket < buckets; first = counts[bucket++]) {
      if (counts[bucket] - first > SMALL_BUCKET) crowded.push(first, counts[bucket] - first);
    }
  };

  const fillBuckets = (count: number) => {
    // Once this is inlined, V8 knows a constant within the loop only by a local name.
    const from = held;
    const buckets = bucketOf;
    const next = counts;
    const ownKeys = keys;
    const ownOrder = order;
    for (let i = 0, stop = count | 0; i < stop; i++) {
      const to = next[buckets[i]]++;
      ownKeys[to] = from[i];
      ownOrder[to] = i;
    }
  };

  /** Deals the numbers that are held into the places from `start`, and notes the buckets that are crowded. */
  const deal = (start: number, count: number) => {
    const span = held[highestAt] - held[lowestAt];
    counts.fill(0, 0, 2 * count);
    if (span > 1e-290 && span < Math.min(Math.abs(held[highestAt]), Math.abs(held[lowestAt]))) countByValue(count);
    else countByBits(count);
    const bits = placeBuckets(start, 2 * count);
    fillBuckets(count);
    if (bits > SMALL_BUCKET) noteCrowded(start, 2 * count);
  };

  const renumber = (start: number, before: Int32Array) => {
    for (let i = start; i < start + before.length; i++) order[i] = before[order[i]];
  };

  const insert = (i: number) => {
    const key = keys[i];
    const index = order[i];
    let to = i | 0;
    do {
      keys[to] = keys[to - 1];
      order[to] = order[to - 1];
    } while (--to > 0 && key > keys[to - 1]);
    keys[to] = key;
    order[to] = index;
  };

  const insertionSort = (length: number) => {
    for (let i = 1, stop = length | 0; i < stop; i++) if (keys[i] > keys[i - 1]) insert(i);
  };

  const sort = (length: number) => {
    findExtremes(length);
    deal(0, length);
    while (crowded.length > 0) {
      const count = crowded.pop() as number;
      const start = crowded.pop() as number;
      held.set(keys.subarray(start, start + count));
      findExtremes(count);
      if (held[highestAt] === held[lowestAt]) continue;
      const before = order.slice(start, start + count);
      deal(start, count);
      renumber(start, before);
    }
    insertionSort(length);
  };

  return { values: held, sort, keys, order };
});
