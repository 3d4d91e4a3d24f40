import { join } from "node:path";
import { evaluateFile } from "cutline/node";
import { expect, test } from "vitest";
import { FileTable } from "../../src/sources/file-table.ts";
import { withSession } from "../../src/sources/session.ts";
import { cutline, cutlineJson, folderWith } from "../support/command.js";

const PEOPLE =
  "y,s,age,région,has loan\n1,.9,45,Nord,Y\n0,.7,52,Sud,N\n1,.4,31,NORD ,N\n0,.3,,l'Est,Y\n0,.1,22,Sud,Y\n";

const evaluated = (options, content = PEOPLE) =>
  evaluateFile(join(folderWith({ "in.csv": content }), "in.csv"), { target: "y", models: ["s"], ...options });

test("every option that takes an expression computes it", async () => {
  const { rows, groups } = await evaluated({
    where: 'not(member(région, ["l\'Est"]))',
    hitWhen: "@TARGET = 1 and age > 40",
    models: ["s - age / 100"],
    rules: ["région = 'nord' or 'has loan'"],
    revenue: "if age > 40 then 2 * age else 10 endif",
    cost: "s * 10",
    weight: "1 + 1",
  });
  const [{ hits, models }] = groups;
  expect([rows.used, hits]).toEqual([4, 2]);
  expect(models.map(({ ranking }) => ranking.auc)).toEqual([1, expect.closeTo(2 / 3, 12)]);
  expect(models[0].ranking.quantiles[9].cumulative).toMatchObject({ revenue: 180, cost: expect.closeTo(42, 9) });
});

test("a word far down a column of numbers is found, and refused in arithmetic", async () => {
  const content = `y,s,code\n${"1,2,7\n0,1,8\n".repeat(15_000)}1,3,X\n`;
  expect((await evaluated({ where: 'code = "x" or code = 8' }, content)).rows.used).toBe(15_001);
  await expect(evaluated({ where: "code > 7" }, content)).rejects.toThrow(/"code", row 30002: "X"/);
});

test("a column of other words is refused as a condition", async () => {
  await expect(evaluated({ where: "région" })).rejects.toMatchObject({
    code: "bad-value",
    message: /"région".*"Nord"/,
  });
});

test("a saved confidence ranks new rows, and passes over one with no prediction", () => {
  const cwd = folderWith({
    "old.csv": "y,$R-y,$RC-y\nyes,yes,0.9\nno,yes,0.7\nyes,no,0.6\nno,no,0.7\nno,no,0.9\n",
    "new.csv": "id,$R-y,$RC-y\na,no,0.9\nb,,0.1\nc,YES,0.8\nd,no,0.6\n",
  });
  cutlineJson(["evaluate", "old.csv", "--cutoff", "0.2", "--out", "result.json"], { cwd });
  const { stdout, stderr } = cutline(["select", "new.csv", "--from", "result.json"], { cwd });
  expect(stdout.match(/^\w(?=,)/gm), stderr).toEqual(["c", "d"]);
});

test("long lists and flag words keep the rows in order on several threads", async () => {
  const rows = Array.from(
    { length: 250_000 },
    (_, row) => `${row},${row % 3 ? "yes" : "no"},r${row % 10},${"x".repeat(20)}`,
  );
  const file = join(folderWith({ "in.csv": `id,flag,region,padding\n${rows.join("\n")}\n` }), "in.csv");
  const source = 'flag and flag = 1 and region /= "r0" and member(region, ["r1", "r2", "r3", "r4", "r5", "r6", "r7"])';
  const fields = [
    { source: "id", kind: "number", flag: "--score" },
    { source: `${source} and not member(id, [1, 2, 4, 5, 7, 11, 13])`, kind: "condition", flag: "--where" },
  ];
  const [ids, holds] = await withSession({ threads: 2 }, async (session) =>
    session.run((await FileTable.open(session, [file], {}, [])).read(fields)),
  );
  const expected = (row) => row > 13 && row % 3 > 0 && row % 10 >= 1 && row % 10 <= 7;
  expect(ids).toHaveLength(rows.length);
  expect(ids.findIndex((id, row) => id !== row || holds[row] !== Number(expected(row)))).toBe(-1);
});
