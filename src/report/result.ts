import type { Evaluation } from "../evaluation/result.js";
import type { TreeFit } from "../tree/result.js";

/** Whatever can be reported. */
export type Result = Evaluation | TreeFit;

/** The command that gives it. */
export type Verb = "evaluate" | "tree";

export const isTreeFit = (result: Result): result is TreeFit => "evaluation" in result;

export const evaluationOf = (result: Result): Evaluation => (isTreeFit(result) ? result.evaluation : result);
