import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { toHtml } from "cutline/report";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { folderWith, projectPath } from "../support/command.js";
import { seededRandom } from "../support/random.js";

export const CHURN = projectPath("examples/churn-scored.csv");

export const CHURN_OPTIONS = { target: "churn", models: ["logistic", "boosting", "tree"], revenue: "value", cost: 60 };

/** Text that would be markup, a formula or a command if it were not kept as text. */
export const AWKWARD = ["</script><img src=x>", "=1+1", "a|b *c* `d` ]]> <!--", "it's $(so) 解約"];

export const parseCsv = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

/** Scores that are all different, of which `a` is the best, with weights and money that differ from row to row. */
export function scoredColumns(rows, seed = 1) {
  const random = seededRandom(seed);
  const column = (value) => Array.from({ length: rows }, (_, row) => value(row));
  const risk = column(() => random() ** 2);
  const score = (noise) => column((row) => (1 - noise) * risk[row] + noise * random());
  return {
    y: column((row) => +(random() < risk[row])),
    ...{ a: score(0.1), b: score(0.4), c: score(0.7) },
    w: column(() => 0.1 + 3 * random()),
    worth: column(() => 300 * random()),
    price: column(() => 60 * random()),
    Partition: column((row) => (row % 2 ? "1_Training" : "2_Testing")),
  };
}

/** Gives a suite one browser, and the means to open a result's report in it from a file. */
export function reportOpener() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return async (result, options = {}) => {
    const path = join(folderWith(), "report.html");
    writeFileSync(path, toHtml(result));
    const page = await browser.newPage({ viewport: { width: 1280, height: 1000 }, ...options });
    page.setDefaultTimeout(20_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(data|blob):|report\.html$/.test(request.url()) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href);
    return page;
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The bytes of the file that a button saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

export async function savedTable(page, name) {
  return parseCsv(String(await saved(page, page.locator(`[data-table=${name}] .card-head button`))));
}

/** Presses on a chart, and lets go at a share of its width. */
export async function drag(page, chart, share) {
  const slider = page.locator(`[data-chart=${chart}] [role=slider]`);
  await slider.hover();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + share * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

export async function axeViolations(page) {
  await page.evaluate(readFileSync(projectPath("node_modules/axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
