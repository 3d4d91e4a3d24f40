import { type Data, memoryTable } from "../data/memory-table.js";
import { sum } from "../measures/ratio.js";
import { runInPlace } from "../work/work.js";
import { checkModel } from "./model.js";
import type { ModelLeaf, TreeFit, TreeModel } from "./result.js";
import { fieldsOfModel, Router } from "./router.js";

/** One entry per row, in the columns that `evaluate` recognises. */
export interface Predictions {
  predicted: string[];
  [probability: `probability(${string})`]: Float64Array;
  leaf: Int32Array;
}

export const probabilityColumn = (name: string) => `probability(${name})` as const;

/** Each class's plain share of the leaf's weight. */
export function probabilitiesOf({ weights }: Pick<ModelLeaf, "weights">): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Scores rows with a fitted or saved tree. The data is never changed. Bad input throws a `CutlineError`. */
export function predict(model: TreeModel | TreeFit, data: Data): Predictions {
  const checked = checkModel(model);
  const table = memoryTable(data, checked.spelling);
  const router = new Router(checked);
  const leaf = router.route(runInPlace(table.read(fieldsOfModel(checked, table.names))));
  const classes = router.leaves.map((own) => own.class);
  const shares = router.leaves.map(probabilitiesOf);
  const predicted = new Array<string>(leaf.length);
  for (let row = 0; row < leaf.length; row++) predicted[row] = classes[leaf[row] - 1];
  const probabilities = checked.classes.map((name, index) => {
    const ofLeaf = Float64Array.from(shares, (own) => own[index]);
    return [probabilityColumn(name), perRow(leaf, ofLeaf)];
  });
  return { predicted, ...Object.fromEntries(probabilities), leaf };
}

function perRow(leaves: Int32Array, ofLeaf: Float64Array): Float64Array {
  const column = new Float64Array(leaves.length);
  for (let row = 0; row < leaves.length; row++) column[row] = ofLeaf[leaves[row] - 1];
  return column;
}
