import { type HierarchyPointNode, hierarchy, tree } from "d3-hierarchy";
import { sum } from "../../measures/ratio.js";
import type { TreeFit, TreeNode } from "../../tree/result.js";
import { fitLines } from "./picture.js";

/** A card is as high as its bar and padding, and a line for each row of its text. */
export const CARD = { width: 190, padding: 10, line: 15, bare: 23, across: 38, down: 8, margin: 12 };

const MOST_HEADING_LINES = 3;
const FIRST_DEPTH = 5;

export interface PlacedNode {
  /** Its position in the fit's nodes. */
  index: number;
  node: TreeNode;
  /** The middle of its card's left edge. */
  x: number;
  y: number;
  height: number;
  heading: string[];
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
  const shown = hierarchy(0, (index) => (folded.has(index) ? [] : childrenAt(nodes[index], size)));
  const cards: Pick<PlacedNode, "heading" | "height">[] = [];
  for (const { data: index } of shown) {
    const heading = fitLines(
      nodes[index].condition || "All rows",
      12,
      CARD.width - 2 * CARD.padding,
      MOST_HEADING_LINES,
    );
    // Under the heading come its figures and, for a leaf, what it predicts.
    cards[index] = { heading, height: CARD.bare + CARD.line * (heading.length + (leaves[index] === 1 ? 2 : 1)) };
  }
  const root = tree<number>()
    .nodeSize([1, CARD.width + CARD.across])
    .separation((a, b) => (cards[a.data].height + cards[b.data].height) / 2 + CARD.down)(shown);
  const top = Math.min(...root.descendants().map((point) => point.x - cards[point.data].height / 2));
  const placed = new Map<HierarchyPointNode<number> | null, PlacedNode>();
  root.eachBefore((point) => {
    const index = point.data;
    placed.set(point, {
      index,
      node: nodes[index],
      ...cards[index],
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
    height: Math.max(...all.map(({ y, height }) => y + height / 2)) + CARD.margin,
  };
}

/** The nodes to fold so that at most `most` ends show, within the width of a screen. The branches with the most rows stay open. */
export function foldedToFit({ nodes }: TreeFit, size: number, most: number): Set<number> {
  const isSplit = (index: number) => childrenAt(nodes[index], size).length > 0;
  // A parent has more rows than its children, so it always opens before them.
  const splits = [...nodes.keys()].filter(isSplit).sort((a, b) => nodes[b].rows - nodes[a].rows);
  return new Set(splits.filter((index, place) => place >= most - 1 || nodes[index].depth >= FIRST_DEPTH));
}
