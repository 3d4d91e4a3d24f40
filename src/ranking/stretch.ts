import { type Amounts, type Blocks, blocksOf, type Running, weightOf } from "../measures/blocks.js";
import { hitPlacement, otherPlacement } from "../measures/sums.js";
import { Sweep, type SweepPlan, type Swept } from "../measures/sweep.js";
import { WINDOW_SIZE } from "../measures/window.js";
import type { Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import { type Orderer, ordererFor } from "./order.js";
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

/** Room for blocks of one score each. */
export function tieBlocks(capacity: number): Blocks<Float64Array> {
  const score = new Float64Array(capacity);
  return blocksOf(0, (name) => (name.endsWith("Score") ? score : new Float64Array(capacity)));
}

// This thread's own, which V8 writes without checks because they are constants.
const BATCH = tieBlocks(WINDOW_SIZE);
const {
  minScore: SCORE,
  hits: HITS,
  others: OTHERS,
  revenue: REVENUE,
  cost: COST,
  hitSquares: HIT_SQUARES,
  otherSquares: OTHER_SQUARES,
} = BATCH;

/** Orders each range of a stretch, sums its ties into blocks, and measures them. */
export const stretchTask: Task<StretchInput, Swept> = {
  name: "stretch",
  run({ rows, floors, tally, records, firstRecords, plan, above, rangePlacements, start, end }) {
    const size = recordSize(rows);
    const sweep = new Sweep(plan, above);
    const measure = () => {
      const running = sweep.add(BATCH);
      BATCH.length = 0;
      return running;
    };
    BATCH.length = 0;
    for (let range = start; range < end; range++) {
      const count = firstRecords[range + 1] - firstRecords[range];
      if (count > 0) {
        const own = records.subarray(firstRecords[range] * size, firstRecords[range + 1] * size);
        const orderer = ordererFor(count);
        orderer.sort(own, size);
        for (let first = 0; first < count; ) {
          const last = addTies(own, orderer, first, count, rows);
          if (rangePlacements) leavePlacements(own, size, orderer, first, last, measure(), plan.total);
          else if (BATCH.length === WINDOW_SIZE) measure();
          first = last;
        }
      } else if (weightOf(amountsIn(tally, range)) > 0) {
        addTie(floors[range], tally, range);
        if (rangePlacements) rangePlacements.set(placementsOfFirst(measure(), plan.total), 2 * range);
        else if (BATCH.length === WINDOW_SIZE) measure();
      }
    }
    if (BATCH.length > 0) measure();
    return sweep.finish();
  },
};

function addTie(score: number, tally: Float64Array, range: number): void {
  const { hits, others, revenue, cost } = amountsIn(tally, range);
  const block = BATCH.length++;
  SCORE[block] = score;
  HITS[block] = hits;
  OTHERS[block] = others;
  REVENUE[block] = revenue;
  COST[block] = cost;
  HIT_SQUARES[block] = tally[lineOf(range, 1) + SQUARES];
  OTHER_SQUARES[block] = tally[lineOf(range, 0) + SQUARES];
}

/**
 * Sums ordered records into blocks until they end or the batch is full, and gives the first that is left. Whether a
 * row is a hit is settled by arithmetic on its weight's sign, since a branch would often guess wrong.
 */
function addTies(records: Float64Array, { order }: Orderer, first: number, count: number, rows: Outcomes): number {
  const size = recordSize(rows) | 0;
  const revenueField = rows.revenue === null ? 0 : 1;
  const costField = rows.cost === null ? 0 : size - 1;
  // A record's square is its weight times itself, or under frequency weights times the scale.
  const own = rows.frequencyWeights ? 0 : 1;
  const hitScale = (1 - own) * rows.scale.hit;
  const otherScale = (1 - own) * rows.scale.other;
  let block = (BATCH.length - 1) | 0;
  let previous = Number.NaN;
  let i = first | 0;
  for (const stop = count | 0; i < stop; i++) {
    const at = Math.imul(order[i], size);
    const score = records[at];
    const signed = records[(at + 1) | 0];
    const weight = Math.abs(signed);
    const hit = (weight + signed) * 0.5;
    const other = weight - hit;
    // A row that is no hit may have NaN for its revenue, and zero times that is not zero.
    const revenue = revenueField === 0 ? 0 : hit * records[(at + 1 + +(signed > 0)) | 0];
    const cost = costField === 0 ? 0 : weight * records[(at + costField) | 0];
    const hitSquare = hit * (own * hit + hitScale);
    const otherSquare = other * (own * other + otherScale);
    if (score === previous) {
      HITS[block] += hit;
      OTHERS[block] += other;
      REVENUE[block] += revenue;
      COST[block] += cost;
      HIT_SQUARES[block] += hitSquare;
      OTHER_SQUARES[block] += otherSquare;
      continue;
    }
    if (block === WINDOW_SIZE - 1) break;
    block = (block + 1) | 0;
    previous = score;
    SCORE[block] = score;
    HITS[block] = hit;
    OTHERS[block] = other;
    REVENUE[block] = revenue;
    COST[block] = cost;
    HIT_SQUARES[block] = hitSquare;
    OTHER_SQUARES[block] = otherSquare;
  }
  BATCH.length = block + 1;
  return i;
}

const placementsOfFirst = (running: Running, total: Amounts) => [
  otherPlacement(running, 0, total),
  hitPlacement(running, 0, total),
];

/** The ordered records from `first` to `last` are those of the batch that `running` belongs to. */
function leavePlacements(
  records: Float64Array,
  size: number,
  { keys, order }: Orderer,
  first: number,
  last: number,
  running: Running,
  total: Amounts,
): void {
  for (let i = first, block = 0; i < last; i++) {
    if (i > first && keys[i] !== keys[i - 1]) block++;
    const at = order[i] * size;
    records[at] = records[at + 1] > 0 ? hitPlacement(running, block, total) : otherPlacement(running, block, total);
  }
}
