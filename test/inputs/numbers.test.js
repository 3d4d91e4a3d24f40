import fc from "fast-check";
import { expect, test } from "vitest";
import { classesOf } from "../../src/data/classes.js";
import { sqlText } from "../../src/data/formulas.js";
import { evidenceIn, parseNumber } from "../../src/data/values.js";
import { Engine } from "../../src/sources/engine.js";
import { evidenceSql, numberSql, presentSql } from "../../src/sources/readers/number-sql.js";
import { read, refusal, saved } from "./reading.js";

const column = (values, separator = ";") =>
  saved(`y${separator}s\n${values.map((value) => `a${separator}"${value}"\n`).join("")}`);

const numbersIn = async (values, options, separator) =>
  (await read(column(values, separator), { s: "number" }, options)).s;

/** Enough whole numbers to fill the sample, so that what follows comes as a surprise. */
const WHOLE = Array(300).fill("7");

test.each([
  ["0,25|1 234,5|1.234,5|1.250|1,200|1,5e-3", [0.25, 1234.5, 1234.5, 1250, 1.2, 0.0015]],
  ["1,200|1,234.5|1'000|12,34,567|.5|5.", [1200, 1234.5, 1000, 1234567, 0.5, 5]],
  ["1.250|3.500", [1.25, 3.5]],
  ["1.250|1.250.000", [1250, 1250000]],
  ["25%|7 %|0.7%|$12|12 €|-$5|$-5|−3| 4 ", [0.25, 0.07, 0.007, 12, 12, -5, -5, -3, 4]],
  ["(1,200.50)|($5)|$(5)", [-1200.5, -5, -5]],
  ["Inf|-inf|Infinity", [Infinity, -Infinity, Infinity]],
  ["|NA|n/a|NAN|Null|$null$|?|.|*|#n/a| ", Array(11).fill(null)],
])("%s, at the start of a column or far down it", async (texts, expected) => {
  expect(await numbersIn(texts.split("|"))).toEqual(expected);
  expect((await numbersIn([...WHOLE, ...texts.split("|")])).slice(WHOLE.length)).toEqual(expected);
});

test("a late decimal comma changes what the points before it mean", async () => {
  const found = await numbersIn([...Array(300).fill("1.250"), "0,5"]);
  expect([found[0], found[300]]).toEqual([1250, 0.5]);
});

test.each([[[]], [WHOLE]])("a number that reads two ways is a question", async (before) => {
  const values = [...before, "1,200"];
  const { question } = await refusal(numbersIn(values), `row ${values.length + 1}`, "1200 or 1.2", "--decimal");
  expect(question).toEqual({ option: "decimal", choices: ["point", "comma"] });
  expect((await numbersIn(values, { decimal: "point" })).at(-1)).toBe(1200);
  expect((await numbersIn(values, { decimal: "comma" })).at(-1)).toBe(1.2);
  expect((await numbersIn(values, {}, ",")).at(-1)).toBe(1200);
  expect((await numbersIn([...values, ...WHOLE, "0,5"]))[before.length]).toBe(1.2);
});

test("each column has its own decimal mark, and only one", async () => {
  expect(await read(saved("a;b\n0,5;0.5\n1,250;1.250\n"), { a: "number", b: "number" })).toEqual({
    a: [0.5, 1.25],
    b: [0.5, 1.25],
  });
  await refusal(numbersIn(["0,5", ...WHOLE, "0.5"]), "point in row 303", "comma in row 2");
  expect((await read(column(["0,5", "0.5"]), { s: "label" })).s).toEqual(["0,5", "0.5"]);
});

test("--missing replaces the usual words", async () => {
  expect(await numbersIn(["-999", "-999.0", "None", "", "1"], { missing: ["-999", "none"] })).toEqual([
    null,
    null,
    null,
    null,
    1,
  ]);
  for (const word of ["NA", "NaN"]) await refusal(numbersIn([...WHOLE, word], { missing: ["none"] }), word, "row 302");
});

test("labels that are numbers are classes by value", () => {
  expect(classesOf("y", ["1,0", "1", "0,5", "NA"], {})).toEqual({
    names: ["0.5", "1"],
    positions: [1, 1, 0, -1],
    numeric: true,
  });
});

test.each(["point", "comma"])("SQL and JavaScript agree on what is a number, with a decimal %s", async (mark) => {
  const piece = fc.constantFrom(
    ..."0 1 25 000 007 , . - + e E % $ € ( ) _ x inf nan − '".split(" "),
    " ",
    "\t",
    "\u00a0",
  );
  const texts = [...new Set(fc.sample(fc.string({ unit: piece, minLength: 1, maxLength: 5 }), 6000))];
  const engine = new Engine(1);
  const rows = texts.map((text, index) => `(${index}, '${text.replaceAll("'", "''")}')`);
  const lenient = numberSql("t", mark, {}).replace(/error\('.*'\)/, "NULL");
  const found = await engine
    .rows(
      `SELECT (${presentSql("n", {})})::VARCHAR AS n FROM (SELECT i, ${lenient} AS n FROM (VALUES ${rows}) v(i, t)) ORDER BY i`,
    )
    .finally(() => engine.close());
  const inSql = found.map(({ n }) => Number(n?.replace("inf", "Infinity")));
  expect(inSql.filter(Number.isFinite).length).toBeGreaterThan(100);
  expect(texts.filter((text, index) => !Object.is(inSql[index], parseNumber(text, mark)))).toEqual([]);
});

test("a survey in SQL finds the evidence that JavaScript finds", async () => {
  const piece = fc.constantFrom("0", "1", "25", "250", "2500", ".", ",", "-", "+", " ", "e", "_", "%", "inf", "\t");
  const texts = fc.sample(
    fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join("")),
    4000,
  );
  const engine = new Engine(1);
  const found = await engine.rows(
    `SELECT t, ${evidenceSql("t", {})} AS evidence FROM (SELECT unnest([${texts.map(sqlText)}]) AS t)`,
  );
  await engine.close();
  expect(found).toEqual(texts.map((t) => ({ t, evidence: evidenceIn([t], {}) })));
});
