import * as v from "valibot";
import { CutlineError, quote } from "../data/error.js";
import { spellingEntries } from "../evaluation/options.js";
import { TREE_LIMITS } from "./options.js";
import type { ModelPredictor, TreeModel } from "./result.js";

export const MODEL_FORMAT = { format: "cutline-tree", version: 1 } as const;

const HEAD = v.object({
  target: v.string(),
  classes: v.pipe(v.array(v.string()), v.minLength(2)),
  hit: v.string(),
  spelling: v.partial(v.object(spellingEntries)),
  predictors: v.array(v.object({ name: v.string(), type: v.picklist(["number", "text", "code", "flag"]) })),
  nodes: v.pipe(v.array(v.unknown()), v.nonEmpty()),
});

type Loose = Record<string, unknown>;

const isObject = (value: unknown): value is Loose => typeof value === "object" && value !== null;
const isSide = (value: unknown) => value === "left" || value === "right";
const areTexts = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === "string");
const areDistinct = (names: string[]) => new Set(names).size === names.length;

/**
 * A saved tree, or the one inside a whole result, once it is known to be sound. `subject` begins each message, as in
 * `The model "m.json"`.
 */
export function checkModel(given: unknown, subject = "The model"): TreeModel {
  const model = isObject(given) && isObject(given.model) ? given.model : given;
  const refusal = (problem: string) => new CutlineError("bad-model", `${subject} ${problem}`);
  if (!isObject(model) || model.format !== MODEL_FORMAT.format) {
    throw refusal("is not a tree that cutline saved. Make one with cutline tree --save model.json.");
  }
  if (typeof model.version === "number" && model.version > MODEL_FORMAT.version) {
    throw refusal(
      `has format version ${model.version}, from a newer cutline. This one reads version ${MODEL_FORMAT.version}: update it.`,
    );
  }
  const fault = faultOf(model);
  if (fault) throw refusal(`is damaged: ${fault}. Save it again with cutline tree --save.`);
  return model as unknown as TreeModel;
}

function faultOf(model: Loose): string | null {
  if (model.version !== MODEL_FORMAT.version) return 'its "version" is missing or wrong';
  const { success, output, issues } = v.safeParse(HEAD, model);
  if (!success) return `its ${quote(v.getDotPath(issues[0]) ?? "")} is missing or wrong`;
  const { classes, hit, predictors, nodes } = output;
  if (!areDistinct(classes) || !classes.includes(hit)) return "its classes repeat, or lack the hit";
  if (!areDistinct(predictors.map(({ name }) => name))) return "it lists a predictor twice";
  return faultOfNodes(nodes, classes, new Map(predictors.map(({ name, type }) => [name, type])));
}

type Types = Map<unknown, ModelPredictor["type"]>;

/** A large tree has a hundred thousand splits, too many to put through a schema before each prediction. */
function faultOfNodes(nodes: unknown[], classes: string[], types: Types): string | null {
  const depths = new Map<unknown, number>([[0, 0]]);
  const leaves = new Set<unknown>();
  for (const [index, node] of nodes.entries()) {
    const depth = depths.get(index);
    if (!isObject(node) || depth === undefined || depth > TREE_LIMITS.depth)
      return `node ${index} is no part of the tree`;
    if ("leaf" in node) {
      if (leaves.has(node.leaf) || !isLeaf(node, classes, (nodes.length + 1) / 2)) {
        return `node ${index} lacks a leaf's own number, class or weights`;
      }
      leaves.add(node.leaf);
      continue;
    }
    const { splits, otherwise } = node;
    if (!Array.isArray(splits) || !splits[0] || !splits.every((split) => isSplit(split, types)) || !isSide(otherwise)) {
      return `node ${index} has a split that cannot be applied`;
    }
    for (const child of [node.left, node.right]) {
      if (!isWithin(child, index + 1, nodes.length - 1) || depths.has(child)) return `node ${index} lacks a child`;
      depths.set(child, depth + 1);
    }
  }
  return null;
}

const isWithin = (value: unknown, least: number, most: number) =>
  typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;

function isLeaf({ leaf, class: name, weights }: Loose, classes: string[], leaves: number): boolean {
  return (
    isWithin(leaf, 1, leaves) &&
    classes.includes(name as string) &&
    Array.isArray(weights) &&
    weights.length === classes.length &&
    weights.every((weight) => Number.isFinite(weight) && weight >= 0) &&
    weights.some((weight) => weight > 0)
  );
}

function isSplit(split: unknown, types: Types): boolean {
  if (!isObject(split) || !types.has(split.predictor)) return false;
  if (types.get(split.predictor) === "number") return Number.isFinite(split.threshold) && isSide(split.low);
  if ("threshold" in split || !areTexts(split.left) || !areTexts(split.right)) return false;
  const sides = [split.left, split.right] as string[][];
  const isCode = types.get(split.predictor) === "code";
  return sides.every((levels) => levels.length > 0 && !(isCode && levels.some((level) => Number.isNaN(Number(level)))));
}
