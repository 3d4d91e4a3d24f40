import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fitTree } from "cutline";
import { toSvg, toText } from "cutline/report";
import readExcelFile from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { withoutBrowser } from "../support/browser.js";
import { cutline, folderWith, projectPath } from "../support/command.js";
import { AWKWARD, axeViolations, drag, overflowOf, parseCsv, press, reportOpener, savedTable } from "./support.js";

const CREDIT = parseCsv(readFileSync(projectPath("examples/credit.csv"), "utf8"));
const CREDIT_OPTIONS = { target: "Status", hit: "bad", folds: 3 };

test("a tree is written to every kind of file", async () => {
  const rows = Array.from({ length: 40 }, (_, x) => `${x % 20},${x % 20 < 5 ? "yes" : "no"}`);
  const cwd = folderWith({ "in.csv": ["x,y", ...rows].join("\n") });
  const outs = ["svg", "xlsx", "csv", "md"].flatMap((kind) => ["--out", `t.${kind}`]);
  expect(cutline(["tree", "in.csv", "--target", "y", ...outs], { cwd }).status).toBe(0);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  expect(parseCsv(read("t.csv")).map((leaf) => [leaf.Class, leaf.Rows, leaf.Rule])).toEqual([
    ["yes", "10", "x <= 4.5"],
    ["no", "30", "x > 4.5"],
  ]);
  expect(read("t.svg")).toMatch(/>x &lt;= 4.5<.*>Predicts yes<.*>x > 4.5<.*>Predicts no</);
  expect(read("t.md")).toContain("| x | 100.0% |");
  expect((await readExcelFile(join(cwd, "t.xlsx"))).map(({ sheet }) => sheet)).toEqual(
    expect.arrayContaining(["Leaves", "Sequence", "Importance", "Quantiles"]),
  );
});

test("the library draws and prints a tree", () => {
  const fit = fitTree(CREDIT, { ...CREDIT_OPTIONS, leaves: 2 });
  expect(toText(fit)).toMatch(/^A tree of 2 leaves for Status/);
  expect(toSvg(fit, { chart: "cost" })).toContain(">2 leaves<");
  expect(toSvg(fit, { chart: "gains" })).toContain(">tree, training<");
});

describe.skipIf(withoutBrowser)("a tree's report in a browser", () => {
  const open = reportOpener();
  const cards = (page) => page.locator(".pane [role=button]:not([aria-expanded])");

  test("a tree of 200 leaves opens folded, unfolds without overlaps, zooms, and gives a leaf's rule", async () => {
    const fit = fitTree(CREDIT, { ...CREDIT_OPTIONS, leaves: 200 });
    const page = await open(fit);
    const atFirst = await cards(page).count();
    expect(atFirst).toBeLessThan(30);
    await page.locator(".pane [aria-expanded=false]").first().press("Enter");
    expect(await cards(page).count()).toBe(atFirst + 2);

    await press(page, "Unfold all");
    const boxes = await cards(page).evaluateAll((all) =>
      all.map((card) => card.querySelector("rect").getBoundingClientRect().toJSON()),
    );
    expect(boxes.length).toBe(2 * fit.leaves.length - 1);
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.filter((box) => boxes.some((other) => overlap(box, other)))).toEqual([]);

    await cards(page).last().click();
    expect(await page.locator("[data-rule]").textContent()).toBe(fit.leaves.at(-1).rule);
    await press(page, "Zoom in");
    expect((await cards(page).last().boundingBox()).width).toBeGreaterThan(1.2 * boxes.at(-1).width);
  });

  test("the cost plot shows neighbouring sizes, and both groups' errors are the tree's own", async () => {
    const fit = fitTree(CREDIT, { ...CREDIT_OPTIONS, leaves: 8 });
    const page = await open(fit);
    const title = () => page.locator(".tree h3").textContent();
    await page.getByLabel("The size of the tree").press("ArrowRight");
    expect(await title()).toBe(`The tree with ${fit.sequence[fit.chosen + 1].leaves} leaves`);
    await drag(page, "cost", 0);
    expect([await title(), await cards(page).count()]).toEqual(["The tree with 1 leaf", 1]);

    for (const [index, name] of ["misclassification-beside", "misclassification"].entries()) {
      const { overall } = fit.evaluation.groups[index].models[0].misclassification;
      expect(Number((await savedTable(page, name)).at(-1).Misclassified)).toBe(overall.misclassified);
    }
    await page.getByLabel("Revenue per hit").fill("100");
    await page.getByLabel("Cost per row").fill("35");
    const again = fitTree(CREDIT, { ...CREDIT_OPTIONS, leaves: 8, revenue: 100, cost: 35 });
    const { profit, condition } = again.evaluation.groups[1].models[0].ranking.bestProfit;
    expect(await page.locator("[data-figure=profit]").textContent()).toBe(profit.toLocaleString("en-US"));
    expect(await page.locator("[data-copy=SQL]").textContent()).toBe(condition.sql);
    expect(await axeViolations(page)).toEqual([]);
  });

  test.for([
    [{ split: "class-probability" }, 3],
    [{ folds: 0, maxDepth: 0 }, 1],
  ])("a tree with %j and awkward labels fits a phone", async ([options, nodes]) => {
    const column = (value) => Array.from({ length: 60 }, (_, row) => value(row));
    const data = { y: column((row) => AWKWARD[row % 2]), [AWKWARD[2]]: column((row) => AWKWARD[row % 4]) };
    const page = await open(fitTree(data, { target: "y", hit: AWKWARD[0], ...options }), {
      viewport: { width: 360, height: 740 },
    });
    expect([await cards(page).count(), await page.locator("img").count(), await overflowOf(page)]).toEqual([
      nodes,
      0,
      0,
    ]);
  });
});
