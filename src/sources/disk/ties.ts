import { type Blocks, blocksOf, type Running, SUMMED } from "../../measures/blocks.js";
import { hitPlacement, otherPlacement } from "../../measures/sums.js";
import { Sweep, type SweepPlan, type Swept } from "../../measures/sweep.js";
import type { ByClass } from "../../measures/uncertainty.js";
import type { PlacementFile } from "./placements.js";

/** Some of one list's rows, in descending order of score. */
export interface SortedRows {
  score: Float64Array;
  /** Negative for a row that is no hit. */
  signedWeight: Float64Array;
  revenue: Float64Array;
  cost: Float64Array;
  position: Float64Array;
}

/** The most rows that DuckDB hands over at once. */
export const CHUNK_ROWS = 2048;

/** Room for blocks of one score each. */
function tieBlocks(capacity: number): Blocks<Float64Array> {
  const score = new Float64Array(capacity);
  return blocksOf(0, (name) => (name.endsWith("Score") ? score : new Float64Array(capacity)));
}

/** Sums sorted rows into tie blocks and sweeps them. A tie may go on for any number of chunks. */
export class TieSweep {
  private readonly plan: SweepPlan;
  private readonly scale: ByClass<number>;
  private readonly frequencyWeights: boolean;
  private readonly placements: PlacementFile | null;
  private readonly sweep: Sweep;
  private readonly batch = tieBlocks(CHUNK_ROWS);
  /** The lowest tie so far, which the next rows may continue, and what rounding has lost from its sums. */
  private readonly open = tieBlocks(1);
  private readonly lost = new Float64Array(SUMMED.length);

  constructor(plan: SweepPlan, scale: ByClass<number>, frequencyWeights: boolean, placements: PlacementFile | null) {
    this.plan = plan;
    this.scale = scale;
    this.frequencyWeights = frequencyWeights;
    this.placements = placements;
    this.sweep = new Sweep(plan);
  }

  add(rows: SortedRows, start: number, end: number): void {
    const { score } = rows;
    let first = start;
    while (this.open.length > 0 && first < end && score[first] === this.open.minScore[0]) first++;
    this.extendOpen(rows, start, first);
    if (first === end) return;
    this.closeOpen();
    let last = end - 1;
    while (last > first && score[last - 1] === score[last]) last--;
    if (last > first) {
      this.sumTies(rows, first, last);
      const running = this.sweep.add(this.batch);
      if (this.placements) this.place(rows, first, last, running, this.placements);
    }
    this.extendOpen(rows, last, end);
  }

  finish(): Swept {
    this.closeOpen();
    return this.sweep.finish();
  }

  private sumTies(rows: SortedRows, start: number, end: number): void {
    for (const name of SUMMED) this.batch[name].fill(0, 0, end - start);
    this.batch.length = sumTies(rows, start, end, this.scale, this.frequencyWeights, this.batch);
  }

  /** Kahan's summation keeps a tie of millions of rows within the tolerance of an edge. */
  private extendOpen(rows: SortedRows, start: number, end: number): void {
    if (start === end) return;
    const { open, batch, lost } = this;
    this.sumTies(rows, start, end);
    open.length = 1;
    open.minScore[0] = rows.score[start];
    for (const [index, name] of SUMMED.entries()) {
      const term = batch[name][0] + lost[index];
      const sum = open[name][0] + term;
      lost[index] = term - (sum - open[name][0]);
      open[name][0] = sum;
    }
    for (let row = start; row < end; row++)
      this.placements?.addToOpenTie(rows.position[row], rows.signedWeight[row] > 0);
  }

  private closeOpen(): void {
    if (this.open.length === 0) return;
    const running = this.sweep.add(this.open);
    const { total } = this.plan;
    this.placements?.closeTie({ hit: hitPlacement(running, 0, total), other: otherPlacement(running, 0, total) });
    for (const name of SUMMED) this.open[name][0] = 0;
    this.open.length = 0;
    this.lost.fill(0);
  }

  private place(rows: SortedRows, start: number, end: number, running: Running, file: PlacementFile): void {
    const { score, signedWeight, position } = rows;
    for (let row = start, block = -1; row < end; row++) {
      if (row === start || score[row] !== score[row - 1]) block++;
      file.add(position[row], (signedWeight[row] > 0 ? hitPlacement : otherPlacement)(running, block, this.plan.total));
    }
  }
}

/** Adds the rows to blocks that start at zero, and gives the number of blocks. */
function sumTies(
  rows: SortedRows,
  start: number,
  end: number,
  scale: ByClass<number>,
  frequencyWeights: boolean,
  { minScore, hits, others, revenue, cost, hitSquares, otherSquares }: Blocks<Float64Array>,
): number {
  const { score, signedWeight, revenue: rowRevenue, cost: rowCost } = rows;
  let block = -1;
  let previous = Number.NaN;
  for (let row = start; row < end; row++) {
    const weight = Math.abs(signedWeight[row]);
    const hit = (weight + signedWeight[row]) * 0.5 * scale.hit;
    const other = (weight - signedWeight[row]) * 0.5 * scale.other;
    block += +(score[row] !== previous);
    previous = score[row];
    minScore[block] = previous;
    hits[block] += hit;
    others[block] += other;
    revenue[block] += hit * rowRevenue[row];
    cost[block] += (hit + other) * rowCost[row];
    hitSquares[block] += hit * (frequencyWeights ? scale.hit : hit);
    otherSquares[block] += other * (frequencyWeights ? scale.other : other);
  }
  return block + 1;
}
