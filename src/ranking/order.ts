/** Insertion is the fastest way to order a bucket up to this size. */
const SMALL_BUCKET = 24;

const HIGH_WORD = new Uint8Array(Uint16Array.of(1).buffer)[0];
const LOW_WORD = 1 - HIGH_WORD;

/**
 * Orders numbers, largest first, by dealing them into twice as many buckets and tidying up by insertion. Buckets divide
 * the numbers' bit patterns, which are spaced like logarithms, and a crowded bucket is dealt again between its own
 * extremes. Each deal gains over four of the 64 bits, so no input makes it quadratic. Equal numbers keep their
 * order. There must be no NaN or -0.
 */
export interface Orderer {
  /** Orders every `stride`-th value. */
  sort(values: Float64Array, stride?: number): void;
  /** After `sort`, these start with the numbers in order, and with where each was before. */
  keys: Float64Array;
  order: Int32Array;
}

const USUAL_CAPACITY = 2 ** 18;
let usual: Orderer | undefined;

/** V8 drops the checks on a closure's arrays as long as there is only one such closure, so one is kept for reuse. */
export function ordererFor(capacity: number): Orderer {
  if (capacity > USUAL_CAPACITY) return createOrderer(capacity);
  usual ??= createOrderer(USUAL_CAPACITY);
  return usual;
}

function createOrderer(capacity: number): Orderer {
  const keys = new Float64Array(capacity);
  const order = new Int32Array(capacity);
  const held = new Float64Array(capacity);
  const heldWords = new Int32Array(held.buffer);
  const bucketOf = new Int32Array(capacity);
  const counts = new Int32Array(2 * capacity);
  const crowded: number[] = [];
  let highestAt = 0;
  let lowestAt = 0;

  const pickUp = (from: Float64Array, start: number, stride: number, count: number) => {
    let highest = -Infinity;
    let lowest = Infinity;
    highestAt = 0;
    lowestAt = 0;
    for (let i = 0, at = start | 0; i < count; i++, at = (at + stride) | 0) {
      const value = from[at];
      held[i] = value;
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
    for (let i = 0; i < count; i++) {
      const bucket = (stepsBelow(topHigh, topLow, i) * scale) | 0;
      bucketOf[i] = bucket;
      counts[bucket]++;
    }
  };

  /** Among numbers of about one size, equal steps of value do as well as those of bits, in half the time. */
  const countByValue = (count: number) => {
    const highest = held[highestAt];
    const scale = (2 * count - 1) / (highest - held[lowestAt]);
    for (let i = 0; i < count; i++) {
      const bucket = ((highest - held[i]) * scale) | 0;
      bucketOf[i] = bucket;
      counts[bucket]++;
    }
  };

  const placeBuckets = (start: number, buckets: number) => {
    for (let bucket = 0, next = start | 0; bucket < buckets; bucket++) {
      const count = counts[bucket];
      if (count > SMALL_BUCKET) crowded.push(next, count);
      counts[bucket] = next;
      next = (next + count) | 0;
    }
  };

  const fillBuckets = (count: number) => {
    for (let i = 0; i < count; i++) {
      const to = counts[bucketOf[i]]++;
      keys[to] = held[i];
      order[to] = i;
    }
  };

  /** Deals the numbers that are held into the places from `start`, and notes the buckets that are crowded. */
  const deal = (start: number, count: number) => {
    const span = held[highestAt] - held[lowestAt];
    counts.fill(0, 0, 2 * count);
    if (span > 1e-290 && span < Math.min(Math.abs(held[highestAt]), Math.abs(held[lowestAt]))) countByValue(count);
    else countByBits(count);
    placeBuckets(start, 2 * count);
    fillBuckets(count);
  };

  const renumber = (start: number, before: Int32Array) => {
    for (let i = start; i < start + before.length; i++) order[i] = before[order[i]];
  };

  const insertionSort = (length: number) => {
    for (let i = 1; i < length; i++) {
      const key = keys[i];
      if (key <= keys[i - 1]) continue;
      const index = order[i];
      let to = i;
      do {
        keys[to] = keys[to - 1];
        order[to] = order[to - 1];
      } while (--to > 0 && key > keys[to - 1]);
      keys[to] = key;
      order[to] = index;
    }
  };

  const sort = (values: Float64Array, stride = 1) => {
    const length = (values.length / stride) | 0;
    pickUp(values, 0, stride, length);
    deal(0, length);
    while (crowded.length > 0) {
      const count = crowded.pop() as number;
      const start = crowded.pop() as number;
      pickUp(keys, start, 1, count);
      if (held[highestAt] === held[lowestAt]) continue;
      const before = order.slice(start, start + count);
      deal(start, count);
      renumber(start, before);
    }
    insertionSort(length);
  };

  return { sort, keys, order };
}
