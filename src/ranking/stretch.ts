import { type Amounts, type Blocks, blocksOf, type Running, weightOf } from "../measures/blocks.js";
import { midway } from "../measures/sums.js";
import { Sweep, type SweepPlan, type Swept } from "../measures/sweep.js";
import type { Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { Orderer } from "./order.js";
import type { Outcomes } from "./rows.js";
import { recordSize } from "./scatter.js";
import { amountsIn, lineOf, SQUARES } from "./tally.js";

/** Consecutive ranges, from `start` to `end`. */
export interface StretchInput extends Span {
  rows: Outcomes;
  floors: Float64Array;
  tally: Float64Array;
  records: Float64Array;
  /** Where each range's records begin, and where the last one's end. */
  firstRecords: Int32Array;
  plan: SweepPlan;
  above: Amounts;
  /** When given, placements are left here for ranges of one score, and in place of the records' scores. */
  rangePlacements: Float64Array | null;
}

/** Blocks are measured once there are this many, while they are still in cache. */
const BLOCKS_AT_ONCE = 1024;

/** Orders each range of a stretch, sums its ties into blocks, and measures them. */
export const stretchTask: Task<StretchInput, Swept> = {
  name: "stretch",
  run(input) {
    const { rows, floors, tally, records, firstRecords, plan, rangePlacements } = input;
    const size = recordSize(rows);
    let longest = 1;
    for (let range = input.start; range < input.end; range++) {
      longest = Math.max(longest, firstRecords[range + 1] - firstRecords[range]);
    }
    const orderer = new Orderer(longest);
    const batch = tieBlocks(longest + BLOCKS_AT_ONCE);
    const sweep = new Sweep(plan, input.above);
    for (let range = input.start; range < input.end; range++) {
      if (weightOf(amountsIn(tally, range)) === 0) continue;
      const own = records.subarray(firstRecords[range] * size, firstRecords[range + 1] * size);
      if (own.length === 0) addTie(floors[range], tally, range, batch);
      else {
        orderer.sort(own, size);
        batch.length = addTies(own, orderer, rows, batch);
      }
      if (batch.length < BLOCKS_AT_ONCE && !rangePlacements) continue;
      const running = sweep.add(batch);
      batch.length = 0;
      if (!rangePlacements) continue;
      if (own.length > 0) leavePlacements(own, size, orderer, running, plan.total);
      else
        rangePlacements.set([otherPlacement(running, 0, plan.total), hitPlacement(running, 0, plan.total)], 2 * range);
    }
    if (batch.length > 0) sweep.add(batch);
    return sweep.finish();
  },
};

/** Room for blocks of one score each. */
export function tieBlocks(capacity: number): Blocks<Float64Array> {
  const score = new Float64Array(capacity);
  return blocksOf(0, (name) => (name.endsWith("Score") ? score : new Float64Array(capacity)));
}

function addTie(score: number, tally: Float64Array, range: number, blocks: Blocks<Float64Array>): void {
  const { hits, others, revenue, cost } = amountsIn(tally, range);
  const block = blocks.length++;
  blocks.minScore[block] = score;
  blocks.hits[block] = hits;
  blocks.others[block] = others;
  blocks.revenue[block] = revenue;
  blocks.cost[block] = cost;
  blocks.hitSquares[block] = tally[lineOf(range, 1) + SQUARES];
  blocks.otherSquares[block] = tally[lineOf(range, 0) + SQUARES];
}

/**
 * Sums ordered records into blocks, and gives the new number of blocks. Whether a row is a hit, and whether it starts
 * a block, are settled by arithmetic, since a branch would often guess wrong.
 */
function addTies(
  records: Float64Array,
  { keys, order }: Orderer,
  rows: Outcomes,
  blocks: Blocks<Float64Array>,
): number {
  const size = recordSize(rows);
  const count = (records.length / size) | 0;
  const { frequencyWeights, scale } = rows;
  const hasRevenue = rows.revenue !== null;
  const hasCost = rows.cost !== null;
  const { minScore, hits, others, revenue, cost, hitSquares, otherSquares } = blocks;
  let end = blocks.length;
  let score = Number.NaN;
  let hitSum = 0;
  let otherSum = 0;
  let revenueSum = 0;
  let costSum = 0;
  let hitSquareSum = 0;
  let otherSquareSum = 0;
  for (let i = 0; i < count; i++) {
    const tied = +(keys[i] === score);
    const at = order[i] * size;
    const weight = Math.abs(records[at + 1]);
    const hit = (weight + records[at + 1]) * 0.5;
    const other = weight - hit;
    score = keys[i];
    hitSum = tied * hitSum + hit;
    otherSum = tied * otherSum + other;
    hitSquareSum = tied * hitSquareSum + hit * (frequencyWeights ? scale.hit : hit);
    otherSquareSum = tied * otherSquareSum + other * (frequencyWeights ? scale.other : other);
    // A row that is no hit may have NaN for its revenue, and zero times that is not zero.
    if (hasRevenue) revenueSum = tied * revenueSum + hit * records[at + 1 + +(hit > 0)];
    if (hasCost) costSum = tied * costSum + weight * records[at + size - 1];
    const block = end - tied;
    end = block + 1;
    minScore[block] = score;
    hits[block] = hitSum;
    others[block] = otherSum;
    hitSquares[block] = hitSquareSum;
    otherSquares[block] = otherSquareSum;
    if (hasRevenue) revenue[block] = revenueSum;
    if (hasCost) cost[block] = costSum;
  }
  return end;
}

const hitPlacement = (running: Running, block: number, total: Amounts) =>
  1 - midway(running.others, block) / total.others;

const otherPlacement = (running: Running, block: number, total: Amounts) => midway(running.hits, block) / total.hits;

function leavePlacements(
  records: Float64Array,
  size: number,
  { keys, order }: Orderer,
  running: Running,
  total: Amounts,
) {
  const count = records.length / size;
  for (let i = 0, block = 0; i < count; i++) {
    if (i > 0 && keys[i] !== keys[i - 1]) block++;
    const at = order[i] * size;
    records[at] = records[at + 1] > 0 ? hitPlacement(running, block, total) : otherPlacement(running, block, total);
  }
}
