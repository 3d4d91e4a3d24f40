import { TOLERANCE } from "../measures/ratio.js";
import type { Criterion } from "./criterion.js";
import type { SortedList } from "./entries.js";
import type { Problem } from "./problem.js";

/** Running sums drift, so a cut that they put this near the bar, relative to their size, is worked out in full. */
const DRIFT = 1e-11;

/**
 * The best cut of a sorted list, for any classes and method. The criterion's bound, Σ scale(k) D(k)², is kept up in a
 * few steps per row however many classes there are, and only a cut whose bound beats the best is worked out.
 */
export class AnyClassScan {
  /** Where the right side of the best cut begins, or -1. */
  cut = -1;
  private readonly list: SortedList;
  private readonly problem: Problem;
  private readonly criterion: Criterion;
  private leftMass = 0.5;
  /** Sums over the classes of scale × left², scale × left × total, and scale × total². */
  private leftSquares = 0.5;
  private products = 0.5;
  private totalSquares = 0.5;
  private bar = 0.5;

  constructor(list: SortedList, problem: Problem, criterion: Criterion) {
    this.list = list;
    this.problem = problem;
    this.criterion = criterion;
  }

  /** Tries the cuts before the entries from `first` to `last`, and gives the best improvement above `bar`. */
  scan(start: number, first: number, last: number, _weights: Float64Array, bar: number): number {
    const { total, scale } = this.criterion;
    this.leftMass = 0;
    this.leftSquares = 0;
    this.products = 0;
    this.totalSquares = 0;
    for (let k = 0; k < total.length; k++) this.totalSquares += scale[k] * total[k] * total[k];
    this.bar = bar;
    this.cut = -1;
    for (let at = this.nextCandidate(start, last); at <= last; at = this.nextCandidate(at, last)) {
      const improvement = at < first ? 0 : this.criterion.improvement();
      if (improvement <= this.bar) continue;
      this.bar = improvement * (1 + TOLERANCE);
      this.cut = at;
    }
    return this.bar / (1 + TOLERANCE);
  }

  /** Moves rows to the left up to the next cut that may be better. Past `last` if there is none. */
  private nextCandidate(start: number, last: number): number {
    const { list, totalSquares, bar } = this;
    const { entries, rowMask } = list;
    const { classOf, weight } = this.problem;
    const { total, left, scale, perWeight, mass } = this.criterion;
    const drift = DRIFT * totalSquares * mass * mass;
    let leftMass = +this.leftMass;
    let leftSquares = +this.leftSquares;
    let products = +this.products;
    let at = start;
    for (; at < last; at++) {
      const row = entries[at] & rowMask;
      const k = classOf[row];
      const own = weight === null ? perWeight[k] : perWeight[k] * weight[row];
      const before = left[k];
      const scaled = scale[k] * own;
      left[k] = before + own;
      leftMass += own;
      leftSquares += scaled * (before + before + own);
      products += scaled * total[k];
      const bound = mass * (mass * leftSquares - 2 * leftMass * products) + leftMass * leftMass * totalSquares;
      if (bound + drift > bar * leftMass * (mass - leftMass) && list.differ(at, at + 1)) break;
    }
    this.leftMass = leftMass;
    this.leftSquares = leftSquares;
    this.products = products;
    return at + 1;
  }
}
