import { sqlNumber, sqlText } from "../data/formulas.js";
import { type Choice, type ColumnTerm, type Condition, resultsOf, type Value } from "./terms.js";

/** The conditions whose SQL depends on how a table spells its values. */
export type Test = Condition & { type: "flag" | "means" | "null" | "order" | "among" };

/** It never gives NULL, so it can be negated. */
export const fails = (condition: string): string => `(CASE WHEN ${condition} THEN 1 ELSE 0 END = 0)`;

/**
 * Writes terms as SQL. NULL is a missing value, and a condition that is NULL does not hold. Every name and value
 * is quoted, and every result can stand as an operand without more brackets.
 */
export abstract class SqlWriter {
  protected abstract column(term: ColumnTerm): string;
  protected abstract holdsNumbers(term: ColumnTerm): boolean;
  protected abstract test(test: Test): string;
  protected abstract asText(number: string): string;
  protected abstract missingNumber: string;
  /** Lets `use` repeat an operand, without the SQL doubling at each level of nesting. */
  protected abstract share(sql: string, use: (operand: string) => string): string;
  /** A number for comparing. Arithmetic passes NaN on by itself. */
  protected abstract number(value: Value): string;

  isNumber(value: Value): boolean {
    if (value.type === "column") return this.holdsNumbers(value);
    return value.type === "if" ? resultsOf(value).every((result) => this.isNumber(result)) : value.type !== "text";
  }

  value(value: Value): string {
    switch (value.type) {
      case "column":
        return this.column(value);
      case "number":
        return value.value < 0 ? `(${sqlNumber(value.value)})` : sqlNumber(value.value);
      case "text":
        return sqlText(value.value);
      case "missing":
        return this.missingNumber;
      case "negative":
        return `(-${this.value(value.operand)})`;
      case "arithmetic":
        return this.arithmetic(value);
      case "call":
        return this.call(value);
      case "if":
        return this.isNumber(value)
          ? this.choice(value, (result) => this.value(result))
          : this.choice(value, (result) => this.text(result));
    }
  }

  text(value: Value): string {
    if (value.type === "number") return sqlText(String(value.value));
    return this.isNumber(value) ? this.asText(this.number(value)) : this.value(value);
  }

  condition(condition: Condition): string {
    switch (condition.type) {
      case "truth":
        return condition.value ? "(1 = 1)" : "(1 = 0)";
      case "not":
        return fails(this.condition(condition.operand));
      case "and":
      case "or":
        return `(${this.condition(condition.left)} ${condition.type.toUpperCase()} ${this.condition(condition.right)})`;
      case "if":
        return `(${this.choice(condition, (result) => `CASE WHEN ${this.condition(result)} THEN 1 END`)} = 1)`;
      default:
        return this.test(condition);
    }
  }

  private choice<Result>({ cases, otherwise }: Choice<Result>, write: (result: Result) => string): string {
    const whens = cases.map(({ when, value }) => `WHEN ${this.condition(when)} THEN ${write(value)}`);
    return `(CASE ${whens.join(" ")} ELSE ${write(otherwise)} END)`;
  }

  private arithmetic({ operator, left, right }: Value & { type: "arithmetic" }): string {
    if (operator === "**") {
      return this.shareAll([left, right], ([base, power]) => {
        const defined = `${base} > 0 OR (${base} = 0 AND ${power} >= 0) OR (${base} < 0 AND ${power} = FLOOR(${power}))`;
        // Engines differ on one to an infinite power.
        return `(CASE WHEN ABS(${base}) = 1 AND ABS(${power}) > 1e300 THEN 1e0 WHEN ${defined} THEN POWER(${base}, ${power}) END)`;
      });
    }
    if (operator !== "/") return `(${this.value(left)} ${operator} ${this.value(right)})`;
    // A database may hold both as whole numbers, and would then drop the remainder.
    return `(${this.value(left)} / NULLIF(1e0 * ${this.value(right)}, 0))`;
  }

  private call({ name, operands }: Value & { type: "call" }): string {
    if (name === "abs" || name === "exp") return `${name.toUpperCase()}(${this.value(operands[0])})`;
    if (name === "round") return `ROUND(${this.value(operands[0])}, 0)`;
    return this.shareAll(operands, (numbers) => {
      const [x] = numbers;
      if (name === "sqrt") return `SQRT(CASE WHEN ${x} >= 0 THEN ${x} END)`;
      if (name === "log" || name === "log10")
        return `${name === "log" ? "LN" : "LOG10"}(CASE WHEN ${x} > 0 THEN ${x} END)`;
      // Engines differ on whether these skip NULL.
      const present = numbers.map((number) => `${number} IS NOT NULL`).join(" AND ");
      return `(CASE WHEN ${present} THEN ${name === "min" ? "LEAST" : "GREATEST"}(${numbers.join(", ")}) END)`;
    });
  }

  private shareAll([first, ...rest]: Value[], use: (numbers: string[]) => string): string {
    if (first === undefined) return use([]);
    return this.share(this.number(first), (number) => this.shareAll(rest, (others) => use([number, ...others])));
  }
}
