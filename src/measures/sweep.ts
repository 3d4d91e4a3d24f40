import { type Amounts, amountsAbove, type Blocks, NOTHING, type Running } from "./blocks.js";
import { type Landmarks, markLandmarks } from "./landmarks.js";
import { append, appendWindow, emptyOutline, type Outline, trimmed } from "./outline.js";
import { addSums, NO_SUMS, type Sums, sumsInWindow } from "./sums.js";
import { accumulate, look, RUNNING, WINDOW_SIZE } from "./window.js";

const BLOCKS_BEFORE_THINNING = 50_000;

const KEEP = new Uint8Array(WINDOW_SIZE + 1);

/** What must be known about a list before its blocks are seen. */
export interface SweepPlan {
  total: Amounts;
  landmarks: Landmarks;
  /** The scores are probabilities, so their calibration is summed too. */
  probabilities: boolean;
  /** A list of up to this many tie blocks is kept whole. */
  mostWhole: number;
}

/** All that the measures need of a list, whatever its length. */
export interface Swept {
  sums: Sums;
  /** The blocks, merged between the landmarks. */
  outline: Blocks<Float64Array>;
  /** Where some blocks came merged already: the most by which the figures that follow from `sums` may be out. */
  errorBound?: number;
}

/** Takes tie blocks from any source, in descending order and a batch at a time. */
export class Sweep {
  private readonly plan: SweepPlan;
  private readonly start: Amounts;
  private above: Amounts;
  private sums = NO_SUMS;
  private outline = emptyOutline();
  private thinAt = BLOCKS_BEFORE_THINNING;

  /** `above` is what lies above the first block, when the sweep covers only a stretch of the list. */
  constructor(plan: SweepPlan, above: Amounts = NOTHING) {
    this.plan = plan;
    this.start = above;
    this.above = above;
  }

  /** Takes at most `WINDOW_SIZE` blocks, and returns their running sums, which hold until more blocks are measured. */
  add(blocks: Blocks<Float64Array>): Running {
    const { total, landmarks, probabilities } = this.plan;
    if (this.outline.blocks.length > this.thinAt) {
      this.outline = thinned(this.outline.blocks, this.plan, this.start);
      this.thinAt = Math.max(this.thinAt, 2 * this.outline.blocks.length);
    }
    look(blocks, 0, this.above);
    this.above = amountsAbove(RUNNING, blocks.length);
    this.sums = addSums(this.sums, sumsInWindow(total, probabilities));
    const whole = this.isWhole();
    KEEP.fill(whole ? 1 : 0, 0, blocks.length + 1);
    if (!whole) markLandmarks({ blocks, running: RUNNING, total }, landmarks, KEEP);
    appendWindow(this.outline, blocks, 0, KEEP, total);
    return RUNNING;
  }

  /** Whether the blocks so far are few enough to be kept, every one. */
  isWhole(): boolean {
    return this.sums.blocks <= this.plan.mostWhole;
  }

  finish(): Swept {
    const outline = this.isWhole() ? this.outline : thinned(this.outline.blocks, this.plan, this.start);
    return { sums: this.sums, outline: trimmed(outline) };
  }
}

/** Joins the sweeps of consecutive stretches into that of the whole list. */
export function joinSweeps(stretches: Swept[], plan: SweepPlan): Swept {
  if (stretches.length === 1) return stretches[0];
  const sums = stretches.map((stretch) => stretch.sums).reduce(addSums, NO_SUMS);
  const joined = emptyOutline();
  for (const { outline } of stretches) append(joined, outline, new Uint8Array(outline.length + 1).fill(1), plan.total);
  return {
    sums,
    outline: trimmed(sums.blocks <= plan.mostWhole ? joined : thinned(joined.blocks, plan, NOTHING)),
  };
}

function thinned(blocks: Blocks<Float64Array>, { total, landmarks }: SweepPlan, above: Amounts): Outline {
  const keep = new Uint8Array(blocks.length + 1);
  markLandmarks({ blocks, running: accumulate(blocks, above), total }, landmarks, keep);
  return append(emptyOutline(), blocks, keep, total);
}
