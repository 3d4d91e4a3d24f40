import { evaluate } from "cutline";
import { expect, test } from "vitest";
import { cutline } from "../support/command.js";
import { expectSameResult } from "../support/sources.js";
import { expectAgreement, fileOf, onTrino, sql, TRINO, tableAs, tableOf } from "./tables.js";

const rowsFrom = (columns) =>
  Object.values(columns)[0].map((_, row) =>
    Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]])),
  );

test("expressions mean the same as locally", async () => {
  const rows = rowsFrom({
    y: [1, 0, 1, 0, 1, 0, 1, 0, 0, 1],
    a: [7, -7, 0, 3, null, 2, 1, -1, 9, 4],
    b: [2.5, -2.5, 0, 0.5, 1, null, Number.NaN, Infinity, 1e300, -0.125],
    city: ["Zürich", " zu\u0308rich ", "o'hare", "NA", null, "Oslo", "12", "b\\c", "?", "İzmir"],
    flag: ["yes", "No", "Y", "n", null, "true", "0", "1", "NA", "F"],
  });
  const scores = [
    ...["a / 2", "b / a", "log(a)", "log10(b)", "sqrt(b)", "exp(b)", "round(b)", "abs(a) - b * b", "b ** a", "a ** b"],
    ...["min(a, b)", "max(a, b)", "b - b", "if a > 2 then b elseif a < 0 then 1 else a endif"],
  ];
  const conditions = [
    ...["city = 'zürich'", 'city /= "O\'HARE"', 'member(city, ["oslo", "b\\\\c"])', "city = 12", 'city < "p"'],
    ...[
      "@NULL(city) or @NULL(b)",
      "not (b > 0)",
      "flag",
      "flag = true and a > 0",
      "flag = @TARGET",
      "member(a, [7, -1])",
    ],
  ];
  // A missing value would drop its row for every model, so it is given a score of its own.
  const models = scores.map((score) => `if @NULL(${score}) then -77 else round(1000000 * (${score})) endif`);
  const result = await expectAgreement(await tableOf(rows, { a: "INTEGER" }), fileOf(rows), {
    target: "y",
    models,
    rules: conditions,
  });
  expect(result.rows.used).toBe(10);
});

test("every type of number and label is read, under names that need quoting", async () => {
  const table = await tableAs(
    `SELECT * FROM (VALUES
      (true, REAL '0.1', 0.412, BIGINT '3000000000', ' 25% ', DATE '2024-01-31', CAST('x' AS CHAR(3))),
      (false, REAL '0.7', 0.100, -999, '$7', DATE '2024-01-31', 'x'),
      (true, REAL '0.9', 0.999, 1, 'n/a', DATE '2024-01-31', 'x'),
      (false, REAL '0.2', 0.200, 2, '-inf', DATE '2024-02-01', 'y'),
      (true, REAL '0.3', 0.300, 5, '1e-3', DATE '2024-02-01', 'y')
    ) AS t ("it's ""y""; --", r, d, "select", text, day, c)`,
    'memory.default."odd ""name"".x"',
  );
  const data = {
    'it\'s "y"; --': ["true", "false", "true", "false", "true"],
    r: [0.1, 0.7, 0.9, 0.2, 0.3].map(Math.fround),
    d: [0.412, 0.1, 0.999, 0.2, 0.3],
    select: [3e9, null, 1, 2, 5],
    text: [0.25, 7, null, -Infinity, 0.001],
    day: ["2024-01-31", "2024-01-31", "2024-01-31", "2024-02-01", "2024-02-01"],
  };
  const options = {
    target: 'it\'s "y"; --',
    models: ["R", "d", "select", "text"],
    by: "day",
    missing: ["N/A", "-999"],
  };
  expectSameResult(await onTrino(table, options), evaluate(data, options));
});

test("bad tables, columns and values are refused by name", async () => {
  const table = await tableAs(
    "SELECT * FROM (VALUES (1, 0.5, -2, 'high', '0,5', ARRAY[1]), (0, 0.2, 1, '3', '1,5', ARRAY[2])) AS t (y, s, w, word, comma, list)",
  );
  const refuses = (options, message, name = table) =>
    expect(onTrino(name, { target: "y", models: ["s"], ...options })).rejects.toThrow(message);
  await refuses({}, /TABLE_NOT_FOUND.*does not exist/, "memory.default.absent");
  await refuses({ models: ["ss"] }, /no column "ss"\. Did you mean "s"/);
  await refuses({ weight: "w" }, /"w", in a row of the table: -2 is negative/);
  await refuses({ models: ["word"] }, /"word", in a row of the table: "high" is not a number/);
  await refuses({ models: ["comma"] }, /"comma" holds numbers as text.*--decimal comma/);
  await refuses({ by: "list" }, /"list" has the type "array\(integer\)"/);
  await refuses({ where: "word" }, /"word" is used as a condition/);
  const { groups } = await onTrino(table, { target: "y", models: ["comma"], decimal: "comma" });
  expect(groups[0].models[0].ranking.blocks.minScore).toEqual([1.5, 0.5]);
});

test("the command prints the same report as for a file, and sends nothing but SELECT", async () => {
  const rows = rowsFrom({ y: ["yes", "no", "yes", "no", "no"], s: [0.9, 0.8, 0.8, 0.3, 0.1] });
  const args = ["--target", "y", "--score", "s", "--revenue", "10", "--cost", "3"];
  const table = await tableOf(rows);
  const { status, stdout, stderr } = cutline(["evaluate", table, "--trino", TRINO, ...args]);
  expect(status, stderr).toBe(0);
  expect(stdout).toBe(cutline(["evaluate", fileOf(rows), ...args]).stdout);
  const verbs = await sql("SELECT DISTINCT substr(query, 1, 7) FROM system.runtime.queries WHERE source = 'cutline'");
  expect(verbs).toEqual([["SELECT "]]);
});
