import fc from "fast-check";

// Random expressions, each with its text and a slow, plain way to compute it for one row. Null is missing.

const tidyNumber = (x) => (Number.isNaN(x) ? null : x);
const onNumbers =
  (compute, ...operands) =>
  (row) => {
    const values = operands.map((operand) => operand.at(row));
    return values.includes(null) ? null : tidyNumber(compute(...values));
  };
const label = (text) => {
  const key = text?.trim().normalize("NFC").toLowerCase() ?? "";
  return ["", "na", "?"].includes(key) ? null : key;
};

const ARITHMETIC = {
  "+": [4, (a, b) => a + b],
  "-": [4, (a, b) => a - b],
  "*": [5, (a, b) => a * b],
  "/": [5, (a, b) => (b === 0 ? null : a / b)],
};
const FUNCTIONS = {
  abs: Math.abs,
  sqrt: Math.sqrt,
  round: (x) => Math.sign(x) * Math.round(Math.abs(x)),
};
const COMPARISONS = {
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "/=": (a, b) => a !== b,
  "!=": (a, b) => a !== b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Only the brackets that the usual order of operations needs, so that the parser's order is tested too. */
const within = (strength, part) => ((part.strength ?? 9) < strength ? `(${part.text})` : part.text);
const oneOf = (object) => fc.constantFrom(...Object.keys(object));
const choice = (condition, result) =>
  fc.tuple(condition, result, condition, result, result).map(([a, x, b, y, z]) => ({
    text: `if ${a.text} then ${x.text} elseif ${b.text} then ${y.text} else ${z.text} endif`,
    at: (row) => (a.at(row) ? x : b.at(row) ? y : z).at(row),
  }));
const compared = (operator, a, b) => a !== null && b !== null && COMPARISONS[operator](a, b);

export const WORDS = ["Nord", "l'Est", 'a"b\\', "été", "'); drop table t; --"];

export const { number: numbers, condition: conditions } = fc.letrec((tie) => {
  const [number, condition, text] = ["number", "condition", "text"].map(tie);
  const depth = { maxDepth: 3, depthIdentifier: "expression", depthSize: "medium" };
  const word = fc.constantFrom(...WORDS).map((value) => ({ text: JSON.stringify(value), at: () => value }));
  return {
    number: fc.oneof(
      depth,
      fc.oneof(
        fc.constantFrom(0, 1, 2, 0.5, 2.5, 1e21, 1e-7).map((value) => ({ text: String(value), at: () => value })),
        fc.constantFrom(["a", "a"], ["B", "b"], ["('$R-y')", "$R-y"]).map(([text, name]) => ({
          text,
          at: (row) => tidyNumber(row[name]),
        })),
      ),
      fc.tuple(oneOf(ARITHMETIC), number, number).map(([operator, a, b]) => {
        const [strength, compute] = ARITHMETIC[operator];
        return {
          text: `${within(strength, a)}${operator}${within(strength + 1, b)}`,
          strength,
          at: onNumbers(compute, a, b),
        };
      }),
      number.map((a) => ({ text: `-${within(6, a)}`, strength: 6, at: onNumbers((x) => -x, a) })),
      number.map((a) => ({ text: `${within(8, a)} ** 2`, strength: 7, at: onNumbers((x) => x * x, a) })),
      fc
        .tuple(oneOf(FUNCTIONS), number)
        .map(([name, a]) => ({ text: `${name}(${a.text})`, at: onNumbers(FUNCTIONS[name], a) })),
      fc.tuple(fc.constantFrom("min", "max"), number, number).map(([name, a, b]) => ({
        text: `${name}(${a.text}, ${b.text})`,
        at: onNumbers(Math[name], a, b),
      })),
      choice(condition, number),
    ),
    text: fc.oneof(depth, fc.constant({ text: "région", at: (row) => row.région }), word, choice(condition, text)),
    condition: fc.oneof(
      depth,
      fc.constant({ text: "loan", at: (row) => /y/i.test(row.loan ?? "") }),
      fc.tuple(oneOf(COMPARISONS), number, number).map(([operator, a, b]) => ({
        text: `${a.text} ${operator} ${b.text}`,
        at: (row) => compared(operator, a.at(row), b.at(row)),
      })),
      fc.tuple(fc.constantFrom("=", "/="), text, word).map(([operator, a, b]) => ({
        text: `${a.text} ${operator} ${b.text}`,
        at: (row) => compared(operator, label(a.at(row)), label(b.at(row))),
      })),
      fc.tuple(text, fc.array(word, { minLength: 1, maxLength: 3 })).map(([a, list]) => ({
        text: `member(${a.text}, [${list.map((item) => item.text)}])`,
        at: (row) => list.some((item) => label(item.at(row)) === label(a.at(row))),
      })),
      number.map((a) => ({ text: `@NULL(${a.text})`, at: (row) => a.at(row) === null })),
      condition.map((a) => ({ text: `not ${within(3, a)}`, at: (row) => !a.at(row) })),
      fc.tuple(condition, condition).map(([a, b]) => ({
        text: `${within(2, a)} AND ${within(2, b)}`,
        strength: 2,
        at: (row) => a.at(row) && b.at(row),
      })),
      fc.tuple(condition, condition).map(([a, b]) => ({
        text: `${a.text} or ${b.text}`,
        strength: 1,
        at: (row) => a.at(row) || b.at(row),
      })),
      choice(condition, condition),
    ),
  };
});
