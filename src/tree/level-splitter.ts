import { TOLERANCE } from "../measures/ratio.js";
import type { Criterion } from "./criterion.js";
import { LEFT, RIGHT } from "./placing.js";
import { type Division, type Found, missingFactor, type Problem, type Splitter, type Tally } from "./problem.js";
import { type LevelTable, SubsetSearch } from "./subsets.js";

/** Finds subsets of levels, in a node's stretch of the list of rows. Its work follows the levels present, not all. */
export class LevelSplitter implements Splitter {
  private readonly problem: Problem;
  private readonly rows: Int32Array;
  private readonly criterion: Criterion;
  private readonly table: LevelTable;
  private readonly subsets: SubsetSearch;
  private readonly present: Tally;
  /** The node's levels, in order, are the first `table.count` of these. */
  private readonly found: Int32Array;
  /** Sums for every level, shifted by one for missing. They are all 0 between calls. */
  private readonly sizes: Float64Array;
  private readonly sums: Float64Array;
  private node: Tally;
  private predictor = 0;
  private start = 0;
  private end = 0;

  constructor(problem: Problem, rows: Int32Array, criterion: Criterion) {
    const classes = problem.priors.length;
    const levels = Math.max(0, ...problem.levels) + 1;
    this.problem = problem;
    this.rows = rows;
    this.criterion = criterion;
    this.table = { count: 0, masses: new Float64Array(levels * classes), sizes: new Float64Array(levels), size: 0 };
    this.subsets = new SubsetSearch(this.table, criterion, problem.minLeaf, problem.hit);
    this.present = { size: 0, weights: new Float64Array(classes) };
    this.node = this.present;
    this.found = new Int32Array(levels);
    this.sizes = new Float64Array(levels);
    this.sums = new Float64Array(levels * classes);
  }

  open(predictor: number, start: number, end: number, node: Tally): boolean {
    this.predictor = predictor;
    this.node = node;
    this.start = start;
    this.end = end;
    const { rows, codes } = this;
    let level = -1;
    for (let at = start; at < end; at++) {
      const own = codes[rows[at]];
      if (level < 0) level = own;
      else if (own >= 0 && own !== level) return true;
    }
    return false;
  }

  split(bar: number): Found | null {
    const factor = this.tabulate(null);
    const improvement = factor * this.subsets.search(bar / factor);
    if (improvement === 0) return null;
    const levels: number[] = [];
    for (let at = 0; at < this.table.count; at++)
      levels.push(2 * this.found[at] + (this.subsets.best[at] ? LEFT : RIGHT));
    return { predictor: this.predictor, threshold: 0, low: LEFT, levels, improvement, association: 1, cut: 0 };
  }

  /** Each level goes the way that most of its mass goes. */
  surrogate({ pull }: Division): Found | null {
    const { sizes: masses, sums: pulls } = this;
    const count = this.orderFound(this.addPulls(pull), 1);
    const levels: number[] = [];
    let mass = 0;
    let pulled = 0;
    let agreed = 0;
    for (let at = 0; at < count; at++) {
      const slot = this.found[at] + 1;
      levels.push(2 * this.found[at] + (pulls[slot] < -TOLERANCE * masses[slot] ? RIGHT : LEFT));
      mass += masses[slot];
      pulled += pulls[slot];
      agreed += Math.abs(pulls[slot]);
      masses[slot] = 0;
      pulls[slot] = 0;
    }
    const gain = (agreed - Math.abs(pulled)) / 2;
    if (gain <= TOLERANCE * mass) return null;
    const association = Math.min((2 * gain) / (mass - Math.abs(pulled)), 1);
    return { predictor: this.predictor, threshold: 0, low: LEFT, levels, improvement: 0, association, cut: 0 };
  }

  /** A level that the surrogate cannot place, as it occurs only where the node's own split is missing, counts as missing. */
  improvementOf({ levels }: Found): number {
    const placed = levels as number[];
    const factor = this.tabulate(placed);
    const { best } = this.subsets;
    for (let at = 0; at < placed.length; at++) best[at] = +((placed[at] & 1) === LEFT);
    this.subsets.take(best);
    return factor * this.criterion.improvement();
  }

  private get codes(): Int32Array {
    return this.problem.columns[this.predictor] as Int32Array;
  }

  /** Fills the table with a split's levels or with all, sets the criterion to its rows, and gives the penalties' factor. */
  private tabulate(only: number[] | null): number {
    const { table, present, sizes, sums, found, problem } = this;
    const { perWeight } = this.criterion;
    const classes = perWeight.length;
    const isDense = problem.weight === null && problem.levels[this.predictor] * classes <= this.end - this.start;
    const count = this.orderFound(isDense ? this.addCounts() : this.addWeights(), classes);
    present.weights.fill(0);
    present.size = 0;
    table.count = 0;
    for (let at = 0; at < count; at++) {
      const slot = found[at] + 1;
      if (only === null || (table.count < only.length && only[table.count] >> 1 === found[at])) {
        for (let k = 0; k < classes; k++) {
          present.weights[k] += sums[slot * classes + k];
          table.masses[table.count * classes + k] = sums[slot * classes + k] * perWeight[k];
        }
        present.size += sizes[slot];
        table.sizes[table.count++] = sizes[slot];
      }
      sizes[slot] = 0;
      for (let k = 0; k < classes; k++) sums[slot * classes + k] = 0;
    }
    table.size = present.size;
    this.criterion.begin(present.weights);
    const room = Math.min(1, Math.log2(this.node.size) / (table.count - 1));
    return missingFactor(problem, present, this.node) * room ** problem.levelPenalty;
  }

  /** With few levels it is quicker to look for them afterwards, so that the loop over the rows touches fewer arrays. */
  private addCounts(): number {
    const { sizes, sums, found } = this;
    const classes = this.problem.priors.length;
    countCells(this.rows, this.start, this.end, this.codes, this.problem.classOf, classes, sums);
    let count = 0;
    for (let slot = 0; slot <= this.problem.levels[this.predictor]; slot++) {
      for (let k = 0; k < classes; k++) sizes[slot] += sums[slot * classes + k];
      if (sizes[slot] > 0) found[count++] = slot - 1;
    }
    return count;
  }

  private addWeights(): number {
    const { rows, codes, sizes, sums, found, start, end } = this;
    const { classOf, weight, countsWeight, priors } = this.problem;
    const classes = priors.length;
    let count = 0;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      const slot = codes[row] + 1;
      const own = weight === null ? 1 : weight[row];
      if (sizes[slot] === 0) found[count++] = slot - 1;
      sizes[slot] += countsWeight ? own : 1;
      sums[slot * classes + classOf[row]] += own;
    }
    return count;
  }

  private addPulls(pull: Float64Array): number {
    const { rows, codes, sizes, sums, found, start, end } = this;
    let count = 0;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      const slot = codes[row] + 1;
      const own = pull[row];
      if (sizes[slot] === 0 && own !== 0) found[count++] = slot - 1;
      sizes[slot] += Math.abs(own);
      sums[slot] += own;
    }
    return count;
  }

  /** Sorts the levels found, so that ties do not depend on the order of the rows, and forgets the missing values. */
  private orderFound(count: number, sumsPerLevel: number): number {
    const { found, sizes } = this;
    const levels = this.problem.levels[this.predictor];
    const missing = +(sizes[0] > 0);
    if (levels > 8 * count) {
      found.subarray(0, count).sort();
      found.copyWithin(0, missing, count);
    } else {
      for (let level = 0, next = 0; level < levels; level++) if (sizes[level + 1] > 0) found[next++] = level;
    }
    sizes[0] = 0;
    if (missing) this.sums.fill(0, 0, sumsPerLevel);
    return count - missing;
  }
}

function countCells(
  rows: Int32Array,
  start: number,
  end: number,
  codes: Int32Array,
  classOf: Uint16Array,
  classes: number,
  cells: Float64Array,
): void {
  for (let at = start | 0; at < end; at++) {
    const row = rows[at];
    cells[(Math.imul(codes[row] + 1, classes) + classOf[row]) | 0]++;
  }
}
