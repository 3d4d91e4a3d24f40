import { quote } from "../data/error.js";
import { suggestion } from "../data/names.js";
import { missingTest, parseNumber, type Spelling, truthOf } from "../data/values.js";
import type { Names } from "./resolve.js";
import { Mistake, type Node, type NodeOf, type Ordering } from "./syntax.js";
import {
  type Choice,
  type ColumnTerm,
  type Condition,
  FUNCTIONS,
  type FunctionName,
  resultsOf,
  type Value,
} from "./terms.js";

export type ColumnType = "number" | "text";

/** What a node is before anything asks something of it. A column is `open`: it may hold numbers, text or flags. */
type Nature = "number" | "text" | "condition" | "open";

const ARITHMETIC = ["+", "-", "*", "/", "**"] as const;
const ALL_FUNCTIONS = [...Object.keys(FUNCTIONS), "member", "@NULL"];

const isArithmetic = (operator: string): operator is (typeof ARITHMETIC)[number] =>
  ARITHMETIC.some((known) => known === operator);

const oneOrOther = (when: Condition, value: Value, otherwise: Value): Value => ({
  type: "if",
  cases: [{ when, value }],
  otherwise,
});

/** Turns nodes into terms, by asking of each what its place needs. It throws a `Mistake` where that cannot be. */
export class Checker {
  private readonly names: Names;
  private readonly spelling: Spelling;
  private readonly types: readonly (ColumnType | undefined)[];

  constructor(names: Names, spelling: Spelling, types: readonly (ColumnType | undefined)[]) {
    this.names = names;
    this.spelling = spelling;
    this.types = types;
  }

  /** A condition counts as 1 or 0 among numbers, and as `true` or `false` among labels. */
  value(written: Node, as: ColumnTerm["as"]): Value {
    const node = this.names.expand(written);
    if (this.natureOf(node) === "condition") {
      const [holds, fails] = [true, false].map(
        (truth): Value => (as === "number" ? { type: "number", value: +truth } : { type: "text", value: `${truth}` }),
      );
      return oneOrOther(this.condition(node), holds, fails);
    }
    switch (node.type) {
      case "name":
      case "quoted":
        return this.named(node, as);
      case "text":
        if (as === "number") throw new Mistake(node.at, `expected a number, but found text. ${QUOTES}`);
        return { type: "text", value: node.value };
      case "number":
        if (!Number.isFinite(node.value)) throw new Mistake(node.at, "this number is too large.");
        return { type: "number", value: node.value };
      case "negative": {
        const operand = this.value(node.operand, "number");
        return operand.type === "number" ? { type: "number", value: -operand.value } : { type: "negative", operand };
      }
      case "binary": {
        const [left, right] = [this.value(node.left, "number"), this.value(node.right, "number")];
        return { type: "arithmetic", operator: node.operator as (typeof ARITHMETIC)[number], left, right };
      }
      case "call":
        return this.call(node);
      case "if": {
        const resultsAs = this.natureOf(node) === "number" ? "number" : as;
        return this.choice(node, (result) => this.value(result, resultsAs));
      }
      case "list":
        throw new Mistake(node.at, "a list can stand only in member(x, [a, b]).");
      default:
        return { type: "missing" };
    }
  }

  condition(written: Node): Condition {
    const node = this.names.expand(written);
    if (node.type === "truth") return { type: "truth", value: node.value };
    if (node.type === "not") return { type: "not", operand: this.condition(node.operand) };
    if (node.type === "if") return this.choice(node, (result) => this.condition(result));
    if (node.type === "call" && this.natureOf(node) === "condition") return this.test(node);
    if (node.type === "binary" && !isArithmetic(node.operator)) {
      const { operator, left, right } = node;
      if (operator !== "and" && operator !== "or") return this.comparison(operator, left, right);
      return { type: operator, left: this.condition(left), right: this.condition(right) };
    }
    const operand = this.value(node, "label");
    if (operand.type === "column") return { type: "flag", operand };
    if (node.type === "quoted") throw this.names.unknown(node);
    throw new Mistake(node.at, "expected a condition, but found a value. Compare it with something, as in age > 40.");
  }

  private natureOf(written: Node): Nature {
    const node = this.names.expand(written);
    switch (node.type) {
      case "truth":
      case "not":
        return "condition";
      case "binary":
        return isArithmetic(node.operator) ? "number" : "condition";
      case "call":
        return /^(member|@null)$/i.test(node.name) ? "condition" : "number";
      case "quoted":
        return this.names.find(node) < 0 ? "text" : "open";
      case "if": {
        const natures = resultsOf(node).map((result) => this.natureOf(result));
        return (["text", "number", "condition"] as const).find((nature) => natures.includes(nature)) ?? "open";
      }
      case "negative":
        return "number";
      default:
        return node.type === "number" || node.type === "text" ? node.type : "open";
    }
  }

  private named(node: NodeOf<"name" | "quoted">, as: ColumnTerm["as"]): Value {
    const column = this.names.find(node);
    if (column < 0 && as === "number") throw this.names.unknown(node);
    if (column < 0) return { type: "text", value: node.value };
    if (as === "number" && this.types[column] === "text") {
      throw new Mistake(node.at, `expected a number, but column ${quote(node.value)} holds text.`);
    }
    return { type: "column", column, as };
  }

  private choice<Result>({ cases, otherwise }: NodeOf<"if">, check: (result: Node) => Result): Choice<Result> {
    return {
      type: "if",
      cases: cases.map(({ when, value }) => ({ when: this.condition(when), value: check(value) })),
      otherwise: check(otherwise),
    };
  }

  private call({ at, name: written, operands }: NodeOf<"call">): Value {
    if (!Object.hasOwn(FUNCTIONS, written.toLowerCase())) {
      const remedy = suggestion(ALL_FUNCTIONS, written) || ` The functions are ${ALL_FUNCTIONS.join(", ")}.`;
      throw new Mistake(at, `there is no function ${quote(written)}.${remedy}`);
    }
    const name = written.toLowerCase() as FunctionName;
    const [least, most] = FUNCTIONS[name];
    if (operands.length < least || operands.length > most) {
      const wanted = most === 1 ? "one number" : `${least} to ${most} numbers`;
      throw new Mistake(at, `${name} takes ${wanted}, not ${operands.length}.`);
    }
    return { type: "call", name, operands: operands.map((operand) => this.value(operand, "number")) };
  }

  private test({ at, name, operands }: NodeOf<"call">): Condition {
    const [subject, list] = operands;
    if (name.toLowerCase() === "@null") {
      if (operands.length !== 1) throw new Mistake(at, "@NULL takes one value, as in @NULL(age).");
      this.needColumn(subject);
      return { type: "null", operand: this.value(subject, "label") };
    }
    if (operands.length !== 2 || list.type !== "list" || list.operands.length === 0) {
      throw new Mistake(at, 'member takes a value and a list, as in member(region, ["North", "East"]).');
    }
    this.needColumn(subject);
    const asText = (node: Node): Node => (node.type === "quoted" && !node.bracketed ? { ...node, type: "text" } : node);
    return this.among(subject, list.operands.map(asText), false);
  }

  private comparison(operator: "=" | "/=" | Ordering, first: Node, second: Node): Condition {
    const sides = [this.names.beside(first, second), this.names.beside(second, first)];
    const natures = sides.map((side) => this.natureOf(side));
    const chained = sides.find((side, i) => side.type === "binary" && !side.bracketed && natures[i] === "condition");
    if (chained) throw new Mistake(second.at, 'comparisons cannot be chained. Join them with "and".');
    // With no column on either side, what is in single quotes was meant as one.
    if (sides.every((side, i) => natures[i] === "number" || (natures[i] === "text" && side.type !== "if"))) {
      for (const side of sides) this.needColumn(side);
    }
    const [left, right] = sides;
    if (operator === "=" || operator === "/=") {
      const [subject, other] = /^(truth|text|number)$/.test(left.type) ? [right, left] : sides;
      if (other.type !== "truth") return this.among(subject, [other], operator === "/=");
      return { type: "means", operand: this.value(subject, "label"), value: other.value, negated: operator === "/=" };
    }
    const [low, high] = [left, right].map((side) => this.numberIfWritten(side));
    const as = [low, high].some((side) => this.natureOf(side) === "number") ? "number" : "label";
    const [leftValue, rightValue] = [low, high].map((side) => this.value(this.needPresent(side), as));
    return { type: "order", operator, left: leftValue, right: rightValue, at: left.at };
  }

  private among(subject: Node, choices: Node[], negated: boolean): Condition {
    const word = choices.find((choice) => choice.type === "text" && this.isWord(choice.value));
    if (word && this.natureOf(subject) === "number") {
      throw new Mistake(word.at, `a number is compared with text. ${QUOTES}`);
    }
    // A column that starts with numbers may hold the word further down.
    const operand = this.value(this.needPresent(subject), word ? "text" : "label");
    const values = choices.map((choice) => this.value(this.needPresent(choice), "label"));
    return { type: "among", operand, choices: values, negated };
  }

  private isWord(text: string): boolean {
    return Number.isNaN(numberIn(text, this.spelling)) && truthOf(text) === undefined;
  }

  private numberIfWritten(node: Node): Node {
    const value = node.type === "text" ? numberIn(node.value, this.spelling) : Number.NaN;
    return Number.isNaN(value) ? node : { at: node.at, type: "number", value };
  }

  private needColumn(node: Node): void {
    if (node.type === "quoted" && this.names.find(node) < 0) throw this.names.unknown(node);
  }

  /** Such a comparison would never hold, in silence. */
  private needPresent(node: Node): Node {
    if (node.type !== "missing" && (node.type !== "text" || !missingTest(this.spelling)(node.value))) return node;
    const other = node.type === "text" && node.value.trim() ? ", or list the words for missing with --missing" : "";
    throw new Mistake(node.at, `this means a missing value, and no comparison with one holds. Use @NULL(x)${other}.`);
  }
}

const QUOTES = "If a column is meant, write its name in single quotes and brackets, as in ('credit limit').";

/** The number that some text in an expression stands for, written as in the table or with a decimal point; else NaN. */
export function numberIn(text: string, { decimal }: Spelling): number {
  const readings = [decimal ?? "point", "point", "comma"] as const;
  return readings.map((mark) => parseNumber(text, mark)).find(Number.isFinite) ?? Number.NaN;
}
