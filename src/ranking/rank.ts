import { type Amounts, addAmounts, NOTHING } from "../measures/blocks.js";
import { joinSweeps, type SweepPlan, type Swept } from "../measures/sweep.js";
import { allocateLike, partsOf, ROWS_PER_PART, type Span } from "../work/parts.js";
import { reusable } from "../work/reuse.js";
import { runInPlace, spread, type Task, type Work } from "../work/work.js";
import { chooseRanges, countTask, isTie } from "./ranges.js";
import { type Fields, fieldsOf, shelfOf } from "./records.js";
import type { ScoredRows } from "./rows.js";
import { collectTask, NOT_SCATTERED, scatterTask } from "./scatter.js";
import { stretchTask } from "./stretch.js";
import { addTallies, amountsIn } from "./tally.js";

export interface RankJob {
  rows: ScoredRows;
  plan: SweepPlan;
  /** When given, receives each row's placement, for paired tests. */
  placements: Float64Array | null;
}

/** Room for one list at a time. Fresh memory costs as much to touch as the rows do to scatter, so it is reused. */
export interface Workspace {
  shelfOfRow: Uint16Array;
  records: Float64Array;
}

const workspaceIn = (like: ArrayBufferView, length: number, size: number): Workspace => ({
  shelfOfRow: allocateLike(like, Uint16Array, length),
  records: allocateLike(like, Float64Array, length * size),
});

const ownWorkspace = reusable((length: number, size: number) => workspaceIn(new Uint8Array(0), length, size));

/** Work in private memory never waits, so one workspace serves call after call. Shared work may overlap with other jobs. */
export const workspaceFor = (rows: ScoredRows, length: number, like: ArrayBufferView): Workspace =>
  like.buffer instanceof ArrayBuffer
    ? ownWorkspace(length, fieldsOf(rows).hitSize)
    : workspaceIn(like, length, fieldsOf(rows).hitSize);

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
    const workspace = ownWorkspace(Math.max(...jobs.map(lengthOf)), fieldsOf(jobs[0].rows).hitSize);
    return jobs.map((job) => runInPlace(rank(job, workspace)));
  },
};

/**
 * Ranking needs no general sort. The rows are counted by score range and scattered to their range, unless that is one
 * tie. Each range is then ordered and measured while it is in cache.
 */
function* rank({ rows, plan, placements }: RankJob, { shelfOfRow, records }: Workspace): Work<Swept> {
  const ranges = chooseRanges(rows.score);
  const { floors } = ranges;
  const parts = partsOf(rows.score.length);
  const counts = yield* spread(
    countTask,
    parts.map((part) => ({ ...part, rows, ranges, shelfOfRow })),
  );
  const { shelves, cursors } = layOut(floors, counts, fieldsOf(rows));
  const scatters = parts.map((part, i) => ({ ...part, rows, shelfOfRow, cursors: cursors[i], records }));
  const tally = addTallies(yield* spread(scatterTask, scatters));

  const tiePlacements = placements && allocateLike(records, Float64Array, shelfOf(floors.length, 0));
  const stretches = yield* spread(
    stretchTask,
    stretchesOf(tally, shelves, rows).map((stretch) => ({
      ...stretch,
      rows,
      floors,
      tally,
      records,
      shelves,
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

/** Gives each shelf its records, and each part its own place among them, so that no two threads meet. */
function layOut(floors: Float64Array, counts: Int32Array[], { hitSize, otherSize }: Fields) {
  const shelves = new Int32Array(shelfOf(floors.length, 0) + 1);
  const cursors = counts.map((own) => new Int32Array(own.length).fill(NOT_SCATTERED));
  for (let shelf = 0, next = 0; shelf < shelves.length - 1; shelf++) {
    const parts = isTie(floors, shelf >> 1) ? 0 : counts.length;
    for (let part = 0; part < parts; part++) {
      cursors[part][shelf] = next;
      next += counts[part][shelf] * (shelf & 1 ? hitSize : otherSize);
    }
    shelves[shelf + 1] = next;
  }
  return { shelves, cursors };
}

/** Runs of ranges with about equal numbers of records, each with what lies above it. */
function stretchesOf(tally: Float64Array, shelves: Int32Array, rows: ScoredRows): (Span & { above: Amounts })[] {
  const ranges = shelves.length >> 1;
  const { hitSize } = fieldsOf(rows);
  const recordsAbove = (range: number) => Math.ceil(shelves[shelfOf(range, 0)] / hitSize);
  let above = NOTHING;
  let range = 0;
  const stretches = partsOf(recordsAbove(ranges)).map((part) => {
    const stretch = { start: range, end: range, above };
    for (; range < ranges && recordsAbove(range + 1) <= part.end; range++)
      above = addAmounts(above, amountsIn(tally, range, rows.scale));
    return { ...stretch, end: range };
  });
  return stretches.filter(({ start, end }) => start < end);
}
