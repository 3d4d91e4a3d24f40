import { sum, TOLERANCE } from "../measures/ratio.js";
import { inRuns } from "../work/parts.js";
import { reusable } from "../work/reuse.js";
import { NodeSearch } from "./node-search.js";
import { addNode, type Nodes, type Spans, spansOf, weightsOf, writeSplits } from "./nodes.js";
import { type Partition, partitionOf } from "./partition.js";
import { LEFT, Placer, RIGHT } from "./placing.js";
import { Pricing } from "./pricing.js";
import { type Division, type Found, type Problem, slotStart } from "./problem.js";

/** One tree's own lists, and what is wanted of it. */
export interface Plot {
  entries: Int32Array;
  /** How often the lists had been moved before the root was split. */
  turns: number;
  /** The root's class weights. */
  totals: number[];
  /** Gets the rows, each within its leaf's spans. */
  placed: Int32Array;
  /** Without this, surrogates are sought only at nodes where a row needs one. */
  keepsSplits: boolean;
}

/** A node that is still to be grown. */
export interface Bud {
  node: number;
  depth: number;
  /** Those that may still vary. The other predictors' lists are no longer kept up. */
  predictors: number[];
}

const scratchIn = reusable((rows: number, levels: number) => ({
  placer: new Placer(rows, levels),
  pull: new Float64Array(rows),
}));

export const scratchFor = ({ rows, levels }: Problem) => scratchIn(rows, Math.max(0, ...levels));

/** Grows a tree depth first. Held-out rows go down with the training rows, but take no part in any choice. */
export class Grower {
  /** The nodes that were left for other threads. */
  readonly buds: Bud[] = [];
  private readonly problem: Problem;
  private readonly plot: Plot;
  private readonly nodes: Nodes;
  /** Branches with a number of rows in this range are left for other threads. */
  private readonly shared: { least: number; most: number };
  private readonly pricing: Pricing;
  private readonly search: NodeSearch;
  private readonly placer: Placer;
  private readonly division: Division;
  private readonly partition: Partition;
  /** Each class's weight on the left, then on the right. */
  private readonly sides: Float64Array;

  constructor(problem: Problem, plot: Plot, nodes: Nodes, shared = { least: 1, most: 0 }) {
    this.problem = problem;
    this.plot = plot;
    this.nodes = nodes;
    this.shared = shared;
    this.pricing = new Pricing(problem, plot.totals);
    this.search = new NodeSearch(problem, plot.entries, this.pricing.massPerWeight);
    const { placer, pull } = scratchFor(problem);
    this.placer = placer;
    // Fractions from the start, so that V8 lays these fields out for doubles once.
    this.division = { pull, left: 0.5, right: 0.5 };
    this.partition = partitionOf(plot.entries, this.placer.side);
    this.sides = new Float64Array(2 * plot.totals.length);
  }

  grow(node: number, depth: number, predictors: number[]): void {
    const { nodes, search } = this;
    const turns = this.plot.turns + depth;
    const spans = spansOf(nodes, node);
    const varying: number[] = [];
    search.moveTo(spans[0], spans[1], turns, nodes.size[node], weightsOf(nodes, node));
    const primary = this.mayImprove(node, depth) ? search.primary(predictors, varying) : null;
    if (!primary) {
      this.settle(spans, turns);
      return;
    }
    const rows = slotStart(this.problem, 0, turns);
    this.place(node, primary, varying, rows, spans);
    const left = this.addChildren(node, rows, spans);
    const [, middle, , heldMiddle] = spansOf(nodes, left);
    this.move(0, turns, spans[0], middle, spans[1]);
    this.move(0, turns, spans[2], heldMiddle, spans[3]);
    if (this.mayImprove(left, depth + 1) || this.mayImprove(left + 1, depth + 1)) {
      const { listOf } = this.problem.lists;
      for (const own of varying) if (listOf[own] > 0) this.move(listOf[own], turns, spans[0], middle, spans[1]);
    }
    for (let child = left; child <= left + 1; child++) {
      const rows = child === left ? middle - spans[0] : spans[1] - middle;
      if (rows >= this.shared.least && rows <= this.shared.most)
        this.buds.push({ node: child, depth: depth + 1, predictors: varying });
      else this.grow(child, depth + 1, varying);
    }
  }

  /** False where pruning would undo any split, since no tree below this node can lower its risk. */
  private mayImprove(node: number, depth: number): boolean {
    const { problem, pricing } = this;
    const { size, weights } = this.nodes;
    if (depth >= problem.maxDepth || size[node] < Math.max(problem.minSplit, 2 * problem.minLeaf)) return false;
    const risk = pricing.ownRisk(weights, node);
    if (pricing.classes > 2 || problem.weight !== null || problem.split === "class-probability") return risk > 0;
    // At best, the rows that are wrong here share the smallest leaf allowed with a few that are right.
    const own = pricing.classOf(weights, node);
    const company = Math.max(0, problem.minLeaf - weights[2 * node + 1 - own]);
    return risk > company * pricing.perWeight[own] * problem.costs[own][1 - own];
  }

  private place(node: number, primary: Found, varying: number[], rows: number, spans: Spans): void {
    const { placer, search } = this;
    const { entries, keepsSplits } = this.plot;
    const { columns } = this.problem;
    const values = columns[primary.predictor];
    if (!search.place(primary, placer.side)) placer.place(primary, values, entries, rows + spans[0], rows + spans[1]);
    const missing = placer.waiting;
    placer.place(primary, values, entries, rows + spans[2], rows + spans[3]);
    if (!keepsSplits && placer.waiting === 0) return;
    const division = this.divisionOf(rows + spans[0], rows + spans[1], missing);
    const otherwise = division.right > division.left * (1 + TOLERANCE) ? RIGHT : LEFT;
    const surrogates = search.surrogates(varying, primary, division);
    for (const surrogate of surrogates) search.complete(surrogate, division, keepsSplits);
    placer.placeWaiting(surrogates, columns, otherwise);
    if (keepsSplits) writeSplits(this.nodes, node, { splits: [primary, ...surrogates], otherwise });
  }

  /** The first `missing` of the placer's waiting rows are training rows, in the order of the list. */
  private divisionOf(start: number, end: number, missing: number): Division {
    const { division } = this;
    division.left = 0;
    division.right = 0;
    let skipped = 0;
    inRuns({ start, end }, (first, last) => {
      skipped = this.addPulls(first, last, skipped, missing);
    });
    return division;
  }

  /** Gives how many of the missing rows have been passed. */
  private addPulls(start: number, end: number, passed: number, missing: number): number {
    const { division } = this;
    const { pull } = division;
    const { side, unplaced } = this.placer;
    const { entries } = this.plot;
    const { classOf, weight } = this.problem;
    const { massPerWeight } = this.pricing;
    let left = +division.left;
    let right = +division.right;
    let skipped = passed | 0;
    for (let at = start | 0, stop = end | 0; at < stop; at++) {
      const row = entries[at];
      let mass = massPerWeight[classOf[row]] * (weight === null ? 1 : weight[row]);
      if (skipped < missing && unplaced[skipped] === row) {
        skipped++;
        mass = 0;
      }
      const toRight = mass * side[row];
      left += mass - toRight;
      right += toRight;
      pull[row] = mass - 2 * toRight;
    }
    division.left = left;
    division.right = right;
    return skipped;
  }

  private addChildren(node: number, rows: number, [start, end, heldStart, heldEnd]: Spans): number {
    const { nodes, placer } = this;
    const { entries } = this.plot;
    const { classes } = this.pricing;
    const middle = end - this.weighSides(rows + start, rows + end);
    const heldMiddle = heldStart + placer.countLeft(entries, rows + heldStart, rows + heldEnd);
    const add = (spans: Spans, side: number) => {
      const weights = this.sides.subarray(side * classes, (side + 1) * classes);
      const size = this.problem.countsWeight ? sum(weights) : spans[1] - spans[0];
      return addNode(nodes, spans, size, weights);
    };
    nodes.left[node] = add([start, middle, heldStart, heldMiddle], LEFT);
    add([middle, end, heldMiddle, heldEnd], RIGHT);
    return nodes.left[node];
  }

  /** Gives how many rows go right. */
  private weighSides(start: number, end: number): number {
    const { side } = this.placer;
    const { entries } = this.plot;
    const { classOf, weight } = this.problem;
    const { classes } = this.pricing;
    const sides = this.sides.fill(0);
    if (classes === 2 && weight === null) return countSides(entries, start, end, side, classOf, sides);
    let right = 0;
    for (let at = start; at < end; at++) {
      const row = entries[at];
      sides[side[row] * classes + classOf[row]] += weight === null ? 1 : weight[row];
      right += side[row];
    }
    return right;
  }

  private move(list: number, turns: number, start: number, middle: number, end: number): void {
    const from = slotStart(this.problem, list, turns);
    const into = slotStart(this.problem, list, turns + 1);
    this.partition(from + start, from + end, into + start, into + middle);
  }

  private settle([start, end, heldStart, heldEnd]: Spans, turns: number): void {
    const { entries, placed } = this.plot;
    const rows = slotStart(this.problem, 0, turns);
    for (let at = start; at < end; at++) placed[at] = entries[rows + at];
    for (let at = heldStart; at < heldEnd; at++) placed[at] = entries[rows + at];
  }
}

/** For two classes without weights, whose counts can stay in registers. Gives how many rows go right. */
function countSides(
  rows: Int32Array,
  start: number,
  end: number,
  side: Uint8Array,
  classOf: Uint16Array,
  into: Float64Array,
): number {
  let right = 0;
  let ones = 0;
  let rightOnes = 0;
  for (let at = start | 0; at < end; at++) {
    const row = rows[at];
    right = (right + side[row]) | 0;
    ones = (ones + classOf[row]) | 0;
    rightOnes = (rightOnes + (side[row] & classOf[row])) | 0;
  }
  into[1] = ones - rightOnes;
  into[0] = end - start - right - into[1];
  into[2] = right - rightOnes;
  into[3] = rightOnes;
  return right;
}
