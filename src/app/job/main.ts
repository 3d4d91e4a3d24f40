// The process that does one job for the app, and ends.
import type { Progress } from "../../work/work.js";
import { problemOf } from "../problem.js";
import type { Answers, JobEvent } from "../protocol.js";
import type { Handler, Job } from "./job.js";

const HANDLERS: { [Kind in keyof Answers]: () => Promise<Handler<Answers[Kind]>> } = {
  preview: async () => (await import("./inspect.js")).preview,
  outcome: async () => (await import("./inspect.js")).outcome,
  evaluate: async () => (await import("./analyse.js")).evaluate,
  tree: async () => (await import("./analyse.js")).tree,
  render: async () => (await import("./analyse.js")).render,
  select: async () => (await import("./rows.js")).select,
  predict: async () => (await import("./rows.js")).predict,
};

let told = "";

/** Once for each whole percent. */
function onProgress(progress: Progress): void {
  const state = `${progress.stage} ${Math.floor(100 * (progress.fraction ?? 0))}`;
  if (state !== told) process.send?.({ progress });
  told = state;
}

async function lastEventOf(job: Job): Promise<JobEvent> {
  try {
    const handle = await HANDLERS[job.kind]();
    return { answer: await handle(job, onProgress), output: null };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

// An ordinary exit would wait for a running query.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.once("message", async (job: Job) => process.send?.(await lastEventOf(job), () => process.exit()));
