import fc from "fast-check";
import { expect, test } from "vitest";
import { CutlineError } from "../../src/data/error.ts";
import { namesIn } from "../../src/expressions/field.ts";
import { formulaOf } from "../../src/sources/projection.ts";
import { useEngine } from "./engine.js";
import { conditions, numbers, WORDS } from "./reference.js";

const { compute, inDatabase } = useEngine();
const numRuns = Number(process.env.CUTLINE_FUZZ_RUNS ?? 60);

const CLEAN = {
  a: [1, -2.5, 0, null, 4, 0.5, 7],
  b: [2, 0, 0, 3, null, -1, 7],
  "$R-y": [0, 1, 2.5, 1, 0, null, -3],
  région: [...WORDS, "Sud", null],
  loan: ["Y", "N", null, "Y", "N", "Y", "N"],
};
const MESSY = {
  ...CLEAN,
  a: [Number.NaN, Infinity, -Infinity, null, 1e308, -0.5, 0],
  région: [" NORD ", "L'EST", "NA", "e\u0301te\u0301\u00a0", WORDS[4], "", null],
  loan: ["y", " N", "?", "Y ", "n", "", null],
};

const rowsOf = (table) =>
  table.a.map((_, row) => Object.fromEntries(Object.entries(table).map(([name, values]) => [name, values[row]])));
const plain = (values) => values.map((value) => (value === null ? null : Number(value) + 0));
const expressions = fc.oneof(
  numbers.map((each) => ({ ...each, kind: "number" })),
  conditions.map((each) => ({ ...each, kind: "condition" })),
);

test("the engine computes what the reference does", async () => {
  const property = fc.asyncProperty(expressions, fc.constantFrom(CLEAN, MESSY), async ({ text, kind, at }, table) => {
    expect(plain(await compute(table, text, kind)), text).toEqual(plain(rowsOf(table).map(at)));
  });
  await fc.assert(property, { numRuns });
});

test("a formula's CLEM and SQL give the same values again", async () => {
  const property = fc.asyncProperty(expressions, async ({ text, kind, at }) => {
    const { sql, clem } = formulaOf(Object.keys(CLEAN), { source: text, kind, flag: "--x" });
    expect(plain(await compute(MESSY, clem, kind)), clem).toEqual(plain(rowsOf(MESSY).map(at)));
    const inSql = await inDatabase(CLEAN, kind === "number" ? sql : `CASE WHEN ${sql} THEN 1 ELSE 0 END`);
    expect(plain(inSql), sql).toEqual(plain(rowsOf(CLEAN).map(at)));
  });
  await fc.assert(property, { numRuns });
});

const PIECES = [
  ...'a b région loan \'$R-y\' \'Y\' "Nord" "1" "" 1 .5 1e 1e999 true undef @TARGET @PREDICTED @NULL( member( min( log( sqrt('.split(
    " ",
  ),
  ..."if then elseif else endif and or not = /= < >= + - * / ** ( ) [ ] , ' \" \\ ; -- /* $1 ? v0 t0 constructor __proto__".split(
    " ",
  ),
  ...[" ", "\n", "\0", "\ud800", "error('x')"],
];
const piece = fc.constantFrom(...PIECES);
const damaged = fc.tuple(expressions, fc.nat(), fc.nat(4), piece).map(([{ text }, place, cut, inserted]) => {
  const at = place % text.length;
  return text.slice(0, at) + inserted + text.slice(at + cut);
});
const shuffled = fc.tuple(expressions, fc.nat(), piece).map(([{ text }, place, inserted]) => {
  const words = text.split(" ");
  return words.with(place % words.length, inserted).join(" ");
});
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(piece).map((pieces) => pieces.join(" ")),
  damaged,
  shuffled,
);

test("any text gives a result or a refusal", async () => {
  const kinds = fc.constantFrom("number", "condition", "label", "text");
  const outcomes = { result: 0, refusal: 0 };
  const property = fc.asyncProperty(anyText, kinds, async (text, kind) => {
    namesIn(text);
    const outcome = await compute(MESSY, text, kind, { scope: { target: "loan" } }).catch((error) => error);
    if (outcome instanceof Error) expect(outcome, `${text}: ${outcome.message}`).toBeInstanceOf(CutlineError);
    else expect(outcome).toHaveLength(MESSY.a.length);
    outcomes[outcome instanceof Error ? "refusal" : "result"]++;
  });
  await fc.assert(property, { numRuns: 10 * numRuns });
  expect(Math.min(outcomes.result, outcomes.refusal)).toBeGreaterThan(20);
});

test("any text in quotes, and any column's name, stays text", async () => {
  const nasty = fc
    .array(fc.constantFrom(..."'\"\\;-/*$?%(){} ", "t0", "v0", "$1", "é", "日"))
    .map((parts) => `<${parts.join("")}>`);
  const quoted = (text, mark) => mark + text.replace(/['"\\]/g, "\\$&") + mark;
  const property = fc.asyncProperty(nasty, nasty, async (name, value) => {
    const table = { [name]: [value, "other"] };
    const source = `${quoted(name, "'")} = ${quoted(value, '"')}`;
    const { sql, clem } = formulaOf([name], { source, kind: "condition", flag: "--x" });
    expect(await compute(table, source, "condition")).toEqual([1, 0]);
    expect(await compute(table, clem, "condition")).toEqual([1, 0]);
    expect(await inDatabase(table, sql)).toEqual([1, 0]);
  });
  await fc.assert(property, { numRuns: Math.ceil(numRuns / 3) });
});
