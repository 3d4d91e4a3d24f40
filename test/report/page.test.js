import { evaluate } from "cutline";
import { evaluateFile } from "cutline/node";
import { toHtml } from "cutline/report";
import { describe, expect, test } from "vitest";
import { withoutBrowser } from "../support/browser.js";
import { expectClose } from "../support/close.js";
import { cutlineJson } from "../support/command.js";
import {
  AWKWARD,
  axeViolations,
  CHURN,
  CHURN_OPTIONS,
  drag,
  overflowOf,
  press,
  reportOpener,
  saved,
  savedTable,
  scoredColumns,
} from "./support.js";

const SCORED = { target: "y", models: ["a", "b", "c"] };
const CHARTS = ["gains", "lift", "response", "profit", "roi", "roc"];

const copyable = (page, label) => page.locator(`[data-copy="${label}"]`).textContent();
const figure = async (page, key) =>
  Number((await page.locator(`[data-figure=${key}]`).textContent()).replace(/[,%]/g, ""));
const thresholdOf = async (page) => Number((await copyable(page, "CLEM")).split(">=")[1]);

/** The page shows this model's cut and table. Shown figures are rounded; saved ones are not. */
async function expectCut(page, { cutoff, misclassification }) {
  expect(await copyable(page, "SQL")).toBe(cutoff.condition.sql);
  expect(await copyable(page, "CLEM")).toBe(cutoff.condition.clem);
  for (const key of ["weight", "hits", ...(cutoff.profit === null ? [] : ["profit"])]) {
    expect(Math.abs((await figure(page, key)) - cutoff[key]), key).toBeLessThanOrEqual(0.5);
  }
  const rows = await savedTable(page, "misclassification");
  expectClose(
    rows.map((row) => [Number(row.Misclassified), Number(row.Cost)]),
    [...misclassification.classes, misclassification.overall].map((row) => [row.misclassified, row.errorCost]),
  );
}

async function expectQuantiles(page, { ranking }) {
  const rows = await savedTable(page, "quantiles");
  expectClose(
    rows.map((row) => ["Min score", "Hits", "Cum lift", "Cum profit"].map((header) => Number(row[header]))),
    ranking.quantiles.map(({ minScore, hits, cumulative }) => [minScore, hits, cumulative.lift, cumulative.profit]),
  );
}

/** The model that a report opens with. */
const leading = ({ groups }) => groups.at(-1).models.find(({ name }) => name === groups.at(-1).best.model);

describe.skipIf(withoutBrowser)("the report in a browser", () => {
  const open = reportOpener();
  const churn = () => evaluateFile(CHURN, CHURN_OPTIONS);
  const columns = scoredColumns(30_000);

  test("opens with the answer and six charts, each with every model and both reference lines", async () => {
    const page = await open(await churn());
    expect(await page.locator("h1").textContent()).toBe(
      "Contact the top 40% by logistic: 1,136 rows, 79% of the hits, profit 77,050.",
    );
    const lines = (chart) => page.locator(`[data-chart=${chart}] [role=img] path[fill=none]`).count();
    for (const chart of CHARTS) expect(await lines(chart), chart).toBe(5);
    await page.getByLabel("Beside").selectOption("1_Training");
    expect(await lines("gains")).toBe(8);
    await page.getByRole("checkbox", { name: "boosting" }).uncheck();
    expect(await lines("gains")).toBe(6);
    await press(page, "Points");
    expect(await lines("gains")).toBe(2);
    await page.getByLabel("Group", { exact: true }).selectOption("1_Training");
    expect(await page.locator("h1").textContent()).toContain("by boosting");
  });

  test("a dragged cut moves on every chart, redraws no plot, and has the command's figures", async () => {
    const page = await open(await churn());
    await page.evaluate(() => {
      window.redraws = 0;
      const observer = new MutationObserver(() => window.redraws++);
      for (const plot of document.querySelectorAll("[role=img]"))
        observer.observe(plot, { subtree: true, attributes: true, childList: true });
    });
    const flags = ["--target", "churn", "--score", "logistic", "--revenue", "value", "--cost", "60"];
    for (const [chart, share, least, most] of [
      ["profit", 0.3, 20, 27],
      ["roc", 0.7, 70, 80],
    ]) {
      await drag(page, chart, share);
      const depth = await figure(page, "depth");
      expect(depth > least && depth < most, `depth ${depth}`).toBe(true);
      const values = await page
        .getByRole("slider")
        .evaluateAll((all) => all.map((slider) => Number(slider.ariaValueNow)));
      expectClose(
        values,
        CHARTS.map(() => depth),
        0.003,
      );
      await expectCut(
        page,
        leading(cutlineJson(["evaluate", CHURN, ...flags, "--cutoff", String(await thresholdOf(page))])),
      );
    }
    expect(await page.evaluate("redraws")).toBe(0);
  });

  test("keys move the cut from tie to tie", async () => {
    const page = await open(
      evaluate({ y: [1, 1, 0, 1, 0, 0, 0, 0], s: [9, 9, 5, 5, 5, 5, 2, 2] }, { target: "y", models: ["s"] }),
    );
    const rows = [];
    for (const key of ["Home", "ArrowLeft", "ArrowRight", "ArrowRight", "End", "Shift+ArrowLeft"]) {
      await page.getByRole("slider").first().press(key);
      rows.push(await figure(page, "weight"));
    }
    expect(rows).toEqual([0, 0, 2, 6, 8, 6]);
  });

  test("typed money, error costs and priors give what a new run gives", async () => {
    const options = { ...SCORED, weight: "w" };
    const page = await open(evaluate(columns, options));
    const type = (label, text) => page.getByLabel(label, { exact: true }).fill(text);
    await type("Cost of predicting 1 as 0", "4");
    await type("Prior of 1", "0.2");
    Object.assign(options, { errorCosts: ["1:0=4"], priors: "0=0.8,1=0.2" });
    await expectCut(page, leading(evaluate(columns, options)));

    await type("Revenue per hit", "130");
    await type("Cost per row", "47.5");
    await type("Fixed cost", "2,000");
    await type("Cost per row", "-3");
    expect(await page.getByRole("alert").textContent()).toContain("0 or more");
    Object.assign(options, { revenue: 130, cost: 47.5, fixedCost: 2000 });
    await expectCut(page, leading(evaluate(columns, options)));
    expect(await copyable(page, "Command")).toMatch(/--error-cost 1:0=4.* --revenue 130 --cost 47.5 --fixed-cost 2000/);

    for (const [button, cutoff] of [
      ["Least error cost", "cost"],
      ["Best KS", "ks"],
      ["Best F1", "f1"],
      ["Best profit", "profit"],
    ]) {
      await press(page, button);
      await expectCut(page, leading(evaluate(columns, { ...options, cutoff })));
    }
    await page.getByLabel("Quantiles").selectOption("1000-tiles");
    await expectQuantiles(page, leading(evaluate(columns, { ...options, quantiles: 1000 })));
    await press(page, "Undo my changes");
    expect(await page.locator("[data-figure=profit]").count()).toBe(0);
  });

  test("a cut that is carried over or held to a budget is exact for the threshold that it shows", async () => {
    for (const limit of [{ cutoffFrom: "1_Training" }, { budget: 90_000 }]) {
      const options = { ...SCORED, revenue: 100, cost: 30 };
      const page = await open(evaluate(columns, { ...options, ...limit }));
      await page.getByLabel("Cost per row").fill("41");
      const exact = leading(evaluate(columns, { ...options, ...limit, cost: 41 })).cutoff;
      expect(Math.abs((await figure(page, "weight")) - exact.weight)).toBeLessThanOrEqual(15);
      await expectCut(page, leading(evaluate(columns, { ...options, cost: 41, cutoff: await thresholdOf(page) })));
      expect(await page.locator(".condition").textContent()).toContain("up to 0.1% of the rows");
    }
  });

  test("stays under a megabyte, and exact, with weights and money in every row of eight groups", async () => {
    const data = { ...scoredColumns(80_000), month: Array.from({ length: 80_000 }, (_, row) => row % 8) };
    const options = { ...SCORED, weight: "w", revenue: "worth", cost: "price", by: "month" };
    const result = evaluate(data, options);
    expect(Buffer.byteLength(toHtml(result))).toBeLessThan(1e6);
    const page = await open(result);
    await page.getByLabel("Group", { exact: true }).selectOption("7");
    await page.getByLabel("Fixed cost").fill("900");
    const finest = await page.getByLabel("Quantiles").locator("option").last().textContent();
    await page.getByLabel("Quantiles").selectOption(finest);
    const quantiles = Number.parseInt(finest, 10) || finest;
    const expected = leading(evaluate(data, { ...options, fixedCost: 900, quantiles }));
    await expectCut(page, expected);
    await expectQuantiles(page, expected);
  });

  test("the costs of many predicted classes can be changed, and a cut still be made", async () => {
    const data = { y: [..."aaabbbcccc"], guess: [..."aabbbcccca"], s: [9, 8, 3, 7, 2, 1, 4, 0, 0, 6] };
    const page = await open(evaluate(data, { target: "y", hit: "a", models: [{ score: "s", predicted: "guess" }] }));
    await page.getByLabel("Cost of predicting c as a").fill("8");
    // One a and one b at a cost of 1, and one c at 8, in ten rows.
    expectClose(Number((await savedTable(page, "misclassification")).at(-1).Cost), 1);
    await press(page, "Best KS");
    expect((await savedTable(page, "misclassification")).map((row) => row.Actual)).toEqual(["hit", "other", "All"]);
  });

  test("saves a chart as SVG and as PNG", async () => {
    const page = await open(await churn());
    const svg = String(await saved(page, page.getByLabel("Save Profit as SVG")));
    expect(svg).toMatch(/^<svg xmlns.*>77,050</s);
    expect(svg).not.toContain("var(");
    expect(String((await saved(page, page.getByLabel("Save Profit as PNG"))).subarray(1, 4))).toBe("PNG");
  });

  test("labels stay text", async () => {
    const [markup, formula, other] = AWKWARD;
    const data = { y: [markup, formula, markup, formula], [other]: [4, 3, 2, 1] };
    const page = await open(evaluate(data, { target: "y", hit: markup, models: [other] }));
    expect(await page.locator(".answer").textContent()).toContain(`y is ${markup}`);
    expect(await page.locator("img").count()).toBe(0);
    expect((await savedTable(page, "misclassification")).map((row) => row.Actual)).toEqual([
      markup,
      `'${formula}`,
      "All",
    ]);
  });

  test.for([
    ["one class", { y: [0, 0, 0], s: [0.1, 0.2, 0.3] }, { models: ["s"], revenue: 1, cost: 1 }],
    ["one score", { y: [0, 1, 0], s: [2, 2, 2] }, { models: ["s"] }],
    ["infinite scores", { y: [0, 1, 0, 1], s: [-Infinity, Infinity, 0, 1e300] }, { models: ["s"] }],
    ["no score", { y: [0, 1, 0], p: [0, 1, 1] }, { models: [{ predicted: "p" }] }],
    [
      "a model without a score first",
      { y: [0, 1, 0], p: [0, 1, 1], s: [1, 2, 3] },
      { models: [{ predicted: "p" }, "s"] },
    ],
  ])("draws a result with %s", async ([, data, options]) => {
    const page = await open(evaluate(data, { target: "y", ...options }));
    await page.locator("[data-table=misclassification]").waitFor();
    expect(await page.locator("#report").innerHTML()).not.toMatch(/NaN|Infinity|undefined[<"]/);
  });

  test.for([
    ["light, on a desk", { colorScheme: "light" }],
    ["dark, on a phone", { colorScheme: "dark", viewport: { width: 360, height: 740 } }],
  ])("passes axe and fits the screen: %s", async ([, options]) => {
    const long = `${"a_long_name_".repeat(8)}解約予測`;
    const page = await open(
      evaluate(
        { ...columns, [long]: columns.a },
        { target: "y", models: [long, "b"], revenue: 9, cost: 3, compare: true },
      ),
      options,
    );
    await page.locator("[data-chart=stability]").waitFor();
    expect(await axeViolations(page)).toEqual([]);
    expect(await overflowOf(page)).toBe(0);
  });
});
