export interface Span {
  start: number;
  end: number;
}

/** Fewer rows than this are not worth a message to another thread. */
export const ROWS_PER_PART = 200_000;
const MOST_PARTS = 32;

/**
 * Divides rows among tasks. The division depends on the rows alone, so sums round the same way on any
 * number of threads.
 */
export function partsOf(rows: number): Span[] {
  const count = Math.max(1, Math.min(MOST_PARTS, Math.floor(rows / ROWS_PER_PART)));
  return Array.from({ length: count }, (_, part) => ({
    start: Math.floor((rows * part) / count),
    end: Math.floor((rows * (part + 1)) / count),
  }));
}

export const ROWS_PER_RUN = 2048;

/**
 * Calls a hot loop on short runs of rows. A function that is called often is compiled whole, and runs about twice
 * as fast as one that is compiled in the middle of one long loop.
 */
export function inRuns({ start, end }: Span, loop: (start: number, end: number) => void): void {
  for (let first = start; first < end; first += ROWS_PER_RUN) loop(first, Math.min(end, first + ROWS_PER_RUN));
}

interface ArrayType<Values> {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): Values;
}

/** An array in shared memory exactly when `like` is, so that tasks on other threads can fill it. */
export function allocateLike<Values>(like: ArrayBufferView, Type: ArrayType<Values>, length: number): Values {
  const Memory = like.buffer.constructor as ArrayBufferConstructor;
  return new Type(new Memory(length * Type.BYTES_PER_ELEMENT));
}
