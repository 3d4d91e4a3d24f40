import { TOLERANCE } from "../measures/ratio.js";
import type { Criterion } from "./criterion.js";

/** With more than two classes, every subset of up to this many levels is tried. */
export const MOST_LEVELS_TRIED_WHOLE = 15;
/** Beyond that, the levels are ordered by the share of each of this many classes, the heaviest. */
const MOST_ORDERS = 8;
const MOST_ROUNDS_OF_MOVES = 5;

/** The levels that a node has, numbered from 0. */
export interface LevelTable {
  count: number;
  /** Level after level, each class's mass. */
  masses: Float64Array;
  sizes: Float64Array;
  size: number;
}

/** Finds which levels go left. The criterion has begun on the table's rows. */
export class SubsetSearch {
  /** For each level, 1 if the best subset has it. */
  readonly best: Uint8Array;
  private readonly table: LevelTable;
  private readonly criterion: Criterion;
  private readonly minLeaf: number;
  private readonly hit: number;
  private readonly inside: Uint8Array;
  private readonly shares: Float64Array;
  private leftSize = 0.5;
  private bar = 0.5;

  constructor(table: LevelTable, criterion: Criterion, minLeaf: number, hit: number) {
    this.table = table;
    this.criterion = criterion;
    this.minLeaf = minLeaf;
    this.hit = hit;
    this.best = new Uint8Array(table.sizes.length);
    this.inside = new Uint8Array(table.sizes.length);
    this.shares = new Float64Array(table.sizes.length);
  }

  /** The best improvement above `bar`, or 0. */
  search(bar: number): number {
    const { total } = this.criterion;
    if (this.ceiling() <= bar) return 0;
    this.bar = bar;
    if (total.length === 2) this.tryInOrder(this.hit);
    else if (this.table.count <= MOST_LEVELS_TRIED_WHOLE) this.tryAll();
    else {
      // Moves start from this predictor's best cut, even one that is no match yet for other predictors.
      this.bar = 0;
      const classes = [...total.keys()].filter((k) => total[k] > 0).sort((a, b) => total[b] - total[a]);
      for (const k of classes.slice(0, MOST_ORDERS)) this.tryInOrder(k);
      if (this.bar > 0) this.tryMoves();
    }
    return this.bar > bar * (1 + TOLERANCE) ? this.bar / (1 + TOLERANCE) : 0;
  }

  /** Puts exactly these levels on the criterion's left. */
  take(subset: Uint8Array): void {
    this.clear();
    for (let level = 0; level < this.table.count; level++) if (subset[level]) this.move(level);
  }

  /** The criterion's bound if every level had a branch of its own. No subset does better, so most searches end here. */
  private ceiling(): number {
    const { total, scale, mass } = this.criterion;
    const { count, masses } = this.table;
    let ceiling = 0;
    for (let level = 0, at = 0; level < count; level++, at += total.length) {
      const own = this.massOf(level);
      let squares = 0;
      for (let k = 0; k < total.length; k++) squares += scale[k] * (masses[at + k] * mass - total[k] * own) ** 2;
      if (own > 0) ceiling += squares / (own * mass);
    }
    return ceiling * (1 + TOLERANCE);
  }

  /** Each step of a Gray code moves one level. The last level stays right, since a mirror image is the same split. */
  private tryAll(): void {
    const { count } = this.table;
    let best = 0;
    this.clear();
    for (let step = 1; step < 1 << (count - 1); step++) {
      this.move(31 - Math.clz32(step & -step));
      if (this.isBetter()) best = step ^ (step >> 1);
    }
    for (let level = 0; level < count; level++) this.best[level] = (best >> level) & 1;
  }

  /** Orders the levels by their share of class `k`, and tries each cut. */
  private tryInOrder(k: number): void {
    const { shares } = this;
    const { count, masses } = this.table;
    const order: number[] = [];
    for (let level = 0; level < count; level++) {
      // Rounded, so that shares that differ only by rounding keep the levels' own order.
      shares[level] = Math.round(masses[level * this.criterion.total.length + k] / this.massOf(level) / TOLERANCE) || 0;
      order.push(level);
    }
    order.sort((a, b) => shares[a] - shares[b]);
    let taken = 0;
    this.clear();
    for (let place = 0; place < count - 1; place++) {
      this.move(order[place]);
      if (this.isBetter()) taken = place + 1;
    }
    if (taken > 0) for (let place = 0; place < count; place++) this.best[order[place]] = +(place < taken);
  }

  /** Moves single levels across for as long as that helps. */
  private tryMoves(): void {
    const { count } = this.table;
    this.take(this.best);
    for (let round = 0, before = 0; round < MOST_ROUNDS_OF_MOVES && this.bar > before; round++) {
      before = this.bar;
      for (let level = 0; level < count; level++) {
        this.move(level);
        if (this.isBetter()) this.best[level] ^= 1;
        else this.move(level);
      }
    }
  }

  private isBetter(): boolean {
    if (this.leftSize < this.minLeaf || this.table.size - this.leftSize < this.minLeaf) return false;
    const improvement = this.criterion.improvement();
    if (improvement <= this.bar) return false;
    this.bar = improvement * (1 + TOLERANCE);
    return true;
  }

  private move(level: number): void {
    const { left } = this.criterion;
    const { masses, sizes } = this.table;
    const sign = 1 - 2 * this.inside[level];
    this.inside[level] ^= 1;
    this.leftSize += sign * sizes[level];
    for (let k = 0, at = level * left.length; k < left.length; k++) left[k] += sign * masses[at + k];
  }

  private clear(): void {
    this.inside.fill(0, 0, this.table.count);
    this.criterion.left.fill(0);
    this.leftSize = 0;
  }

  private massOf(level: number): number {
    const classes = this.criterion.total.length;
    let mass = 0;
    for (let k = 0; k < classes; k++) mass += this.table.masses[level * classes + k];
    return mass;
  }
}
