import type { Progress } from "../work/work.js";

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 80;
const BAR_WIDTH = 30;

/** Shows a bar on a terminal's standard error while a job runs, once it has taken long enough to need one. */
export async function withProgress<Result>(
  job: (onProgress: ((progress: Progress) => void) | undefined) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return job(undefined);
  let nextDraw = performance.now() + QUIET_MILLISECONDS;
  let drawn = false;
  const draw = ({ stage, fraction }: Progress) => {
    if (performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_MILLISECONDS;
    drawn = true;
    const bar =
      fraction === null
        ? "…"
        : ` ${"█".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${Math.floor(100 * fraction)}%`;
    process.stderr.write(`\r${stage}${bar}\x1b[K`);
  };
  try {
    return await job(draw);
  } finally {
    if (drawn) process.stderr.write("\r\x1b[K");
  }
}
