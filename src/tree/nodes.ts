import type { Split } from "./problem.js";

/**
 * A grown tree as one list per field, which crosses between threads far faster than objects do. The root is node 0,
 * and each node comes before its children.
 */
export interface Nodes {
  /** The left child, with the right one next to it; 0 for a leaf. */
  left: number[];
  /** Four per node: where its training rows begin and end in the lists, then its held-out rows. */
  spans: number[];
  size: number[];
  /** Each class's weight, node after node. */
  weights: number[];
  /** Where its splits are in `splits`, in a tree that keeps them. */
  splitsAt: number[];
  /** The first `splitsEnd` of these are in use. They outnumber all the rest, so they are kept off the heap. */
  splits: Float64Array;
  splitsEnd: number;
}

export type Spans = [start: number, end: number, heldStart: number, heldEnd: number];

export const noNodes = (): Nodes => ({
  left: [],
  spans: [],
  size: [],
  weights: [],
  splitsAt: [],
  splits: new Float64Array(0),
  splitsEnd: 0,
});

export const spansOf = ({ spans }: Nodes, node: number): Spans => spans.slice(4 * node, 4 * node + 4) as Spans;

export function weightsOf({ weights, left }: Nodes, node: number): number[] {
  const classes = weights.length / left.length;
  return weights.slice(node * classes, (node + 1) * classes);
}

export function addNode(nodes: Nodes, spans: Spans, size: number, weights: ArrayLike<number>): number {
  nodes.spans.push(spans[0], spans[1], spans[2], spans[3]);
  nodes.size.push(size);
  for (let k = 0; k < weights.length; k++) nodes.weights.push(weights[k]);
  nodes.splitsAt.push(0);
  return nodes.left.push(0) - 1;
}

/** A tree of one node, to grow on its own. */
export function cutting(nodes: Nodes, node: number): Nodes {
  const own = noNodes();
  addNode(own, spansOf(nodes, node), nodes.size[node], weightsOf(nodes, node));
  return own;
}

/** Puts a grown cutting back. Gives what to add to the cutting's node numbers, other than its root's. */
export function graft(nodes: Nodes, node: number, branch: Nodes): number {
  const shift = nodes.left.length - 1;
  const splitsBefore = roomForSplits(nodes, branch.splitsEnd);
  const count = branch.left.length;
  for (let own = 0; own < count; own++) {
    const at = own === 0 ? node : own + shift;
    nodes.left[at] = branch.left[own] && branch.left[own] + shift;
    nodes.splitsAt[at] = branch.splitsAt[own] + splitsBefore;
  }
  for (const field of ["spans", "size", "weights"] as const) {
    append(nodes[field], branch[field], branch[field].length / count);
  }
  nodes.splits.set(branch.splits.subarray(0, branch.splitsEnd), splitsBefore);
  return shift;
}

function append(into: number[], from: number[], start: number): void {
  for (let at = start; at < from.length; at++) into.push(from[at]);
}

/** Gives where the room starts. */
function roomForSplits(nodes: Nodes, count: number): number {
  const start = nodes.splitsEnd;
  nodes.splitsEnd += count;
  if (nodes.splitsEnd > nodes.splits.length) {
    const larger = new Float64Array(2 * nodes.splitsEnd);
    larger.set(nodes.splits.subarray(0, start));
    nodes.splits = larger;
  }
  return start;
}

/** A node's split and then its surrogates, and the side for rows that none can place. */
export interface Splits {
  splits: Split[];
  otherwise: number;
}

export function writeSplits(nodes: Nodes, node: number, { splits, otherwise }: Splits): void {
  let count = 2;
  for (const { levels } of splits) count += 6 + (levels?.length ?? 0);
  let at = roomForSplits(nodes, count);
  const into = nodes.splits;
  nodes.splitsAt[node] = at;
  into[at++] = otherwise;
  into[at++] = splits.length;
  for (const { predictor, threshold, low, improvement, association, levels } of splits) {
    into[at] = predictor;
    into[at + 1] = threshold;
    into[at + 2] = low;
    into[at + 3] = improvement;
    into[at + 4] = association;
    into[at + 5] = levels?.length ?? 0;
    if (levels) into.set(levels, at + 6);
    at += 6 + (levels?.length ?? 0);
  }
}

export function readSplits({ splits: from, splitsAt }: Nodes, node: number): Splits {
  let at = splitsAt[node];
  const otherwise = from[at++];
  const splits: Split[] = [];
  for (let count = from[at++]; count > 0; count--) {
    const levels = from[at + 5] | 0;
    splits.push({
      predictor: from[at] | 0,
      threshold: from[at + 1],
      low: from[at + 2] | 0,
      levels: levels > 0 ? Array.from(from.subarray(at + 6, at + 6 + levels)) : null,
      improvement: from[at + 3],
      association: from[at + 4],
    });
    at += 6 + levels;
  }
  return { splits, otherwise };
}
