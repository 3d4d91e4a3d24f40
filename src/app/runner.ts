import { fork } from "node:child_process";
import { readdir } from "node:fs/promises";
import type { Progress } from "../work/work.js";
import type { Job } from "./job/job.js";
import type { JobEvent, JobRequest } from "./protocol.js";
import type { Folder, Store } from "./store.js";

const ENDED_EARLY =
  "The work ended before it was done, most likely for lack of memory. Close other programs, or set --memory-limit.";

/** Runs each job in a process of its own, which may fail or be killed without harm to the server. */
export class Runner {
  private readonly store: Store;
  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();

  constructor(store: Store) {
    this.store = store;
  }

  run(request: JobRequest, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<JobEvent> {
    const ending = this.runInFolders(request, AbortSignal.any([signal, this.closing.signal]), onProgress);
    this.running.add(ending);
    return ending.finally(() => this.running.delete(ending));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.running);
  }

  private async runInFolders(
    { kind, data, run, options = {}, format = ".csv" }: JobRequest,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<JobEvent> {
    const { store } = this;
    const rows = store.get(data);
    const earlier = run === undefined ? "" : store.get(run).path;
    const [output, scratch] = [store.create(data), store.create()];
    try {
      const job = { kind, files: rows.names, options, format, run: earlier, out: output.path };
      const last = await runProcess(job, { rows, scratch }, signal, onProgress);
      if (!("answer" in last) || signal.aborted) return last;
      output.names = await readdir(output.path);
      return { ...last, output: output.names.length > 0 ? { id: output.id, names: output.names } : null };
    } finally {
      await store.remove(scratch.id);
      if (output.names.length === 0) await store.remove(output.id);
    }
  }
}

/** It works beside its files, so that messages and the command name them as the user does. */
function runProcess(
  job: Job,
  { rows, scratch }: { rows: Folder; scratch: Folder },
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<JobEvent> {
  const child = fork(new URL("./app-job.cjs", import.meta.url), {
    cwd: rows.path,
    env: { ...process.env, TMPDIR: scratch.path, TEMP: scratch.path, TMP: scratch.path },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal,
    killSignal: "SIGKILL",
  });
  let last: JobEvent = { problem: { message: ENDED_EARLY, question: null } };
  child.on("message", (event: JobEvent) => {
    if ("progress" in event) onProgress(event.progress);
    else last = event;
  });
  // Whatever goes wrong with the process, it closes without an answer.
  child.on("error", () => {});
  child.send?.(job);
  return new Promise((resolve) => child.on("close", () => resolve(last)));
}
