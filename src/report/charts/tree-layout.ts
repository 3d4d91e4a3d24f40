import { type HierarchyPointNode, hierarchy, tree } from "d3-hierarchy";
import { sum } from "../../measures/ratio.js";
import type { TreeFit, TreeNode } from "../../tree/result.js";

export const CARD = { width: 212, height: 52, across: 36, down: 9, margin: 12 };

export interface PlacedNode {
  /** Its position in the fit's nodes. */
  index: number;
  node: TreeNode;
  /** Its card's top left corner. */
  x: number;
  y: number;
  parent: PlacedNode | null;
  /** How many leaves it has at this size: 1 for a leaf. */
  leaves: number;
  isFolded: boolean;
}

export interface TreeLayout {
  nodes: PlacedNode[];
  width: number;
  height: number;
}

/** A node's children in tree number `size` of the sequence. */
const childrenAt = ({ split }: TreeNode, size: number) =>
  split && split.from <= size ? [split.left, split.right] : [];

/** The root is on the left, so that each leaf has a line of its own for its words, however many there are. */
export function layOutTree({ nodes }: TreeFit, size: number, folded: ReadonlySet<number>): TreeLayout {
  const leaves = nodes.map(() => 1);
  for (let index = nodes.length - 1; index >= 0; index--) {
    leaves[index] = sum(childrenAt(nodes[index], size).map((child) => leaves[child])) || 1;
  }
  const root = tree<number>()
    .nodeSize([CARD.height + CARD.down, CARD.width + CARD.across])
    .separation(() => 1)(hierarchy(0, (index) => (folded.has(index) ? [] : childrenAt(nodes[index], size))));
  const top = Math.min(...root.leaves().map((point) => point.x));
  const placed = new Map<HierarchyPointNode<number> | null, PlacedNode>();
  root.eachBefore((point) => {
    const index = point.data;
    placed.set(point, {
      index,
      node: nodes[index],
      x: CARD.margin + point.y,
      y: CARD.margin + point.x - top,
      parent: placed.get(point.parent) ?? null,
      leaves: leaves[index],
      isFolded: !point.children && leaves[index] > 1,
    });
  });
  const all = [...placed.values()];
  return {
    nodes: all,
    width: Math.max(...all.map(({ x, isFolded }) => x + (isFolded ? CARD.across : 0))) + CARD.width + CARD.margin,
    height: Math.max(...all.map(({ y }) => y)) + CARD.height + CARD.margin,
  };
}

/** The nodes to fold so that at most `most` ends show. The branches with the most rows stay open. */
export function foldedToFit({ nodes }: TreeFit, size: number, most: number): Set<number> {
  const isSplit = (index: number) => childrenAt(nodes[index], size).length > 0;
  // A parent has more rows than its children, so it always opens before them.
  const splits = [...nodes.keys()].filter(isSplit).sort((a, b) => nodes[b].rows - nodes[a].rows);
  return new Set(splits.slice(most - 1));
}
