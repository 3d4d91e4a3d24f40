import type { Spelling } from "../data/values.js";
import { MODEL_FORMAT } from "./model.js";
import { type Nodes, readSplits, weightsOf } from "./nodes.js";
import { LEFT, RIGHT } from "./placing.js";
import type { Predictor } from "./predictors.js";
import type { Pricing } from "./pricing.js";
import type { Split } from "./problem.js";
import { leavesOf } from "./pruning.js";
import type { Leaf, ModelBranch, ModelNode, ModelSplit, TreeFit, TreeNode, TreeSize } from "./result.js";
import { conditionOf, leftConditionOf, levelsOn, narrowed, type Rule, wordsOf } from "./rules.js";
import type { Training } from "./training.js";

/** The grown tree, and the size at which it is cut. */
export interface Chosen {
  nodes: Nodes;
  splitFrom: Int32Array;
  chosen: number;
  pricing: Pricing;
}

/** A result holds the nodes of trees up to three times the chosen size, within these numbers of leaves. */
const SHOWN_LEAVES = { least: 100, most: 1000 };

const nameOfSide = (side: number) => (side === LEFT ? "left" : "right");

/** The chosen tree: as it is saved, its leaves in words, and what each predictor adds to it. */
export function describeChosen(
  { nodes, splitFrom, chosen, pricing }: Chosen,
  { target, hit, predictors }: Training,
  { missing, decimal, letterCase }: Spelling,
): Pick<TreeFit, "model" | "leaves" | "importance"> {
  const saved: ModelNode[] = [];
  const leaves: Leaf[] = [];
  const improvements = predictors.map(() => 0);
  const used = predictors.map(() => false);

  function visit(node: number, rule: Rule): number {
    if (splitFrom[node] > chosen) {
      const id = leaves.length + 1;
      const name = target.classes[pricing.classOf(nodes.weights, node)];
      leaves.push({ id, class: name, weights: weightsOf(nodes, node), rows: nodes.size[node], rule: wordsOf(rule) });
      return saved.push({ leaf: id, class: name, weights: weightsOf(nodes, node) }) - 1;
    }
    const { splits, otherwise } = readSplits(nodes, node);
    for (const { predictor, improvement } of splits) {
      improvements[predictor] += improvement;
      used[predictor] = true;
    }
    const savedSplits = splits.map((split) => savedSplit(split, predictors[split.predictor]));
    const branch: ModelBranch = { splits: savedSplits, otherwise: nameOfSide(otherwise), left: 0, right: 0 };
    const position = saved.push(branch) - 1;
    branch.left = visit(nodes.left[node], narrowed(rule, splits[0], LEFT, predictors));
    branch.right = visit(nodes.left[node] + 1, narrowed(rule, splits[0], RIGHT, predictors));
    return position;
  }

  visit(0, []);
  const most = Math.max(...improvements);
  return {
    model: {
      ...MODEL_FORMAT,
      target: target.column,
      classes: target.classes,
      hit: target.classes[hit],
      spelling: { ...(missing && { missing }), ...(decimal && { decimal }), ...(letterCase && { letterCase }) },
      predictors: predictors.filter((_, index) => used[index]).map(({ name, type }) => ({ name, type })),
      nodes: saved,
    },
    leaves,
    importance: predictors
      .map(({ name }, index) => ({ predictor: name, relative: most > 0 ? 100 * (improvements[index] / most) : 0 }))
      .sort((a, b) => b.relative - a.relative),
  };
}

function savedSplit(split: Split, predictor: Predictor): ModelSplit {
  if (!split.levels) return { predictor: predictor.name, threshold: split.threshold, low: nameOfSide(split.low) };
  return {
    predictor: predictor.name,
    left: levelsOn(split, LEFT, predictor),
    right: levelsOn(split, RIGHT, predictor),
  };
}

/** Enough of the larger tree to look at the sizes around the chosen one. */
export function describeShown(
  { nodes, splitFrom, chosen, pricing }: Chosen,
  { target, predictors }: Training,
  sequence: TreeSize[],
): Pick<TreeFit, "nodes" | "largestShown"> {
  const wanted = Math.max(SHOWN_LEAVES.least, 3 * sequence[chosen].leaves);
  const largestShown = sequence.findLastIndex(({ leaves }) => leaves <= Math.min(wanted, SHOWN_LEAVES.most));
  const ids = new Map(leavesOf(nodes, splitFrom, chosen).map((node, index) => [node, index + 1]));
  const shown: TreeNode[] = [];

  function visit(node: number, parent: number | null, condition: string, rule: Rule): number {
    const own: TreeNode = {
      parent,
      depth: parent === null ? 0 : shown[parent].depth + 1,
      condition,
      rule: wordsOf(rule),
      class: target.classes[pricing.classOf(nodes.weights, node)],
      weights: weightsOf(nodes, node),
      rows: nodes.size[node],
      leaf: ids.get(node) ?? null,
      split: null,
    };
    const position = shown.push(own) - 1;
    if (splitFrom[node] > largestShown) return position;
    const [primary, ...surrogates] = readSplits(nodes, node).splits;
    const child = (side: number) =>
      visit(
        nodes.left[node] + side,
        position,
        conditionOf(primary, side, predictors),
        narrowed(rule, primary, side, predictors),
      );
    own.split = {
      left: child(LEFT),
      right: child(RIGHT),
      from: splitFrom[node],
      predictor: predictors[primary.predictor].name,
      improvement: primary.improvement,
      surrogates: (splitFrom[node] <= chosen ? surrogates : []).map((surrogate) => ({
        condition: leftConditionOf(surrogate, predictors),
        association: surrogate.association,
      })),
    };
    return position;
  }

  visit(0, null, "", []);
  return { nodes: shown, largestShown };
}
