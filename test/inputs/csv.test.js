import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/command.js";
import { namesIn, originalsIn, read, refusal, saved, withTable } from "./reading.js";

const KINDS = { y: "label", s: "number" };

describe("a table is found, whether or not its columns are named", () => {
  test.each(
    Object.entries({
      "no last line end": "y,s,r\nyes,0.5,a\nno,2,b",
      "old Mac line ends": "y,s,r\ryes,0.5,a\rno,2,b\r",
      "mixed line ends": "y,s,r\r\nyes,0.5,a\rno,2,b\n",
      "doubled carriage returns": "y,s,r\r\r\nyes,0.5,a\r\r\nno,2,b\r\r\n",
      semicolons: "y;s;r\nyes;0,5;a,b\nno;2,0;c,d\n",
      tabs: "y\ts\tr\nyes\t0,5\ta; b\nno\t2\tc\n",
      bars: "y|s|r\nyes|0.5|a\nno|2|b\n",
      spaces: 'y s r\nyes 0.5 "a b"\nno 2 c\n',
      "aligned columns": "  y    s  r\nyes  0.5  a\n no    2  b\n",
      "a separator line": "sep=^\ny^s^r\nyes^0,5^a\nno^2^b\n",
      "a mark before a quoted header": '\ufeff"y","s","r"\nyes,0.5,a\nno,2,b\n',
      "a title": "Spring campaign; second wave\n\ny,s,r\nyes,0.5,a\nno,2,b\n",
      "a title as wide as the table": "Report, May, 2024\ny,s,r\nyes,0.5,a\nno,2,b\n",
      "a Ctrl-Z at the end": "y,s,r\r\nyes,0.5,a\r\nno,2,b\r\n\x1a",
      "a title padded with commas": "Spring,,\n,,\ny,s,r\nyes,0.5,a\nno,2,b\n",
      "a title of two lines": '\ufeff"Spring\ncampaign",,\ny,s,r\nyes,0.5,a\nno,2,b\n',
      "a title with an open quote": '"Spring\ny,s,r\nyes,0.5,a\nno,2,b\n',
      "export details": "Target:,y\nRows:,2\nExported:,2024-01-01\ny,s,r\nyes,0.5,a\nno,2,b\n",
      "blank rows": "\n\ny,s,r\n\n,,\nyes,0.5,a\n \t\n , ,\nno,2,b\n,,\n\n",
      "trailing separators": "y,s,r,,\nyes,0.5,a,,\nno,2,b,,\n",
      "short rows": "y,s,r\nyes,0.5\nno,2",
      "quotes of every kind": 'y,s,r\nyes,"0.5","a\n""b"",c"\nno,2,5" disk\n',
      "quotes that are part of the text": 'y,s,r\nyes,0.5,"Best" Buy\nno,2,b\n',
      "spaces before quotes": 'y, "s", "r"\n  "yes", "0.5", "a,b"\n"no", 2, c\n',
    }),
  )("%s", async (_, content) => {
    const path = saved(content);
    expect(await read(path, KINDS)).toEqual({ y: ["yes", "no"], s: [0.5, 2] });
    expect(await namesIn(path)).toEqual(["y", "s", "r"]);
  });

  test("row names as R and pandas write them", async () => {
    for (const content of ['"y" "s"\n"1" "y" 0.5\n"2" "n" 2\n', ",y,s\n0,y,0.5\n1,n,2\n"]) {
      expect(await read(saved(content), { y: "label" })).toEqual({ y: ["y", "n"] });
      expect(await namesIn(saved(content))).toEqual(["column 1", "y", "s"]);
    }
  });

  test("short rows do not make a space the separator", async () => {
    expect(await namesIn(saved(`y,at,note\n${"yes,2024-01-01 08:30\n".repeat(5)}`))).toEqual(["y", "at", "note"]);
  });

  test("one column, whose commas separate nothing", async () => {
    expect(await read(saved("s\n0,5\n\n2\n"), { s: "number" })).toEqual({ s: [0.5, 2] });
    expect(await namesIn(saved("s\n0.5\n2\n"))).toEqual(["s"]);
  });

  test("a header longer than the first sample", async () => {
    const names = Array.from({ length: 5000 }, (_, i) => `a_rather_long_name_${i}`);
    const path = saved(`${names}\n${names.map((_, i) => i)}\n`);
    expect(await read(path, { a_rather_long_name_4999: "number" })).toEqual({ a_rather_long_name_4999: [4999] });
  });
});

describe("encodings", () => {
  const table = (label) => `y,s\n${label},1\nno,2\n`;

  test.each([
    ["utf-16le", "Très élevé", true],
    ["utf-16be", "Très élevé", true],
    ["utf-16le", "学習", false],
    ["utf-32le", "学習", true],
    ["windows-1252", "cœur à 5 €", false],
    ["windows-1252", "prévu", false],
    ["windows-1252", "Größe", false],
    ["windows-1252", "sí", false],
    ["windows-1252", "l’été", false],
    ["windows-1252", "“don’t”", false],
    ["windows-1252", "O’Brien’s", false],
    ["windows-1252", "AÇÕES", false],
    ["windows-1251", "Москва и область", false],
    ["shift_jis", "東京本店", false],
    ["shift_jis", "顧客ID", false],
    ["shift_jis", "購入", false],
    ["shift_jis", "はい", false],
    ["shift_jis", "テスト", false],
    ["shift_jis", "有", false],
  ])("%s: %s", async (encoding, label, addBOM) => {
    expect((await read(saved(iconv.encode(table(label), encoding, { addBOM })), KINDS)).y).toEqual([label, "no"]);
  });

  test("a named encoding wins, and must exist and fit", async () => {
    const path = saved(iconv.encode(table("Łódź"), "windows-1250"));
    expect((await read(path, KINDS, { encoding: "windows-1250" })).y[0]).toBe("Łódź");
    await refusal(read(path, KINDS, { encoding: "klingon" }), "--encoding", "klingon");
    await refusal(read(path, KINDS, { encoding: "utf-8" }), "not UTF-8");
  });

  test("a file in two encodings is refused", async () => {
    const content = Buffer.concat([Buffer.from("y,s\nété,1\nété,2\n"), Buffer.from("été,3\n", "latin1")]);
    await refusal(read(saved(content), KINDS), "not UTF-8 throughout");
  });
});

// 5 MB, so that the last rows are past the sample, the first chunks and DuckDB's first buffer.
describe.each([
  ["second", 0],
  ["last", 100_000],
])("what is in the %s row", (_, before) => {
  const filler = `no,1,${"x".repeat(44)}\n`.repeat(before);
  const withRow = (row, encoding) => saved(Buffer.from(`Title\ny,s,note\nno,1,\n\n${filler}${row}`, encoding));
  const place = `row ${before + 5}`;

  test.each([
    ["yes,0.6,a\n", "yes", 0.6],
    ['yes,"0,6",a\n', "yes", 0.6],
    ['yes,"$1,200.50",a\n', "yes", 1200.5],
    ["yes,na,a\n", "yes", null],
    ["yes,NaN,a\n", "yes", null],
    ["#N/A,3,a\n", "#N/A", 3],
    ['"y\nes",3,"a\nb"\n', "y\nes", 3],
    ["yes,3,a\r\n", "yes", 3],
    ["yes,3\n", "yes", 3],
    [",,a\n", null, null],
    ["NA,NA,\n,,\n", "NA", null],
    ["yes,3,a\n , , \n  \n", "yes", 3],
    ['  "yes",3,a\n', "yes", 3],
    ["été,3,a\n", "été", 3, "latin1"],
  ])("is read: %j", async (row, label, score, encoding) => {
    const { y, s } = await read(withRow(row, encoding), KINDS);
    expect([y.length, y.at(-1), s.at(-1)]).toEqual([before + 2, label, score]);
  });

  test.each([
    ["yes,about 4,a\n", '"about 4" is not a number'],
    ["yes,1_000,a\n", '"1_000" is not a number'],
    ["yes,+-1,a\n", '"+-1" is not a number'],
    ["yes,0,5,a\n", 'has 4 fields where the header has 3: "yes,0,5,a"'],
    ["yes,1,a,,b\n", "has 5 fields"],
    ["yes,1,a,NA\n", "has 4 fields"],
    ['yes,1,"a\nno,2,b\n', "quote that is left open"],
    ['yes,1,"a\nno,2,"b"\nno,3,c\n', "quote that is left open"],
    ['yes,1,"a', "quote that is left open"],
    ["yes,0.", "cut short"],
  ])("is refused: %j", async (row, words) => {
    await refusal(read(withRow(row), KINDS), place, words);
  });

  test("turns a column of numbers into labels", async () => {
    expect((await read(withRow("yes,2024_01,a\n"), { s: "label" })).s.at(-1)).toBe("2024_01");
    expect((await read(withRow("yes,many,a\n"), { s: "label" })).s.at(-1)).toBe("many");
  });

  test("is located as a spreadsheet shows it", async () => {
    const path = withRow('yes,1,"a\nb"\n,,\nyes,2,c\n');
    const found = await withTable(path, {}, ["y"], (table, { run }) => run(table.locate(before + 2)));
    expect(found).toBe(`row ${before + 7}`);
  });
});

test("an open quote with megabytes after it is refused", async () => {
  await refusal(read(saved(`y,s,n\nyes,1,"a\n${"no,2,b\n".repeat(1_500_000)}`), KINDS), "row 2", "left open");
});

test("line breaks in every row of a large file", async () => {
  const { n } = await read(saved(`y,n\r\n${'a,"1\n2,z\n3,w"\r\n'.repeat(600_000)}`), { n: "text" });
  expect([n.length, new Set(n)]).toEqual([600_000, new Set(["1\n2,z\n3,w"])]);
});

test("values that an expression names are not taken for the header", async () => {
  const path = saved("from,to,s\nParis,Lyon,1\n");
  expect(await withTable(path, {}, ["member(from, ['Paris', 'Lyon'])"], (table) => table.names)).toEqual([
    "from",
    "to",
    "s",
  ]);
});

test("rows keep their order on several threads, when they need careful reading", async () => {
  const rows = Array.from({ length: 200_000 }, (_, row) => `a,$${row},${"x".repeat(40)}\n`);
  const { s } = await read(saved(`y,s,note\n${rows.join("")}`), KINDS);
  expect([s.length, s.findIndex((value, row) => value !== row)]).toEqual([200_000, -1]);
});

test("originals come out as they came", async () => {
  expect(await originalsIn(saved("id,y,s\n007,NA,1.50\n8,no,\n"), { s: "number" })).toEqual([
    { f0: 1.5, o0: "007", o1: "NA", o2: "1.50" },
    { f0: null, o0: "8", o1: "no", o2: null },
  ]);
});

test("two columns of one name are refused only if it is used", async () => {
  const path = saved("y,s,s\nyes,1,2\n");
  expect(await read(path, { y: "label" })).toEqual({ y: ["yes"] });
  await refusal(read(path, KINDS), "both named");
});

test("a path is neither a pattern nor a partition", async () => {
  const folder = join(folderWith(), "c0=0");
  mkdirSync(folder);
  writeFileSync(join(folder, "s1.csv"), "y,s\nwrong,1\n");
  writeFileSync(join(folder, "s[1].csv"), "y,s\nright,2\n");
  expect(await read(join(folder, "s[1].csv"), KINDS)).toEqual({ y: ["right"], s: [2] });
});

test("rows and headers past the limits are refused", async () => {
  await refusal(read(saved(`y,s\n${"x".repeat(3e6)},1\n`), KINDS), "row 2", "2 MB");
  await refusal(read(saved("x".repeat(9e6)), KINDS), "row 1", "2 MB");
  await refusal(read(saved(`y,s${",x".repeat(20_000)}\n`), KINDS), "20,000 columns");
});

test("any text survives any dialect, early or late in the file", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab1é ,;|\t"\n\r#\\'), maxLength: 6 });
  const ends = fc.constantFrom("\n", "\r\n", "\r");
  const row = fc.record({
    a: text,
    b: text,
    quoted: fc.boolean(),
    end: fc.option(ends, { freq: 2 }),
    blank: fc.boolean(),
  });
  const file = [
    fc.array(row, { minLength: 1, maxLength: 5 }),
    fc.constantFrom(...",;\t|"),
    ends,
    fc.constantFrom(0, 300),
  ];
  const property = fc.asyncProperty(...file, async (rows, separator, usualEnd, before) => {
    const field = (value, always) =>
      always || value.includes(separator) || /["\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    const line = (fields, end) => fields.join(separator) + (end ?? usualEnd);
    const lines = rows.map(
      ({ a, b, quoted, end, blank }, n) =>
        line([field(a, quoted), n, field(b, quoted)], end) + (blank ? line([], end) : ""),
    );
    const content = line(["a", "n", "b"]) + line(["x", 0, "x"]).repeat(before) + lines.join("");
    const found = await read(saved(content), { a: "text", n: "number", b: "text" });
    expect([found.a, found.n, found.b].map((column) => column.slice(before))).toEqual([
      rows.map(({ a }) => a || null),
      [...rows.keys()],
      rows.map(({ b }) => b || null),
    ]);
  });
  await fc.assert(property, { numRuns: 50 });
});
