import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { inflateRawSync } from "node:zlib";
import { Resvg } from "@resvg/resvg-js";
import { evaluate } from "cutline";
import { toCsv, toHtml, toMarkdown, toSvg, toText, toWorkbook } from "cutline/report";
import { build } from "esbuild";
import { strFromU8, unzipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { cutline, folderWith, projectPath } from "../support/command.js";
import { AWKWARD, parseCsv, scoredColumns } from "./support.js";

const SMALL = "y,s\n1,0.9\n1,0.8\n0,0.7\n1,0.6\n0,0.4\n0,0.3\n0,0.2\n0,0.1\n";
const SMALL_FLAGS = ["evaluate", "in.csv", "--target", "y", "--score", "s", "--quantiles", "4"];
const titlesIn = (svg) => [...svg.matchAll(/font-size="16"[^>]*>([^<]*)/g)].map(([, title]) => title);

test("one run writes every kind of file", async () => {
  const cwd = folderWith({ "in.csv": SMALL });
  const outs = ["html", "svg", "PNG", "xlsx", "csv", "md"].flatMap((kind) => ["--out", `r.${kind}`]);
  expect(cutline([...SMALL_FLAGS, "--revenue", "10", "--cost", "3", ...outs], { cwd }).status).toBe(0);
  const read = (name) => readFileSync(join(cwd, name), "utf8");

  // The quartiles hold 2, 1, 0 and 0 hits, and each costs 6.
  const quartiles = parseCsv(read("r.csv")).map((row) =>
    ["Hits", "Cum gain", "Cum profit"].map((header) => Number(row[header])),
  );
  expectClose(quartiles, [
    [2, 2 / 3, 14],
    [1, 1, 18],
    [0, 1, 12],
    [0, 1, 6],
  ]);
  const sheets = await readExcelFile(join(cwd, "r.xlsx"));
  expect(sheets.map(({ sheet }) => sheet)).toEqual([
    "Summary",
    "Models",
    "Cuts",
    "Quantiles",
    "Misclassification",
    "Calibration",
    "Groups",
  ]);
  const [headers, first] = sheets[3].data;
  expectClose(first[headers.indexOf("Cum gain")], 2 / 3);
  expect(strFromU8(unzipSync(readFileSync(join(cwd, "r.xlsx")))["xl/styles.xml"])).toContain('formatCode="0.0%"');
  expect(titlesIn(read("r.svg"))).toEqual(["Gains", "Lift", "Response", "Profit", "ROI", "ROC"]);
  expect(read("r.PNG").slice(1, 4)).toBe("PNG");
  expect(read("r.md")).toContain("Contact the top 50% by s: 4 rows, 100% of the hits, profit 18.00.");
  expect(read("r.html")).toContain("default-src 'none'");
});

test("the chart and the table can be chosen in an options file, and flags win", () => {
  const config = JSON.stringify({ chart: "lift", cumulative: false, table: "models" });
  const cwd = folderWith({ "in.csv": SMALL, "o.json": config });
  cutline([...SMALL_FLAGS, "--config", "o.json", "--chart", "gains", "--out", "r.svg", "--out", "r.csv"], { cwd });
  expect(titlesIn(readFileSync(join(cwd, "r.svg"), "utf8"))).toEqual(["Gains by quartile"]);
  expectClose(Number(parseCsv(readFileSync(join(cwd, "r.csv"), "utf8"))[0].AUC), 14 / 15);
});

test.for([
  [["--out", "r.pdf"], ".html, .svg, .png"],
  [["--out", "r.svg", "--chart", "gain"], "one of gains, lift"],
  [["--out", "r.svg", "--chart", "profit"], "Add --revenue and --cost"],
  [["--out", "r.csv", "--table", "leaves"], "one of quantiles"],
  [["--out", "r.csv", "--table", "comparisons"], "Add --compare"],
  [["--out", "r.html", "--no-cumulative"], "--out result.svg"],
])("%j is refused before any file is read", ([flags, remedy]) => {
  const cwd = folderWith();
  const { status, stderr } = cutline([...SMALL_FLAGS, ...flags], { cwd });
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr.replace(/\s+/g, " ")).toContain(remedy);
});

test("a chart that the rows do not allow is refused, and no file is written", () => {
  const cwd = folderWith({ "in.csv": SMALL });
  const { status, stderr } = cutline([...SMALL_FLAGS, "--out", "r.md", "--out", "r.svg", "--chart", "stability"], {
    cwd,
  });
  expect([status, existsSync(join(cwd, "r.md"))]).toEqual([2, false]);
  expect(stderr).toContain("two or more groups");
});

test("a line passes through the figures of its quantiles", () => {
  const result = evaluate(
    { y: [1, 1, 0, 1, 0, 0, 0, 0], s: [8, 7, 6, 5, 4, 3, 2, 1] },
    { target: "y", models: ["s"], quantiles: 4 },
  );
  const svg = toSvg(result, { chart: "gains" });
  const gridline = (label) =>
    Number(new RegExp(`d="M[\\d.]+,([\\d.]+)H[^>]*></path><text[^>]*>${label}<`).exec(svg)[1]);
  const [none, all] = [gridline("0%"), gridline("100%")];
  const dots = [...svg.matchAll(/<path d="[^"]*" transform="translate\([\d.]+,([\d.]+)\)"><\/path>/g)];
  expectClose(
    dots.map(([, y]) => (none - y) / (none - all)),
    [2 / 3, 1, 1, 1],
    0.001,
  );
});

test("labels stay text in every kind of file", async () => {
  const [markup, formula, marks, shell] = AWKWARD;
  const data = {
    y: [markup, formula, markup, formula],
    [marks]: [4, 3, 2, 1],
    [formula]: [1, 3, 4, 2],
    g: Array(4).fill(`\u0007${shell}`),
  };
  const result = evaluate(data, { target: "y", hit: markup, models: [marks, formula], by: "g" });

  const svg = toSvg(result);
  expect(() => new Resvg(svg, { font: { loadSystemFonts: false } })).not.toThrow();
  expect(svg).toContain("&lt;/script>&lt;img");
  expect(parseCsv(toCsv(result, { table: "models" })).map((row) => row.Model)).toEqual([marks, `'${formula}`]);
  expect(toMarkdown(result)).toContain("| a\\|b \\*c\\* \\`d\\` \\]\\]> \\<!-- |");
  expect(toHtml(result).match(/<\/script>|<img/g)).toEqual(["</script>", "</script>"]);

  const workbook = await toWorkbook(result);
  const sheets = await readExcelFile(Buffer.from(workbook));
  expect(sheets[1].data.map((row) => row[1])).toEqual(["Model", marks, formula]);
  for (const part of Object.values(unzipSync(workbook))) expect(strFromU8(part)).not.toContain("<f>");
});

test("the library bundles for a browser, and there writes the same page", async () => {
  const { outputFiles } = await build({
    entryPoints: [projectPath("dist/report.js")],
    bundle: true,
    platform: "browser",
    globalName: "report",
    write: false,
  });
  const result = evaluate(scoredColumns(50), { target: "y", models: ["a"] });
  const scope = { result: JSON.stringify(result), TextEncoder, TextDecoder, btoa };
  expect(runInNewContext(`${outputFiles[0].text}; report.toHtml(JSON.parse(result))`, scope)).toBe(toHtml(result));
});

test("a warehouse's bound on the AUC is stated, rounded up", () => {
  const result = evaluate(scoredColumns(50), { target: "y", models: ["a"] });
  result.groups[0].models[0].ranking.errorBound = 3.2e-6;
  for (const text of [toText(result), toMarkdown(result)]) expect(text).toContain("within 0.000004;");
});

test("a page holds sums over the rows, in under a megabyte, and nothing from other columns", () => {
  const columns = scoredColumns(200_000);
  const options = { target: "y", models: ["a", "b", "c"], weight: "w", revenue: "worth", cost: "price" };
  const page = toHtml(evaluate({ ...columns, name: columns.y.map(() => "a private name") }, options));
  expect(Buffer.byteLength(page)).toBeLessThan(1e6);
  const figures = String(inflateRawSync(Buffer.from(/id="figures"[^>]*>([^<]*)/.exec(page)[1], "base64")));
  expect(page + figures).not.toContain("a private name");
  expect(JSON.parse(figures).groups[0].models[0].ranking.blocks.minScore.length).toBeLessThan(5000);
});
