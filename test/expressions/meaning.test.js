import { describe, expect, test } from "vitest";
import { namesIn, problemWith } from "../../src/expressions/field.ts";
import { formulaOf } from "../../src/sources/projection.ts";
import { useEngine } from "./engine.js";

const { compute, inDatabase } = useEngine();

const TABLE = {
  y: [1, 0, 1, null],
  age: [45, 52, 31, null],
  "credit limit": [50, 50, 30, 10],
  loan: ["Y", "N", "y", "NA"],
  answer: ["yes", "no", "no", null],
  grade: ["F", "N", "A", "0"],
  code: ["007", "7", "X", "7.0"],
  day: ["2024-01-31", "2024-02-01", "2023-12-01", ""],
  gene: ["Aa", "AA", "aa", "NA"],
  "$R-y": [1, 1, 0, 0],
  ".pred_yes": [0.5, 0.25, 0, 1],
  年齢: [1, 2, 3, 4],
};
const NAMES = Object.keys(TABLE);
const scope = { target: "y", predicted: "$R-y" };

test.each([
  ["7 / 2", 3.5],
  ["1 + 2 * 3 - 4", 3],
  ["-2 ** 2", -4],
  ["2 ** 3 ** 2", 512],
  ["2 ** -1 * 3", 1.5],
  ["(-2) ** 3", -8],
  ["1--1", 2],
  ["round(2.5) + 10 * round(-0.5)", -7],
  ["log(exp(2)) + LOG10(1000)", 5],
  ["max(1, 3, 2) - min(4, 5)", -1],
  ["25%", 0.25],
  ["1 / 0", null],
  ["0 ** -1", null],
  ["(-8) ** 0.5", null],
  ["sqrt(-1)", null],
  ["log(0)", null],
  ["log10(-1)", null],
  ["max(1, undef)", null],
  ["undef ** 0", null],
  ["exp(1000)", Infinity],
])("%s is %s", async (source, value) => {
  expect(await compute(TABLE, source)).toEqual([value, value, value, value]);
});

test.each([
  ["age > 40", [1, 1, 0, 0]],
  ["not age > 40", [0, 0, 1, 1]],
  ["age /= 45", [0, 1, 1, 0]],
  ["not(age = 45)", [0, 1, 1, 1]],
  ["loan", [1, 0, 1, 0]],
  ["loan = 'Y'", [1, 0, 1, 0]],
  ["'loan' = 'Y'", [1, 0, 1, 0]],
  ['loan /= "Y"', [0, 1, 0, 0]],
  ["@NULL(loan)", [0, 0, 0, 1]],
  ["answer = 1", [1, 0, 0, 0]],
  ["answer = false", [0, 1, 1, 0]],
  ['answer = "T"', [1, 0, 0, 0]],
  ['y = "yes"', [1, 0, 1, 0]],
  ['y = "1.0"', [1, 0, 1, 0]],
  ["y = answer", [1, 1, 0, 0]],
  ["loan /= answer", [0, 0, 1, 0]],
  ['grade = "F"', [1, 0, 0, 0]],
  ["grade = 0", [0, 0, 0, 1]],
  ['grade = "no"', [0, 0, 0, 0]],
  ['code = "007"', [1, 0, 0, 0]],
  ["code = 7", [1, 1, 0, 1]],
  ["member(grade, ['A', 'N'])", [0, 1, 1, 0]],
  ["member(age, [45 31])", [1, 0, 1, 0]],
  ['day < "2024-02-01"', [1, 0, 1, 0]],
  ["'credit limit' > 40", [1, 1, 0, 0]],
  ["age > ('credit limit')", [0, 1, 1, 0]],
  ["@TARGET = @PREDICTED", [1, 0, 0, 0]],
  ["@TARGET /= '$R-y'", [0, 1, 1, 0]],
  ["@target = 'Y'", [1, 0, 1, 0]],
  [".pred_yes > .3 and 年齢\u3000< 4", [1, 0, 0, 0]],
])("%s holds in %j", async (source, holds) => {
  expect(await compute(TABLE, source, "condition", { scope })).toEqual(holds);
  expect(await compute(TABLE, source, "condition", { scope, inOrder: false })).toEqual(holds);
  const { clem } = formulaOf(NAMES, { source, kind: "condition", flag: "--x", scope });
  expect(await compute(TABLE, clem, "condition")).toEqual(holds);
});

test("letter case and the words for missing follow the options", async () => {
  expect(await compute(TABLE, 'gene = "Aa"', "condition")).toEqual([1, 1, 1, 0]);
  expect(await compute(TABLE, 'gene = "Aa"', "condition", { letterCase: "keep" })).toEqual([1, 0, 0, 0]);
  expect(await compute(TABLE, 'gene = "NA"', "condition", { missing: ["x"] })).toEqual([0, 0, 0, 1]);
  expect(await compute(TABLE, "@NULL(code)", "condition", { missing: ["x"] })).toEqual([0, 0, 1, 0]);
});

test("an expression can give labels", async () => {
  const band = 'if age > 50 then "old" elseif age > 40 then age else undef endif';
  expect(await compute(TABLE, band, "label")).toEqual(["45", "old", null, null]);
  expect(await compute(TABLE, "age > 40", "label")).toEqual(["true", "true", "false", "false"]);
});

describe("refusals", () => {
  const refusalOf = (source, kind = "condition") => compute(TABLE, source, kind).catch((error) => error);

  test("point at the place", async () => {
    const { code, message } = await refusalOf("年齢 > 1 && y = 1");
    expect(code).toBe("bad-expression");
    expect(message.split("\n")).toEqual([
      '--x: expected an operator or the end, but found "&". Write "and".',
      "  年齢 > 1 && y = 1",
      "           ^",
    ]);
  });

  test.each([
    ["age >", "expected a value"],
    ["agee > 40", 'Did you mean "age"'],
    ["'credit limt' > 40", 'Did you mean "credit limit"'],
    ["'credit limt' = 'A'", 'Did you mean "credit limit"'],
    ["@NULL('credit limt')", 'Did you mean "credit limit"'],
    ["$R-y = 1", "Write '$R-y', in single quotes"],
    ["age > 'credit limit'", "('credit limit')"],
    ["read_text('x') = 1", 'no function "read_text"'],
    ["sqrt(1, 2) > 1", "takes one number"],
    ["30 < age < 50", "cannot be chained"],
    ["age + 1", "expected a condition"],
    ['age + "a" > 1', "expected a number"],
    ['gene = "NA"', "@NULL(x)"],
    ['loan = "Y', 'loan = "Y\n         ^'],
    ["if y then true endif", 'expected "else"'],
    ["age > 0,5", "decimal point"],
    ["@PREDICTED = 1", "stands for no column"],
    [`${"(".repeat(5000)}y${")".repeat(5000)}`, "nested more than 50"],
    [`${"-".repeat(5000)}y > 1`, "nested more than 50"],
    [`y${"+y".repeat(5000)} > 1`, "more than 250 operations"],
    [`y > 1${" ".repeat(20_000)}`, "longer than 20,000"],
  ])("case %#", async (source, words) => {
    expect(await refusalOf(source)).toMatchObject({ code: "bad-expression", message: expect.stringContaining(words) });
  });

  test.each([
    ["agee", "age"],
    ["credit limt", "credit limit"],
    ["$R-yy", "$R-y"],
    ["$RC-y", "$R-y"],
    [".pred_yse", ".pred_yes"],
  ])("%s is a misspelt column", async (source, meant) => {
    for (const kind of ["number", "label", "condition"]) {
      const { code, message } = await refusalOf(source, kind);
      expect(code).toBe("unknown-column");
      expect(message).toContain(`Did you mean "${meant}"?`);
    }
  });

  test("a misspelt name may have brackets and signs", () => {
    const problem = problemWith({ source: "P (y=yse)", kind: "number", flag: "--score" }, [{ name: "P (y=yes)" }]);
    expect(problem.message).toContain('Did you mean "P (y=yes)"?');
  });

  test.each(["grade", "age"])("%s is no flag", async (source) => {
    const { code, message } = await refusalOf(source);
    expect(code).toBe("bad-value");
    expect(message).toMatch(new RegExp(`"${source}".*"(A|45)" is neither true nor false`));
  });
});

test.each([
  ["functions", (inner) => `max(sqrt(${inner}) ** 2, 0)`, 15, 4],
  ["minimums", (inner) => `min(${inner}, 9)`, 50, 4],
  ["comparisons", (inner) => `if ${inner} /= 4 then 0 else x endif`, 50, 4],
  ["sums", (inner) => `${inner} + x`, 249, 1000],
  ["divisions", (inner) => `${inner} / 1`, 249, 4],
  ["powers", (inner) => `${inner} ** 1`, 249, 4],
])("%s nested to the limit stay small enough to run", async (_, wrap, depth, value) => {
  let source = "x";
  for (let level = 0; level < depth; level++) source = wrap(source);
  expect(await compute({ x: [4] }, source)).toEqual([value]);
  expect(formulaOf(["x"], { source, kind: "number", flag: "--x" }).sql.length).toBeLessThan(100 * source.length);
});

test("a formula can be compared with a threshold as it stands", async () => {
  const field = { source: "@PREDICTED - age / 'credit limit'", kind: "number", flag: "--score", scope };
  const { sql, clem } = formulaOf(NAMES, field);
  expect(clem).toBe("('$R-y' - age / 'credit limit')");
  expect(await inDatabase(TABLE, `${sql} >= 0`)).toEqual([1, 0, 0, null]);
});

test("names are listed without a table", () => {
  expect(namesIn("if 'has loan' = \"N\" then age * age else @TARGET endif")).toEqual(["has loan", "age"]);
  expect(namesIn("age >")).toEqual([]);
});

test("types are checked without rows", () => {
  const columns = [
    { name: "age", type: "number" },
    { name: "region", type: "text" },
  ];
  const problemOf = (source) => problemWith({ source, kind: "condition", flag: "--rule" }, columns);
  expect(problemOf('age > 40 and region = "North"')).toBeNull();
  expect(problemOf("region > 40").message).toContain('column "region" holds text');
});
