import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Pool } from "../threads/pool.js";
import { runWork, type Supervision } from "../threads/run.js";
import type { Work } from "../work/work.js";
import { Engine } from "./engine.js";
import { bytesOf, defaultMemoryLimit } from "./memory-limit.js";
import { privateFolder } from "./scratch.js";

export interface RunOptions extends Supervision {
  /** Every core by default. The result is the same on any number, but for rounding in work on disk. */
  threads?: number;
  /** In bytes, or as in `"2GB"`. Half the memory available by default. */
  memoryLimit?: number | string;
}

/** What one job uses, and gives back when it ends. */
export interface Session extends Supervision {
  engine: Engine;
  pool: Pool;
  /** In bytes. */
  memoryLimit: number;
  /** From now on the engine keeps within the memory limit, and spills to the private folder. */
  limitMemory(): Promise<void>;
  run<Result>(work: Work<Result>): Promise<Result>;
  /** A new path in a private folder that is removed when the job ends. */
  scratchPath(extension: string): string;
}

export async function withSession<Result>(
  options: RunOptions,
  job: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { threads = availableParallelism(), signal, onProgress } = options;
  const engine = new Engine(threads, signal);
  const pool = new Pool(threads);
  let folder: string | undefined;
  let files = 0;
  const scratchPath = (extension: string) => {
    folder ??= privateFolder();
    return join(folder, `${++files}${extension}`);
  };
  const memoryLimit = bytesOf(options.memoryLimit ?? defaultMemoryLimit());
  let limited: Promise<void> | undefined;
  const limitMemory = () => (limited ??= engine.limitMemory(memoryLimit, scratchPath(".spill")));
  const run: Session["run"] = (work) => runWork(work, pool, options);
  try {
    return await job({ engine, pool, memoryLimit, limitMemory, signal, onProgress, scratchPath, run });
  } finally {
    await Promise.all([pool.close(), engine.close()]);
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
