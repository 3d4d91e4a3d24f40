import { clemName, clemText } from "../data/formulas.js";
import { tidy } from "../data/names.js";
import type { Condition, Value } from "./terms.js";

type Part = Value | Condition;

const STRENGTHS: Record<string, number> = { or: 1, and: 2, "+": 4, "-": 4, "*": 5, "/": 5, "**": 7 };
const COMPARISON = 3;
const SIGNED = 6;
const WHOLE = 8;

function strengthOf(part: Part): number {
  if (part.type === "and" || part.type === "or") return STRENGTHS[part.type];
  if (part.type === "arithmetic") return STRENGTHS[part.operator];
  if (part.type === "negative" || (part.type === "number" && part.value < 0)) return SIGNED;
  return ["order", "among", "means", "not"].includes(part.type) ? COMPARISON : WHOLE;
}

/** A term as CLEM that parses back to the same values, and that can stand as an operand without more brackets. */
export function clemOf(names: readonly string[], root: Part): string {
  const within = (strength: number, part: Part) => (strengthOf(part) < strength ? `(${write(part)})` : write(part));
  /** A quoted name would be text beside a bare one, or in a list. */
  const beside = (part: Part, other?: Part) => {
    const [clem, isColumn] = [within(COMPARISON + 1, part), part.type === "column"];
    const mistakable = !other || (other.type === "column" && !write(other).startsWith("'"));
    return isColumn && clem.startsWith("'") && mistakable ? `(${clem})` : clem;
  };
  const compare = (left: Part, operator: string, right: Part) =>
    `${beside(left, right)} ${operator} ${beside(right, left)}`;

  function write(part: Part): string {
    switch (part.type) {
      case "column":
        return clemName(tidy(names[part.column]));
      case "number":
      case "truth":
        return String(part.value);
      case "text":
        return clemText(part.value);
      case "missing":
        return "undef";
      case "negative":
        return `-${within(WHOLE, part.operand)}`;
      case "arithmetic": {
        const strength = STRENGTHS[part.operator];
        const left = within(part.operator === "**" ? WHOLE : strength, part.left);
        return `${left} ${part.operator} ${within(strength + 1, part.right)}`;
      }
      case "call":
        return `${part.name}(${part.operands.map(write).join(", ")})`;
      case "if": {
        const cases = part.cases.map(({ when, value }) => `${write(when)} then ${write(value)}`);
        return `if ${cases.join(" elseif ")} else ${write(part.otherwise)} endif`;
      }
      case "flag":
        return write(part.operand);
      case "means":
        return compare(part.operand, part.negated ? "/=" : "=", { type: "truth", value: part.value });
      case "null":
        return `@NULL(${write(part.operand)})`;
      case "not":
        return `not(${write(part.operand)})`;
      case "and":
      case "or":
        return `${within(STRENGTHS[part.type], part.left)} ${part.type} ${within(STRENGTHS[part.type], part.right)}`;
      case "order":
        return compare(part.left, part.operator, part.right);
      case "among":
        return part.choices.length === 1
          ? compare(part.operand, part.negated ? "/=" : "=", part.choices[0])
          : `member(${write(part.operand)}, [${part.choices.map((choice) => beside(choice)).join(", ")}])`;
    }
  }

  return root.type === "if" ? `(${write(root)})` : within(WHOLE, root);
}
