import type { Column, Field, Table } from "../data/table.js";
import { sum } from "../measures/ratio.js";
import { allocateLike } from "../work/parts.js";
import { ready } from "../work/work.js";
import { spansOf, weightsOf } from "./nodes.js";
import { placesOf, type RankedLeaf } from "./places.js";
import { Pricing, type Terms } from "./pricing.js";
import { leavesOf } from "./pruning.js";
import { gathered, type Training } from "./training.js";
import type { Trial } from "./validation.js";

export const GROUPS = ["training", "validation"];

/** The name under which the scored rows hold each row's place. */
export const PLACE = "place";

/** The training rows as the tree scores them, then the held-out rows as their own trees do. */
export class ScoredRows {
  private readonly training: Training;
  private readonly terms: Terms;
  private readonly chosen: number;
  private readonly rows: Int32Array;
  private readonly group: Int32Array;
  private readonly predicted: Int32Array;
  private readonly probability: Float64Array;
  private readonly place: Float64Array;
  private length = 0;

  constructor(training: Training, terms: Terms, chosen: number, length: number) {
    const like = training.classOf;
    this.training = training;
    this.terms = terms;
    this.chosen = chosen;
    this.rows = new Int32Array(length);
    this.group = allocateLike(like, Int32Array, length);
    this.predicted = allocateLike(like, Int32Array, length);
    this.probability = allocateLike(like, Float64Array, length);
    this.place = allocateLike(like, Float64Array, length);
  }

  /** Adds a tree's training rows (group 0) or held-out rows (group 1), and gives its leaves. */
  add({ nodes, splitFrom, placed, firstPlaced }: Trial, group: number): RankedLeaf[] {
    const pricing = new Pricing(this.terms, weightsOf(nodes, 0));
    const leafNodes = leavesOf(nodes, splitFrom, this.chosen);
    const leaves = leafNodes.map((node) => {
      const weights = weightsOf(nodes, node);
      return { probability: weights[this.training.hit] / sum(weights), weight: sum(weights) };
    });
    const places = placesOf(leaves);
    for (const [leaf, node] of leafNodes.entries()) {
      const [start, end] = spansOf(nodes, node).slice(2 * group);
      const first = this.length;
      this.length += end - start;
      this.rows.set(placed.subarray(start - firstPlaced, end - firstPlaced), first);
      this.group.fill(group, first, this.length);
      this.predicted.fill(pricing.classOf(nodes.weights, node), first, this.length);
      this.probability.fill(leaves[leaf].probability, first, this.length);
      this.place.fill(places[leaf], first, this.length);
    }
    return leaves;
  }

  /** Columns are known by the flag that asks for them, so no name of the user's can be mistaken for one of ours. */
  asTable(names: string[]): Table {
    const { rows, training } = this;
    const { classes } = training.target;
    const amounts = (values: Float64Array | null) => gathered(values as Float64Array, rows);
    const actual = allocateLike(training.classOf, Int32Array, rows.length);
    for (let at = 0; at < rows.length; at++) actual[at] = training.classOf[rows[at]];
    const columns: Record<string, (field: Field) => Column> = {
      "--target": () => ({ codes: actual, values: classes }),
      "--predicted": () => ({ codes: this.predicted, values: classes }),
      "--by": () => ({ codes: this.group, values: GROUPS }),
      "--score": ({ source }) => (source.toLowerCase() === PLACE ? this.place : this.probability),
      "--weight": () => amounts(training.weight),
      "--revenue": () => amounts(training.revenue),
      "--cost": () => amounts(training.cost),
    };
    return {
      names,
      read: (fields) => ready(fields.map((field) => columns[field.flag](field))),
      locate: (row) => training.locate(rows[row]),
    };
  }
}
