import {
  type Amounts,
  accumulate,
  amountsAbove,
  type Blocks,
  blocksOf,
  emptyRunning,
  NOTHING,
  type Running,
  weightOf,
} from "./blocks.js";
import { type Landmarks, markLandmarks } from "./landmarks.js";
import { clamp } from "./ratio.js";
import { addSums, midway, NO_SUMS, type Sums, sumsOf } from "./sums.js";

/** A list of up to this many tie blocks is kept whole. */
export const WHOLE_LIST_BLOCKS = 1000;

const BLOCKS_BEFORE_THINNING = 50_000;

/** What must be known about a list before its blocks are seen. */
export interface SweepPlan {
  total: Amounts;
  landmarks: Landmarks;
  /** The scores are probabilities, so their calibration is summed too. */
  probabilities: boolean;
}

/** All that the measures need of a list, whatever its length. */
export interface Swept {
  sums: Sums;
  /** The blocks, merged between the landmarks. */
  outline: Blocks<Float64Array>;
  /** Where some blocks came merged already: the most by which the figures that follow from `sums` may be out. */
  errorBound?: number;
}

/** A hit's placement is the share of the others below it, and another row's is the share of the hits above it. */
export const hitPlacement = (running: Running, block: number, total: Amounts): number =>
  1 - midway(running.others, block) / total.others;

export const otherPlacement = (running: Running, block: number, total: Amounts): number =>
  midway(running.hits, block) / total.hits;

/** Takes tie blocks from any source, in descending order and a batch at a time. */
export class Sweep {
  private readonly plan: SweepPlan;
  private readonly start: Amounts;
  private above: Amounts;
  private sums = NO_SUMS;
  private outline = new Outline();
  private thinAt = BLOCKS_BEFORE_THINNING;
  private running = emptyRunning(0);
  private keep = new Uint8Array(1);

  /** `above` is what lies above the first block, when the sweep covers only a stretch of the list. */
  constructor(plan: SweepPlan, above: Amounts = NOTHING) {
    this.plan = plan;
    this.start = above;
    this.above = above;
  }

  /** Returns the batch's running sums, which hold until the next call. */
  add(blocks: Blocks<Float64Array>): Running {
    const { total, landmarks, probabilities } = this.plan;
    if (this.keep.length <= blocks.length) {
      this.running = emptyRunning(2 * blocks.length);
      this.keep = new Uint8Array(2 * blocks.length + 1);
    }
    const running = accumulate(blocks, this.above, this.running);
    this.above = amountsAbove(running, blocks.length);
    this.sums = addSums(this.sums, sumsOf(blocks, running, total, probabilities));
    const whole = this.sums.blocks <= WHOLE_LIST_BLOCKS;
    this.keep.fill(whole ? 1 : 0, 0, blocks.length + 1);
    if (!whole) markLandmarks({ blocks, running, total }, landmarks, this.keep);
    this.outline.append(blocks, this.keep, total);
    if (this.outline.blocks.length > this.thinAt) {
      this.outline = thinned(this.outline.blocks, this.plan, this.start);
      this.thinAt = Math.max(this.thinAt, 2 * this.outline.blocks.length);
    }
    return running;
  }

  finish(): Swept {
    const whole = this.sums.blocks <= WHOLE_LIST_BLOCKS;
    const outline = whole ? this.outline : thinned(this.outline.blocks, this.plan, this.start);
    return { sums: this.sums, outline: outline.trimmed() };
  }
}

/** Joins the sweeps of consecutive stretches into that of the whole list. */
export function joinSweeps(stretches: Swept[], plan: SweepPlan): Swept {
  if (stretches.length === 1) return stretches[0];
  const sums = stretches.map((stretch) => stretch.sums).reduce(addSums, NO_SUMS);
  const joined = new Outline();
  for (const { outline } of stretches) joined.append(outline, new Uint8Array(outline.length + 1).fill(1), plan.total);
  return {
    sums,
    outline: (sums.blocks <= WHOLE_LIST_BLOCKS ? joined : thinned(joined.blocks, plan, NOTHING)).trimmed(),
  };
}

function thinned(blocks: Blocks<Float64Array>, { total, landmarks }: SweepPlan, above: Amounts): Outline {
  const keep = new Uint8Array(blocks.length + 1);
  markLandmarks({ blocks, running: accumulate(blocks, above), total }, landmarks, keep);
  const outline = new Outline();
  outline.append(blocks, keep, total);
  return outline;
}

/** A growing list of merged blocks. */
export class Outline {
  blocks = blocksOf(0, () => new Float64Array(128));

  /** Adds one block for each run that ends at a kept boundary, or at the end. */
  append(blocks: Blocks<Float64Array>, keep: Uint8Array, total: Amounts): void {
    keep[blocks.length] = 1;
    for (let start = 0; start < blocks.length; ) {
      const end = keep.indexOf(1, start + 1);
      if (this.blocks.length === this.blocks.hits.length) this.grow();
      mergeRun(blocks, start, end, 1 / weightOf(total), this.blocks);
      start = end;
    }
  }

  trimmed(): Blocks<Float64Array> {
    return blocksOf(this.blocks.length, (name) => this.blocks[name].slice(0, this.blocks.length));
  }

  private grow(): void {
    const { blocks } = this;
    this.blocks = blocksOf(blocks.length, (name) => {
      const larger = new Float64Array(4 * blocks.length);
      larger.set(blocks[name]);
      return larger;
    });
  }
}

/** Weights enter the mean score as shares of the total, so that the largest scores cannot overflow. */
function mergeRun(
  from: Blocks<Float64Array>,
  start: number,
  end: number,
  perTotal: number,
  into: Blocks<Float64Array>,
) {
  const block = into.length++;
  let hits = 0;
  let others = 0;
  let revenue = 0;
  let cost = 0;
  let hitSquares = 0;
  let otherSquares = 0;
  let scoreSum = 0;
  for (let i = start; i < end; i++) {
    hits += from.hits[i];
    others += from.others[i];
    revenue += from.revenue[i];
    cost += from.cost[i];
    hitSquares += from.hitSquares[i];
    otherSquares += from.otherSquares[i];
    scoreSum += from.meanScore[i] * ((from.hits[i] + from.others[i]) * perTotal);
  }
  into.maxScore[block] = from.maxScore[start];
  into.minScore[block] = from.minScore[end - 1];
  into.meanScore[block] = clamp(
    scoreSum / ((hits + others) * perTotal) || 0,
    into.minScore[block],
    into.maxScore[block],
  );
  into.hits[block] = hits;
  into.others[block] = others;
  into.revenue[block] = revenue;
  into.cost[block] = cost;
  into.hitSquares[block] = hitSquares;
  into.otherSquares[block] = otherSquares;
}
