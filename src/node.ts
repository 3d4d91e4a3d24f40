export { CutlineError } from "./data/error.js";
export { type EvaluateFileOptions, evaluateFile } from "./jobs/evaluate.js";
export { type PredictedRows, type PredictFileOptions, predictFile } from "./jobs/predict.js";
export { type SelectFileOptions, type Selection, selectFile } from "./jobs/select.js";
export { type FitTreeFileOptions, fitTreeFile } from "./jobs/tree.js";
export type { ReadOptions } from "./sources/relation.js";
export type { RunOptions } from "./sources/session.js";
export type { Destination } from "./sources/write-rows.js";
export type { Progress } from "./work/work.js";
