import { parentPort } from "node:worker_threads";
import type { Task } from "../work/work.js";
import type { Assignment, Completion } from "./pool.js";
import { TASKS } from "./tasks.js";

parentPort?.on("message", ({ task: name, inputs, claimed }: Assignment) => {
  const task = TASKS.find((known) => known.name === name) as Task<unknown, unknown>;
  for (let index = Atomics.add(claimed, 0, 1); index < inputs.length; index = Atomics.add(claimed, 0, 1)) {
    parentPort?.postMessage({ index, output: task.run(inputs[index]) } satisfies Completion);
  }
});
