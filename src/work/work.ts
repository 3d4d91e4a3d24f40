/**
 * Long computations are generators that yield what they wait for. One piece of code then serves the
 * synchronous library, which runs every step in place, and the Node one, which uses threads and files.
 */
export type Work<Result> = Generator<Step, Result, unknown>;

export type Step = Batch | Progress | Promise<unknown>;

/** A function that any thread can run. Its input and output must survive structured cloning. */
export interface Task<Input, Output> {
  name: string;
  run(input: Input): Output;
  /** Takes seconds rather than milliseconds, so it is kept off the thread that handles cancelling. */
  long?: boolean;
}

export interface Batch {
  task: Task<unknown, unknown>;
  inputs: unknown[];
  /** When given, finished inputs are reported as progress under this name. */
  stage?: string;
}

export interface Progress {
  stage: string;
  /** From 0 to 1 within the stage, or null when unknown. */
  fraction: number | null;
}

/** Runs a task on each input, on as many threads as there are, and gives the outputs in order. */
export function* spread<Input, Output>(task: Task<Input, Output>, inputs: Input[], stage?: string): Work<Output[]> {
  return (yield { task, inputs, stage }) as Output[];
}

export function* awaiting<Value>(promise: Promise<Value>): Work<Value> {
  return (yield promise) as Value;
}

/** A value that is already there, for an interface that allows waiting. */
export function* ready<Value>(value: Value): Work<Value> {
  yield* [];
  return value;
}

export function runInPlace<Result>(work: Work<Result>): Result {
  let next = work.next();
  while (!next.done) {
    const step = next.value;
    if (step instanceof Promise) throw new TypeError("This work waits for input, so it cannot run in place.");
    next = work.next("task" in step ? step.inputs.map((input) => step.task.run(input)) : undefined);
  }
  return next.value;
}
