import { TOLERANCE } from "../measures/ratio.js";
import type { Nodes } from "./nodes.js";
import type { Pricing } from "./pricing.js";

/** A complexity is a small difference of large sums, so its rounding is larger than theirs. */
export const SAME_COMPLEXITY = 100 * TOLERANCE;

/** What each node's own split takes off the risk. */
function gainsOf({ left, weights }: Nodes, pricing: Pricing): Float64Array {
  const gains = new Float64Array(left.length);
  const [before, saved] = [new Float64Array(pricing.classes), new Float64Array(pricing.classes)];
  for (let node = 0; node < left.length; node++) {
    if (left[node] === 0) continue;
    pricing.lossesOf(weights, node, before);
    for (let child = left[node]; child <= left[node] + 1; child++) {
      // Losses are subtracted before they are weighed, so a child that predicts as its parent does adds exactly 0.
      pricing.lossesOf(weights, child, saved);
      for (let j = 0; j < saved.length; j++) saved[j] = before[j] - saved[j];
      gains[node] += pricing.riskOf(weights, child, saved);
    }
    if (gains[node] <= TOLERANCE * pricing.riskOf(weights, node, before)) gains[node] = 0;
  }
  return gains;
}

/**
 * Weakest-link pruning in one pass up the tree. A link is a node with the splits below it that are cut along with it.
 * A node takes in the strongest link below it for as long as that is stronger than itself, for such a link lasts until
 * the node goes. A split that gains 1 above one that gains 5 makes one link, cut at (1 + 5) / 2.
 */
export function complexitiesOf(nodes: Nodes, pricing: Pricing): Float64Array {
  const { left } = nodes;
  const gains = gainsOf(nodes, pricing);
  const splits = new Int32Array(left.length).fill(1);
  const strengths = new Float64Array(left.length);
  const heaps = new Heaps(strengths);
  for (let node = left.length - 1; node >= 0; node--) {
    const child = left[node];
    if (child === 0) continue;
    let below = heaps.merge(left[child] ? child : NONE, left[child + 1] ? child + 1 : NONE);
    while (below !== NONE && strengths[below] >= gains[node] / splits[node]) {
      gains[node] += gains[below];
      splits[node] += splits[below];
      below = heaps.without(below);
    }
    strengths[node] = gains[node] / splits[node];
    heaps.crown(node, below);
  }
  for (let node = 0; node < left.length; node++) {
    if (left[node] === 0) continue;
    for (let child = left[node]; child <= left[node] + 1; child++) {
      strengths[child] = Math.min(strengths[child], strengths[node]);
    }
  }
  return strengths;
}

const NONE = -1;

/** Leftist heaps of nodes, strongest first. Each is known by its top. */
class Heaps {
  private readonly keys: Float64Array;
  private readonly long: Int32Array;
  private readonly short: Int32Array;
  /** The length of the path along `short`, shifted by one for `NONE`. */
  private readonly ranks: Int32Array;

  constructor(keys: Float64Array) {
    this.keys = keys;
    this.long = new Int32Array(keys.length);
    this.short = new Int32Array(keys.length);
    this.ranks = new Int32Array(keys.length + 1);
  }

  /** Puts a node on top of a heap whose keys are all smaller. */
  crown(node: number, heap: number): void {
    this.join(node, heap, NONE);
  }

  without(top: number): number {
    return this.merge(this.long[top], this.short[top]);
  }

  merge(first: number, second: number): number {
    if (first === NONE || second === NONE) return Math.max(first, second);
    if (this.keys[second] > this.keys[first]) return this.merge(second, first);
    this.join(first, this.long[first], this.merge(this.short[first], second));
    return first;
  }

  private join(top: number, first: number, second: number): void {
    const inOrder = this.ranks[first + 1] >= this.ranks[second + 1];
    this.long[top] = inOrder ? first : second;
    this.short[top] = inOrder ? second : first;
    this.ranks[top + 1] = this.ranks[this.short[top] + 1] + 1;
  }
}

/** The pruning sequence, smallest tree first. Risks and complexities are not yet relative to the root's risk. */
export interface Sequence {
  sizes: { leaves: number; complexity: number; risk: number }[];
  /** For each node, the first tree in which it is split, or the number of trees. */
  splitFrom: Int32Array;
}

export function sequenceOf(nodes: Nodes, complexities: Float64Array, pricing: Pricing): Sequence {
  const { left, weights } = nodes;
  const gains = gainsOf(nodes, pricing);
  const links: number[] = [];
  for (let node = 0; node < left.length; node++) if (complexities[node] > 0) links.push(node);
  links.sort((a, b) => complexities[b] - complexities[a]);
  const sizes = [{ leaves: 1, complexity: 0, risk: pricing.ownRisk(weights, 0) }];
  const splitFrom = new Int32Array(left.length);
  let floor = Infinity;
  for (const node of links) {
    if (complexities[node] < floor) {
      floor = complexities[node] * (1 - SAME_COMPLEXITY);
      sizes.push({ ...sizes[sizes.length - 1] });
      sizes[sizes.length - 2].complexity = complexities[node];
    }
    const size = sizes[sizes.length - 1];
    size.leaves++;
    size.risk -= gains[node];
    splitFrom[node] = sizes.length - 1;
  }
  for (const size of sizes) if (size.risk < TOLERANCE * sizes[0].risk) size.risk = 0;
  return { sizes, splitFrom: splitFrom.map((from) => from || sizes.length) };
}

/** The leaves of tree number `size` of the sequence, from left to right. */
export function leavesOf({ left }: Nodes, splitFrom: Int32Array, size: number): number[] {
  const leaves: number[] = [];
  for (const open = [0]; open.length > 0; ) {
    const node = open.pop() as number;
    if (splitFrom[node] <= size) open.push(left[node] + 1, left[node]);
    else leaves.push(node);
  }
  return leaves;
}
