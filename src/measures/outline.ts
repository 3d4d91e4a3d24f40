import { type Amounts, type Blocks, blocksOf, weightOf } from "./blocks.js";
import { clamp } from "./ratio.js";
import { copyToWindow, WINDOW, WINDOW_SIZE } from "./window.js";

const {
  meanScore: SCORE,
  hits: HITS,
  others: OTHERS,
  revenue: REVENUE,
  cost: COST,
  hitSquares: HIT_SQUARES,
  otherSquares: OTHER_SQUARES,
} = WINDOW;

/** A growing list of merged blocks. Of a class, it would take its compiled code with it whenever V8 collected the last one. */
export interface Outline {
  blocks: Blocks<Float64Array>;
}

export const emptyOutline = (): Outline => ({ blocks: blocksOf(0, () => new Float64Array(128)) });

/** Adds one block for each run that ends at a kept boundary, or at the end. */
export function append(outline: Outline, blocks: Blocks<Float64Array>, keep: Uint8Array, total: Amounts): Outline {
  for (let first = 0; first < blocks.length; first += WINDOW_SIZE) {
    copyToWindow(blocks, first);
    appendWindow(outline, blocks, first, keep, total);
  }
  return outline;
}

/** The same, for those of the blocks that are in the window, which starts at `first`. */
export function appendWindow(
  outline: Outline,
  blocks: Blocks<Float64Array>,
  first: number,
  keep: Uint8Array,
  total: Amounts,
): void {
  const perTotal = 1 / weightOf(total);
  keep[0] = 1;
  keep[blocks.length] = 1;
  for (let start = first; start < first + WINDOW.length; ) {
    const end = keep[start + 1] === 1 ? start + 1 : Math.min(keep.indexOf(1, start + 1), first + WINDOW.length);
    if (keep[start] === 1) open(outline, blocks.maxScore[start]);
    extendLast(outline.blocks, start - first, end - first, blocks.minScore[end - 1], perTotal);
    start = end;
  }
}

export const trimmed = ({ blocks }: Outline): Blocks<Float64Array> =>
  blocksOf(blocks.length, (name) => blocks[name].slice(0, blocks.length));

function open(outline: Outline, maxScore: number): void {
  if (outline.blocks.length === outline.blocks.hits.length) outline.blocks = enlarged(outline.blocks);
  outline.blocks.maxScore[outline.blocks.length++] = maxScore;
}

const enlarged = (blocks: Blocks<Float64Array>) =>
  blocksOf(blocks.length, (name) => {
    const larger = new Float64Array(4 * blocks.length);
    larger.set(blocks[name]);
    return larger;
  });

/** Adds a run of the window to the last block. Weights enter the mean as shares, so that large scores cannot overflow. */
function extendLast(
  into: Blocks<Float64Array>,
  start: number,
  end: number,
  minScore: number,
  shareOfUnit: number,
): void {
  const last = into.length - 1;
  const perTotal = +shareOfUnit;
  let hits = into.hits[last];
  let others = into.others[last];
  let revenue = into.revenue[last];
  let cost = into.cost[last];
  let hitSquares = into.hitSquares[last];
  let otherSquares = into.otherSquares[last];
  let scoreSum = into.meanScore[last] * ((hits + others) * perTotal);
  for (let i = start | 0; i < end; i++) {
    hits += HITS[i];
    others += OTHERS[i];
    revenue += REVENUE[i];
    cost += COST[i];
    hitSquares += HIT_SQUARES[i];
    otherSquares += OTHER_SQUARES[i];
    scoreSum += SCORE[i] * ((HITS[i] + OTHERS[i]) * perTotal);
  }
  into.minScore[last] = minScore;
  into.meanScore[last] = clamp(scoreSum / ((hits + others) * perTotal) || 0, minScore, into.maxScore[last]);
  into.hits[last] = hits;
  into.others[last] = others;
  into.revenue[last] = revenue;
  into.cost[last] = cost;
  into.hitSquares[last] = hitSquares;
  into.otherSquares[last] = otherSquares;
}
