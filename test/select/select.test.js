import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { evaluate } from "cutline";
import { evaluateFile, selectFile } from "cutline/node";
import fc from "fast-check";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { cutline, cutlineJson, folderWith, projectPath } from "../support/command.js";
import { rowsOf } from "../support/rows.js";
import { anyRows } from "../support/scored.js";

async function select(csv, options) {
  const out = new PassThrough();
  const written = text(out);
  const summary = await selectFile(join(folderWith({ "new.csv": csv }), "new.csv"), { ...options, out });
  out.end();
  return { summary, lines: (await written).trimEnd().split("\n") };
}

const ids = ({ lines }) => lines.slice(1).map((line) => line.split(",")[0]);
const LIST = "id,s\na,1\nb,5\nc,3\nd,NA\ne,5\nf,-Inf\n";

test.each([
  [{ threshold: 3 }, ["b", "e", "c"]],
  [{ threshold: 9 }, []],
  [{ top: 3 }, ["b", "e", "c"]],
  [{ top: 0 }, []],
  [{ top: 99 }, ["b", "e", "c", "a", "f"]],
  [{ top: "40%" }, ["b", "e"]],
  [{ top: "79%" }, ["b", "e", "c"]],
  [{ top: 2, score: "-s", where: 'id /= "f"' }, ["a", "c"]],
])("%j selects best first, ties in the file's order", async (options, expected) => {
  const selection = await select(LIST, { score: "s", ...options });
  expect(ids(selection)).toEqual(expected);
  expect(selection.summary).toMatchObject({ selected: expected.length, rows: { read: 6 } });
});

test("values come out as they came, with a rank, and an earlier rank is kept", async () => {
  const { lines, summary } = await select('id;note;s;Rank\n007;"a, ""b""";0,50;9\n1e3;NA;1,25;\n', {
    score: "s",
    top: 2,
  });
  expect(lines).toEqual(["id,note,s,Rank (input),rank", '1e3,NA,"1,25",,1', '007,"a, ""b""","0,50",9,2']);
  expect(summary.warnings).toMatchObject([{ code: "renamed-column" }]);
});

test("part of a tie is drawn fairly, and the same under one seed", async () => {
  const csv = `id,s\n${Array.from({ length: 2000 }, (_, id) => `${id},${id === 1500 ? 2 : 1}`).join("\n")}`;
  const [first, again, other] = await Promise.all(
    [7, 7, 8].map(async (seed) => ids(await select(csv, { score: "s", top: 501, seed }))),
  );
  expect(first).toEqual(again);
  expect(first[0]).toBe("1500");
  expect(new Set(first).size).toBe(501);
  // 500 of 2,000 at random: about 250 from the first half, and about 125 in common with another draw.
  expect(Math.abs(first.filter((id) => id < 1000).length - 250)).toBeLessThan(40);
  expect(Math.abs(first.filter((id) => other.includes(id)).length - 125)).toBeLessThan(40);
});

test("a saved cut selects exactly the rows that it was measured on", () =>
  fc.assert(
    fc.asyncProperty(anyRows(fc.integer({ min: 30, max: 200 })), async (rows) => {
      const from = JSON.parse(JSON.stringify(evaluate(rows, { target: "hit", models: ["score"], cutoff: "f1" })));
      const { threshold } = from.groups[0].models[0].cutoff;
      const selection = await select(`id,score\n${rows.map((row, id) => `${id},${row.score}`).join("\n")}`, { from });
      const expected = [...rows.keys()]
        .filter((id) => rows[id].score >= threshold)
        .sort((a, b) => Math.sign(rows[b].score - rows[a].score));
      expect(ids(selection).map(Number)).toEqual(expected);
    }),
    { numRuns: 25 },
  ));

test.each([
  [
    "a prediction and its confidence",
    { models: [{ predicted: "$R-y", confidence: "$RC-y" }], cutoff: "top:50%" },
    ["a", "c"],
  ],
  ["the other class's probability", { models: [{ probabilities: [{ class: "no", column: "p no" }] }] }, ["d", "b"]],
  ["an expression", { models: ["'p no' * 2"], cutoff: 1.5 }, ["a"]],
  ["a rule", { rules: ["'p no' < 0.15 or id = 'c'"] }, ["c", "d"]],
])("a saved model that is %s", async (_, options, expected) => {
  const csv = "id,y,$R-y,$RC-y,p no\na,yes,YES,0.9,0.9\nb,no,NO,0.6,0.2\nc,yes,YES,0.5,0.6\nd,no,NO,0.8,0.1\n";
  const from = await evaluateFile(join(folderWith({ "in.csv": csv }), "in.csv"), { target: "y", ...options });
  expect(ids(await select(csv, { from, model: from.groups[0].models.at(-1).name }))).toEqual(expected);
});

test("a budget's cut is taken from the held-out partition, and a longer list warns that it costs more", () => {
  const cwd = folderWith();
  const [scored, fresh] = ["churn-scored.csv", "churn-new.csv"].map((name) => projectPath(`examples/${name}`));
  cutlineJson(
    [
      "evaluate",
      scored,
      ..."--target churn --score tree --revenue value --cost 60 --budget 20000 --out r.json".split(" "),
    ],
    { cwd },
  );
  const list = (file) => cutlineJson(["select", file, "--from", "r.json", "--out", "list.csv"], { cwd });
  expect(list(fresh)).toMatchObject({ selected: 333, threshold: 0.676519, warnings: [] });
  expect(rowsOf(readFileSync(join(cwd, "list.csv"), "utf8").trim().split("\n"))).toHaveLength(333);
  expect(list(scored).warnings[0].message).toContain("--top 333");
});

test("an output that a pattern of inputs matches is refused", () => {
  const cwd = folderWith({ "new.csv": LIST });
  expect(cutline("select *.csv --score s --top 1 --out new.csv".split(" "), { cwd }).stderr).toContain("is an input");
  expect(readFileSync(join(cwd, "new.csv"), "utf8")).toBe(LIST);
});

test("rows that lack a column of the saved score are refused by its name", async () => {
  const from = evaluate({ y: [1, 0], "my score": [2, 1] }, { target: "y", models: ["my score"] });
  await expect(select(LIST, { from })).rejects.toThrow(
    '--from: there is no column "my score". The columns are "id" and "s".',
  );
});

test("a workbook has numbers where a whole column is numbers, and text stays text", async () => {
  const cwd = folderWith({ "new.csv": "zip,note,s\n007,=1+1,0.50\n123,,2\n" });
  cutlineJson("select new.csv --score s --top 2 --out list.xlsx --out list.parquet".split(" "), { cwd });
  const [{ data }] = await readWorkbook(join(cwd, "list.xlsx"));
  expect(data).toEqual([
    ["zip", "note", "s", "rank"],
    ["123", null, 2, 1],
    ["007", "=1+1", 0.5, 2],
  ]);
  const again = cutline("select list.parquet --score rank --top 1".split(" "), { cwd });
  expect(again.stdout).toBe("zip,note,s,rank (input),rank\n007,=1+1,0.50,2,1\n");
});

test.each([
  ["--top 2", "--score"],
  ["--score s", "--top"],
  ["--score s --top 0.2", "20%"],
  ["--score s --top 2 --threshold 1", "cannot be used together"],
  ["--score z --top 2", 'no column "z"'],
  ["--score s --top 2 --out new.csv", "is an input"],
  ["--score s --top 2 --out list.txt", ".parquet"],
  ["--from other.json", "something else"],
  ["--from newer.json", "newer cutline"],
])("select %s is refused and writes nothing", (flags, words) => {
  const files = { "new.csv": LIST, "newer.json": '{"version": 2}', "other.json": "[]" };
  const cwd = folderWith(files);
  const { status, stderr } = cutline(["select", "new.csv", "--out", "list.csv", ...flags.split(" ")], { cwd });
  expect(stderr).toContain(words);
  expect(status).toBe(2);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(files));
});
