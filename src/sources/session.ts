import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Pool } from "../threads/pool.js";
import { runWork, type Supervision } from "../threads/run.js";
import type { Work } from "../work/work.js";
import { Engine } from "./engine.js";

export interface RunOptions extends Supervision {
  /** Every core by default. The result is the same on any number. */
  threads?: number;
}

/** What one job uses, and gives back when it ends. */
export interface Session extends Supervision {
  engine: Engine;
  pool: Pool;
  run<Result>(work: Work<Result>): Promise<Result>;
  /** A new path in a private folder that is removed when the job ends. */
  scratchPath(extension: string): string;
}

export async function withSession<Result>(
  options: RunOptions,
  job: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { threads = availableParallelism(), signal, onProgress } = options;
  const engine = await Engine.open(threads, signal);
  const pool = new Pool(threads);
  let folder: string | undefined;
  let files = 0;
  const scratchPath = (extension: string) => {
    folder ??= mkdtempSync(join(tmpdir(), "cutline-"));
    return join(folder, `${++files}${extension}`);
  };
  try {
    return await job({ engine, pool, signal, onProgress, scratchPath, run: (work) => runWork(work, pool, options) });
  } finally {
    await pool.close();
    engine.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
