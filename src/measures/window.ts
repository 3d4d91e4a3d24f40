import { type Amounts, amountsAbove, type Blocks, blocksOf, emptyRunning, type Running, SUMMED } from "./blocks.js";

/** The most blocks that are measured at a time: few enough to stay in cache. */
export const WINDOW_SIZE = 2048;

/**
 * This thread's copy of the blocks being measured, and their running sums. V8 checks an array at every access unless
 * it is a constant of the module, so copying blocks here halves the cost of the loops over them.
 */
export const WINDOW = blocksOf(0, () => new Float64Array(WINDOW_SIZE));
export const RUNNING: Running = emptyRunning(WINDOW_SIZE);

const { hits: HITS, others: OTHERS, revenue: REVENUE, cost: COST } = WINDOW;
const {
  hits: RUNNING_HITS,
  others: RUNNING_OTHERS,
  weight: RUNNING_WEIGHT,
  revenue: RUNNING_REVENUE,
  cost: RUNNING_COST,
} = RUNNING;

const COPIED = ["meanScore", ...SUMMED] as const;

export function copyToWindow(blocks: Blocks<Float64Array>, start: number): void {
  WINDOW.length = Math.min(WINDOW_SIZE, blocks.length - start);
  for (const name of COPIED) WINDOW[name].set(blocks[name].subarray(start, start + WINDOW.length));
}

/** Fills the window with some blocks from `start`, and sums them down from what lies `above`. */
export function look(blocks: Blocks<Float64Array>, start: number, above: Amounts): void {
  copyToWindow(blocks, start);
  RUNNING_HITS[0] = above.hits;
  RUNNING_OTHERS[0] = above.others;
  RUNNING_WEIGHT[0] = above.hits + above.others;
  RUNNING_REVENUE[0] = above.revenue;
  RUNNING_COST[0] = above.cost;
  sumDown(WINDOW.length);
}

/** Sums start from zero, which keeps small values from being rounded against a large start. */
function sumDown(length: number): void {
  const hitsAbove = RUNNING_HITS[0];
  const othersAbove = RUNNING_OTHERS[0];
  const revenueAbove = RUNNING_REVENUE[0];
  const costAbove = RUNNING_COST[0];
  for (let i = 0, hits = 0, others = 0, revenue = 0, cost = 0; i < length; ) {
    hits += HITS[i];
    others += OTHERS[i];
    revenue += REVENUE[i];
    cost += COST[i];
    i++;
    RUNNING_HITS[i] = hitsAbove + hits;
    RUNNING_OTHERS[i] = othersAbove + others;
    RUNNING_WEIGHT[i] = hitsAbove + hits + (othersAbove + others);
    RUNNING_REVENUE[i] = revenueAbove + revenue;
    RUNNING_COST[i] = costAbove + cost;
  }
}

/** The running sums of any number of blocks. */
export function accumulate(blocks: Blocks<Float64Array>, above: Amounts): Running {
  const running = emptyRunning(blocks.length);
  for (let start = 0; start === 0 || start < blocks.length; start += WINDOW_SIZE) {
    look(blocks, start, start === 0 ? above : amountsAbove(running, start));
    for (const name of Object.keys(running) as (keyof Running)[])
      running[name].set(RUNNING[name].subarray(0, WINDOW.length + 1), start);
  }
  return running;
}
