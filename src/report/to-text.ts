import { isTreeFit, type Result } from "./result.js";
import { evaluationToText, type TextOptions } from "./text.js";
import { treeToText } from "./tree-text.js";

/** The summary that the command prints: the answer first, in lines of at most 100 columns. */
export const toText = (result: Result, options?: TextOptions): string =>
  isTreeFit(result) ? treeToText(result, options) : evaluationToText(result, options);
