import type { Arithmetic, Ordering } from "./syntax.js";

// An expression whose names and types have been checked, and whose conversions are spelt out.

/** How many numbers each function takes, at least and at most. */
export const FUNCTIONS = {
  abs: [1, 1],
  sqrt: [1, 1],
  log: [1, 1],
  log10: [1, 1],
  exp: [1, 1],
  round: [1, 1],
  min: [2, 100],
  max: [2, 100],
} as const;

export type FunctionName = keyof typeof FUNCTIONS;

/** A `label` is read as numbers if every value is one, else as text; that shows only when the table is read. */
export interface ColumnTerm {
  type: "column";
  column: number;
  as: "number" | "label" | "text";
}

/** A number or text. */
export type Value =
  | ColumnTerm
  | { type: "number"; value: number }
  | { type: "text"; value: string }
  | { type: "missing" }
  | { type: "negative"; operand: Value }
  | { type: "arithmetic"; operator: Arithmetic; left: Value; right: Value }
  | { type: "call"; name: FunctionName; operands: Value[] }
  | Choice<Value>;

export interface Choice<Result> {
  type: "if";
  cases: { when: Condition; value: Result }[];
  otherwise: Result;
}

export type Condition =
  | { type: "truth"; value: boolean }
  /** A column of flag words. */
  | { type: "flag"; operand: ColumnTerm }
  /** Compared with `true` or `false`. */
  | { type: "means"; operand: Value; value: boolean; negated: boolean }
  | { type: "null"; operand: Value }
  | { type: "not"; operand: Condition }
  | { type: "and" | "or"; left: Condition; right: Condition }
  | { type: "order"; operator: Ordering; left: Value; right: Value; at: number }
  /** `=` and `member`, or `/=` when negated. */
  | { type: "among"; operand: Value; choices: Value[]; negated: boolean }
  | Choice<Condition>;

export type Term = { condition: Condition } | { value: Value };

export const resultsOf = <Result>(choice: { cases: { value: Result }[]; otherwise: Result }): Result[] => [
  ...choice.cases.map(({ value }) => value),
  choice.otherwise,
];

/** Every column that a term reads. */
export function columnsIn(part: object): ColumnTerm[] {
  if ("type" in part && part.type === "column") return [part as ColumnTerm];
  return Object.values(part).flatMap((inner) => (typeof inner === "object" ? columnsIn(inner) : []));
}
