import { TOLERANCE } from "../measures/ratio.js";
import { AnyClassScan } from "./any-class-scan.js";
import type { Criterion } from "./criterion.js";
import { SortedList } from "./entries.js";
import { LEFT, RIGHT } from "./placing.js";
import { type Division, type Found, missingFactor, type Problem, type Splitter, type Tally } from "./problem.js";
import { TwoClassScan } from "./two-class-scan.js";

/** Finds thresholds, in a node's stretch of a predictor's sorted list. */
export class NumberSplitter implements Splitter {
  private readonly problem: Problem;
  private readonly criterion: Criterion;
  private readonly list: SortedList;
  private readonly scanner: TwoClassScan | AnyClassScan;
  /** The node's rows in which the predictor is present. */
  private readonly present: Tally;
  private node: Tally;
  private predictor = 0;
  private start = 0;
  /** Where the missing values begin, and where they end. */
  private end = 0;
  private nodeEnd = 0;
  /** While a surrogate is sought: the pull of the rows passed, and the range that it must leave to be better. */
  private pulled = 0.5;
  private highest = 0.5;
  private lowest = 0.5;

  constructor(problem: Problem, entries: Int32Array, criterion: Criterion) {
    const classes = problem.priors.length;
    this.problem = problem;
    this.criterion = criterion;
    this.list = new SortedList(entries, problem.rows);
    this.scanner =
      classes === 2 && criterion.method === "gini"
        ? new TwoClassScan(this.list, problem.weight, criterion)
        : new AnyClassScan(this.list, problem, criterion);
    this.present = { size: 0, weights: new Float64Array(classes) };
    this.node = this.present;
  }

  open(predictor: number, start: number, end: number, node: Tally): boolean {
    const { list } = this;
    list.values = this.problem.columns[predictor] as Float64Array;
    list.tagsSuffice = this.problem.lists.tagsSuffice[predictor];
    let present = end;
    while (present > start && list.isMissing(present - 1)) present--;
    this.predictor = predictor;
    this.node = node;
    this.start = start;
    this.end = present;
    this.nodeEnd = end;
    return present > start && list.differ(start, present - 1);
  }

  split(bar: number): Found | null {
    const { scanner, start, end } = this;
    const { minLeaf } = this.problem;
    let first = start;
    let last = end;
    for (let size = 0; size < minLeaf && first < end; first++) size += this.sizeAt(first);
    for (let size = 0; size < minLeaf && last > start; last--) size += this.sizeAt(last - 1);
    if (first > last) return null;
    const present = this.beginPresent();
    const factor = missingFactor(this.problem, present, this.node);
    const improvement = factor * scanner.scan(start, first, last, present.weights, bar / factor);
    if (scanner.cut < 0) return null;
    return {
      predictor: this.predictor,
      // Reading a value misses the cache, so `thresholdOf` is left for the split that wins.
      threshold: Number.NaN,
      low: LEFT,
      levels: null,
      improvement,
      association: 1,
      cut: scanner.cut,
    };
  }

  thresholdOf({ cut }: Found): number {
    return this.list.thresholdBetween(cut - 1, cut);
  }

  /** Sending low values left agrees on the right side's mass plus their pull; the other way round, on the left's minus it. */
  surrogate({ pull, left: allLeft, right: allRight }: Division): Found | null {
    const { list, start, end } = this;
    let left = allLeft;
    let right = allRight;
    for (let at = end; at < this.nodeEnd; at++) {
      left -= Math.max(pull[list.rowAt(at)], 0);
      right += Math.min(pull[list.rowAt(at)], 0);
    }
    const rounding = TOLERANCE * (allLeft + allRight);
    const above = Math.max(left - right, 0);
    const below = Math.min(left - right, 0);
    let gain = 0;
    let cut = -1;
    let low = LEFT;
    this.pulled = 0;
    for (let at = start; ; cut = at) {
      this.highest = above + gain + rounding;
      this.lowest = below - gain - rounding;
      at = this.nextAgreement(pull, at);
      if (at >= end) break;
      low = this.pulled > above ? LEFT : RIGHT;
      gain = Math.max(this.pulled - above, below - this.pulled);
    }
    if (cut < 0) return null;
    const association = Math.min(gain / Math.min(left, right), 1);
    return { predictor: this.predictor, threshold: Number.NaN, low, levels: null, improvement: 0, association, cut };
  }

  /** Sets a surrogate's threshold, which lies between rows that the node's own split can place. */
  settle(surrogate: Found, { pull }: Division): void {
    const { list, start, end } = this;
    let { cut } = surrogate;
    let before = cut - 1;
    while (before > start && pull[list.rowAt(before)] === 0) before--;
    while (cut < end - 1 && pull[list.rowAt(cut)] === 0) cut++;
    const threshold = list.thresholdBetween(before, cut);
    while (cut > before + 1 && list.valueAt(cut - 1) > threshold) cut--;
    surrogate.threshold = threshold;
    surrogate.cut = cut;
  }

  /** Sets the rows' sides from the list, which spares reading their values all over memory. False if any is missing. */
  place({ cut }: Found, side: Uint8Array): boolean {
    if (this.end < this.nodeEnd) return false;
    setSide(this.list, this.start, cut, side, LEFT);
    setSide(this.list, cut, this.end, side, RIGHT);
    return true;
  }

  improvementOf({ cut }: Found): number {
    const { start, end, criterion } = this;
    const factor = missingFactor(this.problem, this.beginPresent(), this.node);
    // Either side serves as the left, and a weak surrogate's shorter side is very short.
    if (cut - start < end - cut) this.addWeights(start, cut, criterion.left, 1);
    else this.addWeights(cut, end, criterion.left, 1);
    for (let k = 0; k < criterion.left.length; k++) criterion.left[k] *= criterion.perWeight[k];
    return factor * criterion.improvement();
  }

  /** The next cut that agrees better than any before, or `end`. */
  private nextAgreement(pull: Float64Array, from: number): number {
    const { list, highest, lowest } = this;
    const last = this.end - 1;
    for (let at = from; at < last; ) {
      at = this.skipWorse(pull, at, last);
      for (const stop = Math.min(at + 4, last); at < stop; at++) {
        this.pulled += pull[list.rowAt(at)];
        if ((this.pulled > highest || this.pulled < lowest) && list.differ(at, at + 1)) return at + 1;
      }
    }
    return this.end;
  }

  /** Passes over entries, four to a turn, for as long as the pull stays in its range. */
  private skipWorse(pull: Float64Array, from: number, last: number): number {
    const { entries, rowMask } = this.list;
    const highest = +this.highest;
    const lowest = +this.lowest;
    let pulled = +this.pulled;
    let at = from | 0;
    for (const stop = (last - 3) | 0; at < stop; at = (at + 4) | 0) {
      const first = pulled + pull[entries[at] & rowMask];
      const second = first + pull[entries[(at + 1) | 0] & rowMask];
      const third = second + pull[entries[(at + 2) | 0] & rowMask];
      const fourth = third + pull[entries[(at + 3) | 0] & rowMask];
      if (first > highest || second > highest || third > highest || fourth > highest) break;
      if (first < lowest || second < lowest || third < lowest || fourth < lowest) break;
      pulled = fourth;
    }
    this.pulled = pulled;
    return at;
  }

  /** Sets the criterion to the rows where the predictor is present, and gives those. */
  private beginPresent(): Tally {
    const present = this.end === this.nodeEnd ? this.node : this.withoutMissing();
    this.criterion.begin(present.weights);
    return present;
  }

  private withoutMissing(): Tally {
    const { present, node, end, nodeEnd } = this;
    const { weights } = present;
    for (let k = 0; k < weights.length; k++) weights[k] = node.weights[k];
    const missing = -this.addWeights(end, nodeEnd, weights, -1);
    present.size = node.size - (this.problem.countsWeight ? missing : nodeEnd - end);
    for (let k = 0; k < weights.length; k++) if (weights[k] < TOLERANCE * node.weights[k]) weights[k] = 0;
    return present;
  }

  private addWeights(start: number, end: number, into: Float64Array, sign: number): number {
    const { entries, rowMask } = this.list;
    const { classOf, weight } = this.problem;
    let added = 0;
    for (let at = start; at < end; at++) {
      const row = entries[at] & rowMask;
      const own = weight === null ? sign : sign * weight[row];
      into[classOf[row]] += own;
      added += own;
    }
    return added;
  }

  private sizeAt(at: number): number {
    const { weight, countsWeight } = this.problem;
    return countsWeight && weight !== null ? weight[this.list.rowAt(at)] : 1;
  }
}

function setSide({ entries, rowMask }: SortedList, start: number, end: number, sides: Uint8Array, side: number): void {
  for (let at = start; at < end; at++) sides[entries[at] & rowMask] = side;
}
