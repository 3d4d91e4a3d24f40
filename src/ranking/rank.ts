import { type Amounts, addAmounts, NOTHING } from "../measures/blocks.js";
import { joinSweeps, type SweepPlan, type Swept } from "../measures/sweep.js";
import { allocateLike, partsOf, ROWS_PER_PART, type Span } from "../work/parts.js";
import { reusable } from "../work/reuse.js";
import { runInPlace, spread, type Task, type Work } from "../work/work.js";
import { chooseRanges, countTask, isTie } from "./ranges.js";
import type { ScoredRows } from "./rows.js";
import { collectTask, NOT_SCATTERED, scatterTask } from "./scatter.js";
import { type Layout, type Room, roomFor, rowsIn, shelfOf, type Workspace, workspaceIn } from "./shelves.js";
import { stretchTask } from "./stretch.js";
import { addTallies, amountsIn } from "./tally.js";

export interface RankJob {
  rows: ScoredRows;
  plan: SweepPlan;
  /** When given, receives each row's placement, for paired tests. */
  placements: Float64Array | null;
}

const ownWorkspace = reusable((...room: Room) => workspaceIn(new Uint8Array(0), ...room));

/** Work in private memory never waits, so one workspace serves call after call. Shared work may overlap with other jobs. */
export const workspaceFor = (rows: ScoredRows, length: number, like: ArrayBufferView): Workspace =>
  like.buffer instanceof ArrayBuffer
    ? ownWorkspace(...roomFor(rows, length))
    : workspaceIn(like, ...roomFor(rows, length));

const lengthOf = (job: RankJob) => job.rows.score.length;

/** A long list is shared between the threads; short ones are handed out whole, several to a task. */
export function* rankAll(jobs: RankJob[], workspace: Workspace): Work<Swept[]> {
  const swept = new Map<RankJob, Swept>();
  const bundles: RankJob[][] = [];
  let bundled = Infinity;
  for (const [index, job] of jobs.entries()) {
    if (partsOf(lengthOf(job)).length > 1) {
      yield { stage: "Ranking", fraction: index / jobs.length };
      swept.set(job, yield* rank(job, workspace));
      continue;
    }
    if (bundled >= ROWS_PER_PART) {
      bundles.push([]);
      bundled = 0;
    }
    bundles[bundles.length - 1].push(job);
    bundled += lengthOf(job);
  }
  const results = (yield* spread(rankShortTask, bundles, "Ranking")).flat();
  for (const [index, job] of bundles.flat().entries()) swept.set(job, results[index]);
  return jobs.map((job) => swept.get(job) as Swept);
}

export const rankShortTask: Task<RankJob[], Swept[]> = {
  name: "rank short lists",
  run(jobs) {
    const workspace = ownWorkspace(...roomFor(jobs[0].rows, Math.max(...jobs.map(lengthOf))));
    return jobs.map((job) => runInPlace(rank(job, workspace)));
  },
};

/**
 * Ranking needs no general sort. The rows are counted by score range and scattered to their range, unless that is one
 * tie. Each range is then ordered and measured while it is in cache.
 */
function* rank({ rows, plan, placements }: RankJob, { shelfOfRow, shelved }: Workspace): Work<Swept> {
  const ranges = chooseRanges(rows.score);
  const { floors } = ranges;
  const parts = partsOf(rows.score.length);
  const counts = yield* spread(
    countTask,
    parts.map((part) => ({ ...part, rows, ranges, shelfOfRow })),
  );
  const { layout, cursors } = layOut(floors, counts);
  const scatters = parts.map((part, i) => ({ ...part, rows, shelfOfRow, cursors: cursors[i], shelved }));
  const tally = addTallies(yield* spread(scatterTask, scatters));

  const tiePlacements = placements && allocateLike(shelfOfRow, Float64Array, shelfOf(floors.length, 0));
  const stretches = yield* spread(
    stretchTask,
    stretchesOf(tally, layout, rows).map((stretch) => ({
      ...stretch,
      rows,
      floors,
      tally,
      shelved,
      layout,
      plan,
      tiePlacements,
    })),
  );
  if (placements && tiePlacements) {
    yield* spread(
      collectTask,
      scatters.map((scatter) => ({ ...scatter, tiePlacements, placements })),
    );
  }
  return joinSweeps(stretches, plan);
}

/**
 * Gives each shelf its place, and each part its own place within that, so that no two threads meet. The hits come
 * first, so the rest of the room for revenue is never touched.
 */
function layOut(floors: Float64Array, counts: Int32Array[]) {
  const layout = { starts: new Int32Array(counts[0].length), ends: new Int32Array(counts[0].length) };
  const cursors = counts.map((own) => new Int32Array(own.length).fill(NOT_SCATTERED));
  let next = 0;
  for (const hit of [1, 0]) {
    for (let range = 0; range < floors.length; range++) {
      if (isTie(floors, range)) continue;
      const shelf = shelfOf(range, hit);
      layout.starts[shelf] = next;
      for (let part = 0; part < counts.length; part++) {
        cursors[part][shelf] = next;
        next += counts[part][shelf];
      }
      layout.ends[shelf] = next;
    }
  }
  return { layout, cursors };
}

/** Runs of ranges with about equal numbers of scattered rows, each with what lies above it. */
function stretchesOf(tally: Float64Array, layout: Layout, rows: ScoredRows): (Span & { above: Amounts })[] {
  const ranges = layout.starts.length >> 1;
  let above = NOTHING;
  let rowsAbove = 0;
  let range = 0;
  const stretches = partsOf(Math.max(...layout.ends)).map((part) => {
    const stretch = { start: range, end: range, above };
    for (; range < ranges && rowsAbove + rowsIn(layout, range) <= part.end; range++) {
      rowsAbove += rowsIn(layout, range);
      above = addAmounts(above, amountsIn(tally, range, rows.scale));
    }
    return { ...stretch, end: range };
  });
  return stretches.filter(({ start, end }) => start < end);
}
