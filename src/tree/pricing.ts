import { sum, TOLERANCE } from "../measures/ratio.js";
import type { Problem } from "./problem.js";

export type Terms = Pick<Problem, "priors" | "costs" | "split">;

/** What the priors and error costs make of class weights, in a tree grown on rows with the class totals given. */
export class Pricing {
  readonly classes: number;
  /** For each class, the probability that a weight of 1 stands for. */
  readonly perWeight: number[];
  /** The same under the altered priors, by which error costs enter the choice of splits. */
  readonly massPerWeight: number[];
  private readonly terms: Terms;
  private readonly risks: Float64Array;

  constructor(terms: Terms, totals: readonly number[]) {
    const { priors, costs } = terms;
    const altered = priors.map((prior, j) => prior * sum(costs[j]));
    const allAltered = sum(altered);
    this.terms = terms;
    this.classes = priors.length;
    this.perWeight = priors.map((prior, j) => (totals[j] > 0 ? prior / totals[j] : 0));
    this.massPerWeight = altered.map((prior, j) => (totals[j] > 0 ? prior / allAltered / totals[j] : 0));
    this.risks = new Float64Array(this.classes);
  }

  /** The class that costs least to predict. Here and below, `weights` holds each class's weight, node after node. */
  classOf(weights: readonly number[], node: number): number {
    const { classes, perWeight, risks } = this;
    for (let k = 0; k < classes; k++) risks[k] = 0;
    for (let j = 0; j < classes; j++) {
      const share = perWeight[j] * weights[node * classes + j];
      const costs = this.terms.costs[j];
      if (share > 0) for (let k = 0; k < classes; k++) risks[k] += share * costs[k];
    }
    let best = 0;
    for (let k = 1; k < classes; k++) if (risks[k] < risks[best] * (1 - TOLERANCE)) best = k;
    return best;
  }

  /** What a row of each class costs if the node is a leaf: its error cost, or the squared error of the probabilities. */
  lossesOf(weights: readonly number[], node: number, into: Float64Array): Float64Array {
    const { classes, perWeight } = this;
    if (this.terms.split !== "class-probability") {
      const predicted = this.classOf(weights, node);
      for (let j = 0; j < classes; j++) into[j] = this.terms.costs[j][predicted];
      return into;
    }
    let all = 0;
    let squares = 0;
    for (let j = 0; j < classes; j++) all += perWeight[j] * weights[node * classes + j];
    for (let j = 0; j < classes; j++) {
      into[j] = all > 0 ? (perWeight[j] * weights[node * classes + j]) / all : 0;
      squares += into[j] * into[j];
    }
    for (let j = 0; j < classes; j++) into[j] = 1 - 2 * into[j] + squares;
    return into;
  }

  /** The expected loss of a node's rows. */
  riskOf(weights: readonly number[], node: number, losses: Float64Array): number {
    let risk = 0;
    for (let j = 0; j < this.classes; j++) risk += this.perWeight[j] * weights[node * this.classes + j] * losses[j];
    return risk;
  }

  ownRisk(weights: readonly number[], node: number): number {
    return this.riskOf(weights, node, this.lossesOf(weights, node, this.risks));
  }
}
