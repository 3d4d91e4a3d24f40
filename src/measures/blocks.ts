/**
 * Tie blocks in descending order of score, as columns. A tie block is one distinct score with the weighted sums
 * of its rows. Neighbours may be merged where no figure depends on what lies between them; then
 * `maxScore > minScore`.
 */
export interface Blocks<Values extends ArrayLike<number> = ArrayLike<number>> {
  length: number;
  maxScore: Values;
  minScore: Values;
  meanScore: Values;
  hits: Values;
  /** The weight of the rows that are not hits. */
  others: Values;
  /** Zero unless revenue is a column: a constant is applied afterwards, so that it can be changed. */
  revenue: Values;
  /** Zero unless cost is a column. */
  cost: Values;
  /** Sums of squared weights, one term per record, which say how much evidence the weights hold. */
  hitSquares: Values;
  otherSquares: Values;
}

export type BlockColumn = Exclude<keyof Blocks, "length">;

export const SUMMED = ["hits", "others", "revenue", "cost", "hitSquares", "otherSquares"] as const;

/** Every list of blocks is made here, so that hot loops meet objects of one shape. */
export function blocksOf<Values extends ArrayLike<number>>(
  length: number,
  column: (name: BlockColumn) => Values,
): Blocks<Values> {
  return {
    length,
    maxScore: column("maxScore"),
    minScore: column("minScore"),
    meanScore: column("meanScore"),
    hits: column("hits"),
    others: column("others"),
    revenue: column("revenue"),
    cost: column("cost"),
    hitSquares: column("hitSquares"),
    otherSquares: column("otherSquares"),
  };
}

/** The sums over some rows. */
export interface Amounts {
  hits: number;
  others: number;
  revenue: number;
  cost: number;
}

export const NOTHING: Readonly<Amounts> = { hits: 0, others: 0, revenue: 0, cost: 0 };

export const weightOf = ({ hits, others }: Amounts): number => hits + others;

export const addAmounts = (first: Amounts, second: Amounts): Amounts => ({
  hits: first.hits + second.hits,
  others: first.others + second.others,
  revenue: first.revenue + second.revenue,
  cost: first.cost + second.cost,
});

/** Running sums: entry `i` covers everything above boundary `i`, which lies after `i` blocks. */
export type Running = Record<keyof Amounts | "weight", Float64Array>;

export function emptyRunning(blocks: number): Running {
  const column = () => new Float64Array(blocks + 1);
  return { weight: column(), hits: column(), others: column(), revenue: column(), cost: column() };
}

export const amountsAbove = (running: Running, boundary: number): Amounts => ({
  hits: running.hits[boundary],
  others: running.others[boundary],
  revenue: running.revenue[boundary],
  cost: running.cost[boundary],
});

/** The last of the first `length` ascending values that is at most `limit`, or -1. */
export function lastAtMost(ascending: ArrayLike<number>, length: number, limit: number): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The boundary below the last block whose scores all reach `threshold`. */
export function boundaryAt({ minScore, length }: Blocks, threshold: number): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (minScore[middle] >= threshold) low = middle + 1;
    else high = middle;
  }
  return low;
}
