import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Batch } from "../work/work.js";

/** Every thread gets the whole batch and claims inputs from a shared counter, so none waits to be given work. */
export interface Assignment {
  task: string;
  inputs: unknown[];
  claimed: Int32Array;
}

export interface Completion {
  index: number;
  output: unknown;
}

/** Runs batches on this thread and, once started, on workers beside it. */
export class Pool {
  readonly threads: number;
  private readonly workers: Worker[] = [];
  private started = false;
  private failure: Error | null = null;
  private onCompletion: (completion: Completion) => void = () => {};
  private wake: () => void = () => {};

  constructor(threads: number) {
    this.threads = threads;
  }

  /** Workers take a while to load, so this is called as soon as the work is known to be large. */
  start(): void {
    this.started = true;
    this.grow(this.threads - 1);
  }

  async run(
    { task, inputs }: Batch,
    signal: AbortSignal | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<unknown[]> {
    const delegated = this.started && task.long;
    if (delegated) this.grow(this.threads);
    const outputs: unknown[] = new Array(inputs.length);
    let finished = 0;
    this.onCompletion = ({ index, output }) => {
      outputs[index] = output;
      onProgress(++finished / inputs.length);
      this.wake();
    };
    const claimed = new Int32Array(new SharedArrayBuffer(4));
    const helpers = delegated ? this.threads : Math.min(this.threads, inputs.length) - 1;
    for (const worker of this.workers.slice(0, Math.max(helpers, 0))) {
      worker.postMessage({ task: task.name, inputs, claimed } satisfies Assignment);
    }
    const wake = () => this.wake();
    signal?.addEventListener("abort", wake);
    try {
      while (finished < inputs.length) {
        signal?.throwIfAborted();
        if (this.failure) throw this.failure;
        const index = delegated ? inputs.length : Atomics.add(claimed, 0, 1);
        if (index < inputs.length) {
          this.onCompletion({ index, output: task.run(inputs[index]) });
          await setImmediate();
        } else {
          await new Promise<void>((resolve) => {
            this.wake = resolve;
          });
        }
      }
      return outputs;
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.splice(0).map((worker) => worker.terminate()));
  }

  private grow(count: number): void {
    while (this.workers.length < count) {
      // The parent's flags are not inherited, because some of them (--input-type) stop a worker from loading.
      const worker = new Worker(new URL("./worker.cjs", import.meta.url), { execArgv: [] });
      const fail = (cause: unknown) => {
        this.failure ??= new Error(`A worker thread stopped before its work was done: ${cause}`, { cause });
        this.wake();
      };
      worker.on("message", (completion: Completion) => this.onCompletion(completion));
      worker.on("error", fail).on("exit", (status) => fail(`exit status ${status}`));
      this.workers.push(worker);
    }
  }
}
