// Each case takes a number of rows, prepares its input, and gives the call to time.
import { tableFromArrays } from "apache-arrow";
import { evaluate, fitTree, predict } from "cutline";
import { toHtml, toSvg, toText, toWorkbook } from "cutline/report";
import { seededRandom } from "../test/support/random.js";
import { SHAPES } from "../test/support/scored.js";
import { asRows, manyModels, scoredColumns, treeColumns } from "./inputs.js";

export const USUAL = {
  target: "bought",
  models: ["boost", "logit", "tree"],
  weight: "weight",
  revenue: "revenue",
  cost: 5,
};

const evaluating =
  (options, form = (columns) => columns) =>
  (rows) => {
    const data = form(scoredColumns(rows));
    return () => evaluate(data, { ...USUAL, ...options });
  };

const rendering = (render) => (rows) => {
  const result = evaluate(scoredColumns(rows), USUAL);
  return () => render(result);
};

export const LIBRARY = {
  "three models, typed columns": evaluating({}),
  "row objects": evaluating({}, asRows),
  "an Arrow table": evaluating({}, tableFromArrays),
  "paired tests": evaluating({ compare: true }),
  "500 groups": evaluating({ by: "store" }),
  "100 predicted classes": evaluating({ target: "kind", models: [{ predicted: "guess" }] }),
  "50 models (rows / 10)": (rows) => {
    const data = manyModels(rows / 10, 50);
    return () => evaluate(data, { target: "bought", models: Object.keys(data).slice(1) });
  },
  toText: rendering(toText),
  toHtml: rendering(toHtml),
  toSvg: rendering(toSvg),
  toWorkbook: rendering(toWorkbook),
};

const shaped = (shape, sorted) => (rows) => {
  const random = seededRandom(4);
  const uniform = Float64Array.from({ length: rows }, random);
  if (sorted) uniform.sort();
  const data = { hit: Uint8Array.from(uniform, (u) => random() < u / 3), score: uniform.map(shape) };
  return () => evaluate(data, { target: "hit", models: ["score"] });
};

export const SCORE_SHAPES = {
  ...Object.fromEntries(Object.entries(SHAPES).map(([name, shape]) => [name, shaped(shape, false)])),
  sorted: shaped(SHAPES.uniform, true),
};

const fitting = (recipe, options) => (rows) => {
  const { weight, ...data } = treeColumns(rows / 10, recipe);
  return () => fitTree(options?.weight ? { ...data, weight } : data, { target: "y", ...options });
};

export const TREES = {
  "ten folds (rows / 10)": fitting({}),
  "no folds (rows / 10)": fitting({}, { folds: 0 }),
  "weights (rows / 10)": fitting({}, { weight: "weight" }),
  "missing values (rows / 10)": fitting({ missing: 0.1 }),
  "text predictors (rows / 10)": fitting({ text: true }),
  "seven classes (rows / 10)": fitting({ classes: 7 }, { hit: 6 }),
  predict: (rows) => {
    const { model } = fitTree(treeColumns(20_000), { target: "y", folds: 0, leaves: 200 });
    const data = treeColumns(rows);
    return () => predict(model, data);
  },
};
