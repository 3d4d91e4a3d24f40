import type { Progress, Work } from "../work/work.js";
import type { Pool } from "./pool.js";

export interface Supervision {
  /** Stops the work; the promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Drives work to its end. A step that fails is thrown into the work, so that its own clean-up runs. */
export async function runWork<Result>(
  work: Work<Result>,
  pool: Pool,
  { signal, onProgress }: Supervision,
): Promise<Result> {
  let next = work.next();
  while (!next.done) {
    const step = next.value;
    let value: unknown;
    try {
      if (step instanceof Promise) value = await step;
      else if ("task" in step) {
        const { stage } = step;
        value = await pool.run(step, signal, (fraction) => stage && onProgress?.({ stage, fraction }));
      } else onProgress?.(step);
      signal?.throwIfAborted();
    } catch (error) {
      next = work.throw(error);
      continue;
    }
    next = work.next(value);
  }
  return next.value;
}
