import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { withSession } from "../../src/sources/session.js";
import { cutline, cutlineJson, folderWith } from "../support/command.js";
import { fieldsOf, fixture, namesIn, originalsIn, read, refusal, saved, withTable } from "./reading.js";

const KINDS = { y: "label", s: "number" };
const SAMPLE = { customer: "label", churn: "label", contract: "label", value: "number", logistic: "number" };
const FORMATS = ["csv", "csv.gz", "jsonl", "parquet", "xlsx", "sav"];

async function parquet(query, folder = folderWith()) {
  const path = join(folder, "in.parquet");
  await withSession({}, ({ engine }) => engine.run(`COPY (${query}) TO '${path}'`));
  return path;
}

describe("the same table in every format", () => {
  const [header, ...rows] = readFileSync(fixture("sample.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const valueIn = (row, name) => (/churn|contract/.test(name) ? String : Number)(row[header.indexOf(name)]);
  const expected = Object.fromEntries(Object.keys(SAMPLE).map((name) => [name, rows.map((row) => valueIn(row, name))]));

  test.each(FORMATS)("%s gives the same columns", async (format) => {
    const found = await read(fixture(`sample.${format}`), SAMPLE);
    // The SPSS file has two more rows, whose outcome is user-missing.
    expect(found.churn.slice(300)).toEqual(format === "sav" ? [null, null] : []);
    for (const name in SAMPLE) expect(found[name].slice(0, 300)).toEqual(expected[name]);
  });

  test.each(FORMATS)("%s gives the same result from standard input", (format) => {
    const args = ["evaluate", "-", "--target", "churn", "--score", "logistic"];
    const { groups } = cutlineJson(args, { input: readFileSync(fixture(`sample.${format}`)) });
    // From scikit-learn's roc_auc_score.
    expect(groups[0].models[0].ranking.auc).toBeCloseTo(0.8125641180375355, 12);
  });

  test("all of them at once keep their order", async () => {
    const { logistic } = await read(
      FORMATS.map((format) => fixture(`sample.${format}`)),
      SAMPLE,
    );
    expect(logistic.slice(0, 1800)).toEqual(FORMATS.flatMap(() => expected.logistic));
  });

  test.each(FORMATS.slice(1))("%s is refused if it is cut short", async (format) => {
    const bytes = readFileSync(fixture(`sample.${format}`));
    for (const length of [3, 100, bytes.length >> 1, bytes.length - 9]) {
      await refusal(read(saved(bytes.subarray(0, length), `cut.${format}`), SAMPLE), `cut.${format}`, "incomplete");
    }
  });

  test.each(["csv.gz", "parquet", "xlsx"])("%s is refused if a stretch of it is overwritten", async (format) => {
    const bytes = readFileSync(fixture(`sample.${format}`));
    const start = format === "parquet" ? 5 : bytes.length >> 1;
    await refusal(read(saved(bytes.fill(0x55, start, start + 300), `bad.${format}`), SAMPLE), "damaged");
  });
});

describe("JSON", () => {
  test.each([
    '[{"y": "a", "s": 1}, {"s": 0.5, "y": "b"}]',
    '\ufeff{"y": "a", "s": 1, "tags": ["x"]}\r\n\r\n{"y": "b", "s": "0,5"}',
    '  {"y": "a", "s": 1}\n\t{"y": "b", "s": 0.5}  \n  \n',
    '{"y": "a", "s": 1} {"y": "b", "s": 0.5}\n',
    '{"y": "a", "s": 1}\r{"y": "b", "s": 0.5}\r',
    '{\n  "y": "a",\n  "s": 1\n}\n{\n  "y": "b",\n  "s": 0.5\n}\n',
    '{"count": 2, "rows": [{"y": "a", "s": 1}, {"y": "b", "s": 0.5}]}',
    '{"y": ["a", "b"], "s": [1, 0.5]}',
    '{"y": {"0": "a", "1": "b"}, "s": {"0": 1, "1": 0.5}}',
    '{"columns": ["y", "s"], "index": [0, 1], "data": [["a", 1], ["b", 0.5]]}',
    '[["y", "s"], ["a", 1], ["b", 0.5]]',
  ])("%s", async (content) => {
    expect(await read(saved(content, "in.json"), KINDS)).toEqual({ y: ["a", "b"], s: [1, 0.5] });
  });

  test("late keys and late types", async () => {
    const path = saved(
      `${'{"y": 1, "s": 1.234}\n'.repeat(30_000)}{"y": true, "s": "0,5", "a/b~": NaN, "*": 2, "0": 3}\n`,
      "in.jsonl",
    );
    const found = await read(path, { ...KINDS, "a/b~": "number", "*": "number", 0: "number" });
    expect([found.y[0], found.y.at(-1), found.s[0], found.s.at(-1)]).toEqual(["1", "true", 1.234, 0.5]);
    expect([found["a/b~"].at(-1), found["*"].at(-1), found[0].at(-1), found[0][0]]).toEqual([null, 2, 3, null]);
    expect(await namesIn(path)).toEqual(["y", "s", "a/b~", "*", "0"]);
  });

  test("what is no table is refused", async () => {
    await refusal(read(saved('[{"y": 1, "s": 2}, 3]', "in.json"), KINDS), "row 2 is not an object");
    await refusal(read(saved('[{"y": 1, "s": [2]}]', "in.json"), KINDS), "row 1", "not a number");
    await refusal(read(saved('[{"y": 1, "s": 2}, {"y": 0, "s": 1}', "in.json"), KINDS), "incomplete");
    await refusal(read(saved('[{"y": 1, "s": 2},', "in.json"), KINDS), "incomplete");
    await refusal(read(saved('{"y": 1, "s": 2}\n{"y": 0, "s"', "in.jsonl"), KINDS), "incomplete");
    await refusal(read(saved('{"y": 1, "s": 2}\n\n3\n', "in.jsonl"), KINDS), "row 2 is not an object");
    await refusal(read(saved("\n \n", "in.jsonl"), KINDS), "empty");
    await refusal(read(saved("[]", "in.json"), KINDS), "empty");
  });
});

describe("Parquet", () => {
  const TYPES = `FROM (VALUES (true, '0,5', 0.1::DECIMAL(38, 30), 'nan'::DOUBLE, 7, DATE '2024-02-29'),
    (false, 'NA', 2, 1.5, -999, NULL)) t(flag, written, exact, float, whole, day)`;

  test("columns of every type", async () => {
    const path = await parquet(TYPES);
    const labels = { flag: "label", written: "label", exact: "label", float: "label", day: "label" };
    expect(await read(path, labels)).toEqual({
      flag: ["true", "false"],
      written: [0.5, null],
      exact: [0.1, 2],
      float: [null, 1.5],
      day: ["2024-02-29", null],
    });
    expect(await read(path, { flag: "number", whole: "number" }, { missing: ["-999"] })).toEqual({
      flag: [1, 0],
      whole: [7, null],
    });
    await refusal(read(path, { day: "number" }), "row 1", "2024-02-29");
    expect((await originalsIn(path, { float: "number" }, 1))[0]).toMatchObject({ o0: false, o1: "NA", o4: -999 });
  });

  test("a folder named like a partition changes nothing", async () => {
    const folder = join(folderWith(), "y=0");
    mkdirSync(folder);
    expect(await read(await parquet("SELECT 1 AS y, 2 AS s", folder), KINDS)).toEqual({ y: [1], s: [2] });
  });
});

describe("workbooks", () => {
  const path = fixture("campaigns.xlsx");

  test("cells of every type, below a title", async () => {
    expect(await read(path, { ...KINDS, day: "label", mixed: "number", id: "text" })).toEqual({
      y: ["true", "false"],
      s: [0.9, null],
      day: ["2024-02-29", "2024-03-01 08:30:00"],
      mixed: [1.234, 0.5],
      id: ["007", "8"],
    });
    await refusal(read(path, { broken: "number" }), "row 6", "#DIV/0!");
  });

  test("a choice of sheets is a question", async () => {
    const { question } = await refusal(read(path, KINDS), "--sheet");
    expect(question).toEqual({ option: "sheet", choices: ["Spring", "Autumn"] });
    for (const sheet of ["autumn", 3, "3"]) expect(await read(path, KINDS, { sheet })).toEqual({ y: ["no"], s: [0.3] });
    await refusal(read(path, KINDS, { sheet: "Winter" }), "Winter", "Autumn");
  });

  test("a workbook past the limits is refused", async () => {
    const parts = unzipSync(readFileSync(path));
    const name = "xl/worksheets/sheet3.xml";
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    const sparse = zipSync({ ...parts, [name]: strToU8(strFromU8(parts[name]).replace("</sheetData>", far)) });
    await refusal(read(saved(sparse, "in.xlsx"), KINDS), "50,000,000 cells");
    const huge = Buffer.from(zipSync({ ...parts, [name]: randomBytes(1e6) }));
    // The unpacked size stands 22 bytes before the part's name in the zip's directory.
    huge.writeUInt32LE(6e8, huge.lastIndexOf(name) - 22);
    await refusal(read(saved(huge, "in.xlsx"), KINDS), "500 MB");
  });
});

describe("SPSS", () => {
  test.each(["survey.sav", "survey-compressed.sav", "survey.zsav"])("%s", async (name) => {
    const expected = {
      réponse_du_client: ["Oui", "Non", null, "Oui", null],
      age: [25, 90, null, 41.5, null],
      region: ["North", "South", null, null, "North"],
      segment: ["Premium", "long-segment-b", null, "Premium", "autre é"],
      comment: [`${"é".repeat(200)}end`, null, 'a, "b"', "x".repeat(700), "short"],
      joined: Array(5).fill("2024-02-29"),
      score: [0.1, 0.25, 1e-7, 151, 152],
    };
    expect(await namesIn(fixture(name))).toEqual(Object.keys(expected));
    expect(await read(fixture(name), Object.fromEntries(Object.keys(expected).map((key) => [key, "label"])))).toEqual(
      expected,
    );
    expect(await read(fixture(name), { réponse_du_client: "number" })).toEqual({
      réponse_du_client: [1, 2, null, 1, null],
    });
  });

  test("the header's row count is checked", async () => {
    const bytes = readFileSync(fixture("survey.sav"));
    bytes.writeInt32LE(6, 80);
    await refusal(namesIn(saved(bytes, "in.sav")), "has 5 rows, and says 6");
  });

  test("text is in the encoding that the file names", async () => {
    const bytes = readFileSync(fixture("survey.sav"));
    bytes.writeInt32LE(850, bytes.indexOf(Buffer.from(Int32Array.of(65001).buffer)));
    bytes.write("autre \x82 ", bytes.indexOf("autre é"), "latin1");
    expect((await read(saved(bytes, "in.sav"), { segment: "label" })).segment[4]).toBe("autre é");
  });
});

describe("several files", () => {
  const files = (contents) => {
    const folder = folderWith(contents);
    return Object.keys(contents).map((name) => join(folder, name));
  };

  test("columns are matched by name, and each file has its own dialect", async () => {
    const paths = files({
      "a.csv": "y,s\n1,0.5\n",
      "b.csv": "Title\nS;Y\n0,25;maybe\n",
      "c.csv": "y,s\n",
      "d.json": '[{"s":2,"y":0}]',
    });
    expect(await read(paths, KINDS)).toEqual({ y: ["1", "maybe", "0"], s: [0.5, 0.25, 2] });
  });

  test("large files keep their order, though one needs careful reading", async () => {
    const rows = (from) => Array.from({ length: 200_000 }, (_, i) => `a,${from + i}\n`).join("");
    const { s } = await read(files({ "a.csv": `y,s\n${rows(0)}`, "b.csv": `y,s\n${rows(200_000)}a,$400000\n` }), KINDS);
    expect([s.length, s.every((value, row) => value === row)]).toEqual([400_001, true]);
  });

  test("messages name the file", async () => {
    const paths = files({
      "a.csv": "y,s\n1,1\n,\n1,2\n",
      "b.csv": `y,s\n${"1,1\n".repeat(300)}0,oops\n`,
      "c.csv": "y,t\n1,1\n",
    });
    await refusal(read(paths.slice(0, 2), KINDS), "row 302 of", "b.csv", "oops");
    await refusal(read(paths, KINDS), "c.csv", 'lacks "s", and adds "t"');
    expect(await withTable(paths.slice(0, 2), {}, [], (table, { run }) => run(table.locate(2)))).toMatch(
      /^row 2 of .*b\.csv/,
    );
  });

  test("a pattern that the shell left alone", async () => {
    const folder = folderWith({ "b.csv": "y,s\nb,2\n", "a.csv": "y,s\na,1\n", "a.txt": "other" });
    expect((await read(join(folder, "*.csv"), KINDS)).y).toEqual(["a", "b"]);
    await refusal(read(join(folder, "*.tsv"), KINDS), "No file matches");
  });
});

test.each([
  ["in.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), "old (.xls)"],
  ["in.sas7bdat", Buffer.alloc(32), "SAS"],
  ["in.mpx", zipSync({ a: strToU8("a") }), "Minitab"],
  ["in.csv", zipSync({ a: strToU8("a") }), "zip archive"],
  ["in.xls", "<html><table>", "web page"],
  ["in.bin", Buffer.alloc(32), "no table"],
  ["in.csv", "\n \n", "empty"],
])("%s is refused as what it is", async (name, content, words) => {
  await refusal(read(saved(content, name), KINDS), name, words);
});

test("a file that is not there, a folder and an empty pipe are refused", async () => {
  await refusal(read(join(folderWith(), "none.csv"), KINDS), "does not exist");
  await refusal(read(folderWith(), KINDS), "folder");
  const { status, stderr } = cutline(["evaluate", "-", "--target", "y", "--score", "s"], { input: "" });
  expect([status, stderr]).toEqual([2, expect.stringContaining('"standard input" is empty')]);
});

test("gzip that unpacks past the limit is refused", async () => {
  const member = gzipSync(Buffer.alloc(10e6, "a,1\n"));
  await refusal(read(saved(Buffer.concat(Array(60).fill(member)), "in.csv.gz"), KINDS), "500 MB");
});

test("a query's own failure is not blamed on the file", async () => {
  const attempt = withTable(saved("y,s\na,1\n"), {}, [], (table, { engine }) =>
    table.withQuery(fieldsOf(KINDS), ({ sql }) => engine.run(`SELECT error('ours') FROM (${sql})`)),
  );
  await expect(attempt).rejects.toMatchObject({ name: "Error", message: expect.stringContaining("ours") });
});
