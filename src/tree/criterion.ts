import type { SplitMethod } from "./options.js";

/** A share of a node's mass that is no more than the rounding of its sums. */
export const NEGLIGIBLE = 1e-14;

/**
 * What a split improves. Everything is written in the deviations D(k) = left(k) × mass − total(k) × leftMass, which
 * are exactly 0 for a useless split, where a difference of impurities would leave rounding.
 */
export class Criterion {
  readonly method: SplitMethod;
  /** For each class, the mass of a weight of 1. */
  readonly perWeight: Float64Array;
  /** For each class, the mass of the rows to be split, and of those that the split in hand sends left. */
  readonly total: Float64Array;
  readonly left: Float64Array;
  mass = 0.5;
  /**
   * Σ scale(k) D(k)² / (leftMass × rightMass) is Gini's improvement. For entropy and twoing it is chi-squared, or half
   * of that, which they never exceed: so one cheap sum rules out nearly every cut, whatever the method.
   */
  readonly scale: Float64Array;

  constructor(method: SplitMethod, perWeight: number[]) {
    // With two classes, twoing is Gini. Literals compare at once, unlike text that has come from another thread.
    this.method = method === "entropy" ? "entropy" : method === "twoing" && perWeight.length > 2 ? "twoing" : "gini";
    this.perWeight = Float64Array.from(perWeight);
    this.total = new Float64Array(perWeight.length);
    this.left = new Float64Array(perWeight.length);
    this.scale = new Float64Array(perWeight.length);
  }

  /** Starts on rows with these class weights, none of them on the left. */
  begin(weights: Float64Array): void {
    const { total, left, scale, perWeight, method } = this;
    let mass = 0;
    for (let k = 0; k < total.length; k++) {
      total[k] = weights[k] * perWeight[k];
      left[k] = 0;
      mass += total[k];
    }
    this.mass = mass;
    const part = method === "twoing" ? 0.5 : 1;
    for (let k = 0; k < total.length; k++) scale[k] = total[k] > 0 ? part / (method === "gini" ? mass : total[k]) : 0;
  }

  improvement(): number {
    const { total, left, mass } = this;
    let leftMass = 0;
    for (let k = 0; k < left.length; k++) leftMass += left[k];
    const rightMass = mass - leftMass;
    if (Math.min(leftMass, rightMass) <= NEGLIGIBLE * mass) return 0;
    if (this.method === "entropy") return this.information(leftMass, rightMass);
    let squares = 0;
    let distance = 0;
    for (let k = 0; k < left.length; k++) {
      const deviation = left[k] * mass - total[k] * leftMass;
      squares += deviation * deviation;
      distance += Math.abs(deviation);
    }
    return (this.method === "gini" ? squares : (distance * distance) / 2) / (leftMass * rightMass * mass);
  }

  private information(leftMass: number, rightMass: number): number {
    const { total, left, mass } = this;
    let information = 0;
    for (let k = 0; k < left.length; k++) {
      if (total[k] === 0) continue;
      const share = total[k] / mass;
      const right = total[k] - left[k];
      if (left[k] > 0) information += left[k] * Math.log(left[k] / (leftMass * share));
      if (right > 0) information += right * Math.log(right / (rightMass * share));
    }
    return information;
  }
}
