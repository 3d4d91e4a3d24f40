import { rowMaskFor } from "./entries.js";

/** Copies entries to the places from `left` and from `right`, by the side of each one's row, and keeps their order. */
export type Partition = (start: number, end: number, left: number, right: number) => void;

const partitions = new WeakMap<ArrayBufferLike, { side: Uint8Array; partition: Partition }>();

/**
 * Growing spends more time here than anywhere, and V8 drops the checks on arrays that one closure holds, so the same
 * closure is given for as long as the arrays are the same.
 */
export function partitionOf(entries: Int32Array, side: Uint8Array): Partition {
  const known = partitions.get(entries.buffer);
  if (known?.side === side) return known.partition;
  const partition = partitionIn(entries, side, rowMaskFor(side.length) | 0);
  partitions.set(entries.buffer, { side, partition });
  return partition;
}

/** Sides are as good as random, so the place is computed rather than branched to. */
const placeOf = (left: number, right: number, side: number) => (left + Math.imul((right - left) | 0, side)) | 0;

function partitionIn(allEntries: Int32Array, allSides: Uint8Array, rowMask: number): Partition {
  return (start, end, left, right) => {
    const entries = allEntries;
    const sides = allSides;
    const mask = rowMask | 0;
    let nextLeft = left | 0;
    let nextRight = right | 0;
    let at = start | 0;
    if (((end - at) & 1) === 1) {
      const side = sides[entries[at] & mask];
      entries[placeOf(nextLeft, nextRight, side)] = entries[at++];
      nextLeft += side ^ 1;
      nextRight += side;
    }
    for (const stop = end | 0; at < stop; at = (at + 2) | 0) {
      const first = entries[at];
      const second = entries[(at + 1) | 0];
      const firstSide = sides[first & mask];
      const secondSide = sides[second & mask];
      entries[placeOf(nextLeft, nextRight, firstSide)] = first;
      nextLeft = (nextLeft + (firstSide ^ 1)) | 0;
      nextRight = (nextRight + firstSide) | 0;
      entries[placeOf(nextLeft, nextRight, secondSide)] = second;
      nextLeft = (nextLeft + (secondSide ^ 1)) | 0;
      nextRight = (nextRight + secondSide) | 0;
    }
  };
}
