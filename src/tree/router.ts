import { findColumn, fold, tidy } from "../data/names.js";
import { type Column, entriesOf, type Field, isNumbers } from "../data/table.js";
import { missingTest, truthOf } from "../data/values.js";
import { lookUp } from "../data/vocabulary.js";
import { type Partition, partitionOf } from "./partition.js";
import { LEFT, Placer, RIGHT, type Test, type Values } from "./placing.js";
import type { ModelBranch, ModelLeaf, ModelPredictor, ModelSplit, Side, TreeModel } from "./result.js";

/** What to read for a model from a table with these columns. A column that is not there is refused. */
export function fieldsOfModel({ predictors }: TreeModel, names: readonly string[]): Field[] {
  const flag = "The model's predictors";
  // A tree of one leaf asks nothing of a row, but the rows must still be counted.
  if (predictors.length === 0) return [{ source: names[0] ?? "", kind: "text", flag }];
  return predictors.map(({ name, type }) => ({
    source: names[findColumn(names, name, flag)],
    kind: type === "number" || type === "code" ? "number" : "text",
    flag,
  }));
}

/** Few enough rows for their values to stay in the cache from one node to the next. */
const ROWS_PER_DESCENT = 2 ** 15;

const sideOf = (side: Side) => (side === "left" ? LEFT : RIGHT);

type LevelKey = string | number | boolean | undefined;

/** Finds each row's leaf, batch by batch. */
export class Router {
  /** Leaf `id` is at `id - 1`. */
  readonly leaves: ModelLeaf[] = [];
  private readonly model: TreeModel;
  private readonly positions: Map<string, number>;
  /** For each predictor, a number for each level that the model names. */
  private readonly levels: Map<LevelKey, number>[];
  /** For each predictor, the level of each label met so far, shifted by one for missing. */
  private readonly met: { values: string[]; levels: Int32Array }[] = [];
  /** For each node, made when a row first needs them. */
  private readonly primaries: (Test | undefined)[];
  private readonly surrogates: (Test[] | undefined)[];
  private readonly placer: Placer;
  private readonly partition: Partition;
  /** Rows move between the two halves as they go down. */
  private readonly rows = new Int32Array(2 * ROWS_PER_DESCENT);

  /** The model has been checked. */
  constructor(model: TreeModel) {
    this.model = model;
    this.positions = new Map(model.predictors.map(({ name }, index) => [name, index]));
    this.levels = model.predictors.map(() => new Map());
    this.primaries = new Array(model.nodes.length);
    this.surrogates = new Array(model.nodes.length);
    for (const node of model.nodes) {
      if ("leaf" in node) this.leaves[node.leaf - 1] = node;
      else for (const split of node.splits) if (!("threshold" in split)) this.testOf(split);
    }
    this.placer = new Placer(ROWS_PER_DESCENT, Math.max(0, ...this.levels.map(({ size }) => size)));
    this.partition = partitionOf(this.rows, this.placer.side);
  }

  /** Each row's leaf id. The columns follow `fieldsOfModel`; a column's labels may grow from batch to batch. */
  route(columns: Column[]): Int32Array {
    const leaves = new Int32Array(entriesOf(columns[0]).length);
    const values = this.model.predictors.map((_, predictor) => this.valuesOf(predictor, columns[predictor]));
    for (let start = 0; start < leaves.length; start += ROWS_PER_DESCENT) {
      const own = leaves.subarray(start, start + ROWS_PER_DESCENT);
      for (let row = 0; row < own.length; row++) this.rows[row] = row;
      const batch = values.map((column) => column.subarray(start));
      this.descend(0, 0, own.length, batch, own);
    }
    return leaves;
  }

  private descend(index: number, start: number, end: number, columns: Values[], leaves: Int32Array): void {
    const { rows, placer } = this;
    const node = this.model.nodes[index];
    if ("leaf" in node) {
      for (let at = start; at < end; at++) leaves[rows[at]] = node.leaf;
      return;
    }
    this.primaries[index] ??= this.testOf(node.splits[0]);
    const primary = this.primaries[index];
    placer.place(primary, columns[primary.predictor], rows, start, end);
    if (placer.waiting > 0) placer.placeWaiting(this.surrogatesOf(index, node), columns, sideOf(node.otherwise));
    const first = start ^ ROWS_PER_DESCENT;
    const middle = first + placer.countLeft(rows, start, end);
    const last = first + end - start;
    this.partition(start, end, first, middle);
    if (middle > first) this.descend(node.left, first, middle, columns, leaves);
    if (last > middle) this.descend(node.right, middle, last, columns, leaves);
  }

  private surrogatesOf(index: number, { splits }: ModelBranch): Test[] {
    this.surrogates[index] ??= splits.slice(1).map((split) => this.testOf(split));
    return this.surrogates[index];
  }

  private testOf(split: ModelSplit): Test {
    const predictor = this.positions.get(split.predictor) as number;
    if ("threshold" in split) return { predictor, threshold: split.threshold, low: sideOf(split.low), levels: null };
    const known = this.levels[predictor];
    const numberOf = (level: string) => {
      const key = this.keyOf(this.model.predictors[predictor], level);
      if (!known.has(key)) known.set(key, known.size);
      return 2 * (known.get(key) as number);
    };
    const levels = [...split.left.map(numberOf), ...split.right.map((level) => numberOf(level) + RIGHT)];
    return { predictor, threshold: 0, low: LEFT, levels };
  }

  /** What the spellings of one level have in common. */
  private keyOf({ type }: ModelPredictor, level: string): LevelKey {
    if (type === "code") return Number(level);
    if (type === "flag") return truthOf(level);
    return this.model.spelling.letterCase === "keep" ? tidy(level) : fold(level);
  }

  private valuesOf(predictor: number, column: Column): Values {
    const about = this.model.predictors[predictor];
    const known = this.levels[predictor];
    if (isNumbers(column)) return about.type === "number" ? column : levelsOfCodes(column, known);
    const before = this.met[predictor]?.values === column.values ? this.met[predictor].levels : Int32Array.of(-1);
    let levels = before;
    if (before.length <= column.values.length) {
      const isMissing = missingTest(this.model.spelling);
      const levelOf = (label: string) => (isMissing(label) ? -1 : (known.get(this.keyOf(about, label)) ?? -1));
      levels = new Int32Array(column.values.length + 1);
      levels.set(before);
      levels.set(column.values.slice(before.length - 1).map(levelOf), before.length);
      this.met[predictor] = { values: column.values, levels };
    }
    return lookUp(column.codes, levels, new Int32Array(column.codes.length));
  }
}

function levelsOfCodes(codes: Float64Array, known: Map<LevelKey, number>): Int32Array {
  const levels = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) levels[row] = known.get(codes[row]) ?? -1;
  return levels;
}
