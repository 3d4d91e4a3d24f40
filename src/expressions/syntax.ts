import { CutlineError } from "../data/error.js";

export type Ordering = "<" | "<=" | ">" | ">=";
export type Arithmetic = "+" | "-" | "*" | "/" | "**";
export type Operator = "or" | "and" | "=" | "/=" | Ordering | Arithmetic;

/** An expression as it was written. `at` is the place that an error in it points at. */
export type Node = { at: number; bracketed?: boolean } & (
  | { type: "number"; value: number }
  | { type: "truth"; value: boolean }
  | { type: "text"; value: string }
  /** In single quotes: a column or text. */
  | { type: "quoted"; value: string }
  | { type: "name"; value: string }
  | { type: "missing" }
  | { type: "not" | "negative"; operand: Node }
  | { type: "binary"; operator: Operator; left: Node; right: Node }
  | { type: "call"; name: string; operands: Node[] }
  | { type: "list"; operands: Node[] }
  | { type: "if"; cases: { when: Node; value: Node }[]; otherwise: Node }
);

export type NodeOf<Type extends Node["type"]> = Node & { type: Type };

export const EXPRESSION_LIMITS = {
  characters: 20_000,
  /** Brackets, functions and `if`s inside one another. */
  nesting: 50,
  /** Operations that each need the one before, as in a long sum. */
  chain: 250,
} as const;

export function childrenOf(node: Node): Node[] {
  if ("operand" in node) return [node.operand];
  if ("operands" in node) return node.operands;
  if (node.type === "binary") return [node.left, node.right];
  return node.type === "if" ? [...node.cases.flatMap(({ when, value }) => [when, value]), node.otherwise] : [];
}

/** What is wrong, and where, before it is known which flag and text to show it in. */
export class Mistake extends Error {
  readonly at: number;

  constructor(at: number, message: string) {
    super(message);
    this.at = at;
  }
}

const SHOWN_EACH_SIDE = 50;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60\p{Emoji_Presentation}]/gu;

/** The message, then the expression, then a caret under the place. */
export function badExpression(flag: string, source: string, { at, message }: Mistake): CutlineError {
  const line = source.replace(/[\p{Cc}\u2028\u2029]/gu, " ");
  const [start, end] = [Math.max(0, at - SHOWN_EACH_SIDE), at + SHOWN_EACH_SIDE];
  const before = (start > 0 ? "…" : "") + line.slice(start, at);
  const after = line.slice(at, end) + (end < line.length ? "…" : "");
  const indent = before.replace(/\p{M}/gu, "").replace(WIDE, "  ").replace(/./gu, " ");
  return new CutlineError("bad-expression", `${flag}: ${message}\n  ${before}${after}\n  ${indent}^`);
}
