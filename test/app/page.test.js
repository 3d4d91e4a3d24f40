import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { EXAMPLES } from "../../src/app/examples.ts";
import { evaluateEntries } from "../../src/evaluation/options.ts";
import { readEntries } from "../../src/sources/file-options.ts";
import { treeEntries } from "../../src/tree/options.ts";
import { axeViolations, overflowOf } from "../report/support.js";
import { launchBrowser, withoutBrowser } from "../support/browser.js";
import { cutline, cutlineJson, folderWith, projectPath } from "../support/command.js";
import { slowTree, startApp } from "./support.js";
import { userOf } from "./user.js";

const example = (name) => readFileSync(projectPath(`examples/${name}`));
const words = (line) => line.split(" ");

describe.skipIf(withoutBrowser)("the app in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  /** A user at the first screen, with these files in a folder. */
  async function open(files = {}, options = {}) {
    const app = await startApp();
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    page.setDefaultTimeout(20_000);
    const strays = [];
    page.on("pageerror", (error) => strays.push(error));
    page.on("request", (request) => request.url().includes(app.url.host) || strays.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(strays).toEqual([]);
    });
    await page.goto(app.url.href);
    const cwd = folderWith(files);
    return { app, page, cwd, user: userOf(page, cwd) };
  }

  /** The app's result, its copied command and its options file all give what these flags give. */
  async function expectFigures({ user, cwd, page }, flags) {
    const figures = ({ options, found, ...rest }) => rest;
    const expected = cutlineJson(flags, { cwd });
    await user.press("Download");
    expect(figures(JSON.parse(await user.download(/^Result/)))).toEqual(figures(expected));
    await user.download(/^Options file/);
    expect(figures(cutlineJson([...flags.slice(0, 2), "--config", "options.json"], { cwd }))).toEqual(
      figures(expected),
    );
    await user.press("Copy Command");
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const typed = command.match(/(?:'[^']*'|[^\s'])+/g).map((word) => word.replaceAll("'", ""));
    expect(figures(cutlineJson(typed.slice(1), { cwd }))).toEqual(figures(expected));
    return expected;
  }

  test("a French CSV: each ambiguity is a question, and the figures are the command's", async () => {
    const rows = ["Résilié;0,9;1,200", "résilié;0,8;2,500", "Actif;0,7;1,100", "Résilié;0,4;3,250", "Actif;0,2;1,000"];
    const session = await open({ "été.csv": Buffer.from(`état;score;montant\r\n${rows.join("\r\n")}\r\n`, "latin1") });
    const { user, page } = session;
    await user.drop("été.csv");
    await user.answer("Which column holds the actual outcome?", "état");
    await user.answer("Are these the same class?", /^The same/);
    await user.answer("Which columns hold your models' scores?", "score");
    await user.answer("Which class do you want to find?", "Résilié (3 rows)");
    await page.getByLabel("Pick a column for Revenue per hit").selectOption("montant");
    await user.answer("Which is the decimal mark?", /^Comma/);
    await user.type("Cost per row", "0,5");
    // The best cut takes the first four rows: 1.2 + 2.5 + 3.25 - 4 * 0.5.
    await user.expectHeadline("profit 4.95");
    const flags =
      "--target état --hit Résilié --letter-case ignore --decimal comma --score score --revenue montant --cost 0.5";
    await expectFigures(session, words(`evaluate été.csv ${flags}`));
    const report = String(await user.download(/^Report One page/));
    expect(report).toContain("profit 4.95");
  });

  test("a Modeler export needs no click, and takes a rule and a cost matrix", async () => {
    const session = await open({ "export.csv": example("modeler-export.csv") });
    const { user, page } = session;
    await user.drop("export.csv");
    await user.expectHeadline("2_Testing");
    expect(await page.getByRole("radio", { name: /^Yes/ }).isChecked()).toBe(true);
    await user.press("Your data");
    expect(await page.locator("th .badge").allTextContents()).toEqual(
      words("target split prediction confidence prediction confidence"),
    );
    await expectFigures(session, words("evaluate export.csv"));

    await user.unfold("Rules and tests");
    await user.type("Rule 1", 'contrat = "One year"');
    await page.getByText('Did you mean "contract"?').waitFor();
    await user.type("Rule 1", 'contract = "Month-to-month"');
    await user.unfold("Error costs and priors");
    await user.type("Actual Yes, predicted No", "5");
    await expectFigures(session, [
      ...words("evaluate export.csv --error-cost Yes:No=5 --rule"),
      'contract = "Month-to-month"',
    ]);
  });

  test("a workbook: its sheet and decimal mark are questions, and the result is a workbook too", async () => {
    const session = await open();
    const sheet = (name, scores) => ({
      sheet: name,
      data: [["bought", "points"], ...scores.map((score, row) => [row % 2 ? "no" : "yes", score])],
    });
    const sheets = [sheet("Spring", [1, 2, 3, 4]), sheet("Autumn", ["1,900", "1,600", "1,400", "1,100"])];
    await writeWorkbook(sheets).toFile(join(session.cwd, "book.xlsx"));
    const { user } = session;
    await user.drop("book.xlsx");
    await user.answer("Which sheet holds the rows?", "Autumn");
    await user.answer("Which column holds the actual outcome?", "bought");
    await user.answer("Which columns hold your models' scores?", "points");
    await user.answer("Which is the decimal mark?", /^Comma/);
    // Three of the four pairs of a hit and another row are in order.
    await user.report.getByText("0.750").first().waitFor();
    const flags = words("evaluate book.xlsx --sheet Autumn --decimal comma --target bought --score points");
    await expectFigures(session, flags);
    cutline([...flags, "--out", "command.xlsx"], { cwd: session.cwd });
    expect(await readWorkbook(await user.download(/^Workbook/))).toEqual(
      await readWorkbook(join(session.cwd, "command.xlsx")),
    );
  });

  test("a tree is grown, saved and applied to a second file as the command does it", async () => {
    const fresh = String(example("credit.csv")).replace(/^[^,\n]*,/gm, "");
    const session = await open({ "credit.csv": example("credit.csv"), "new.csv": fresh });
    const { user, page, cwd } = session;
    await user.drop("credit.csv");
    await user.answer("Which column holds the actual outcome?", "Status");
    await user.answer("Which columns hold your models' scores?", /grow a tree/);
    await user.answer("Which class do you want to find?", "bad (1,254 rows)");
    await page.getByRole("group", { name: "Columns to leave out" }).getByLabel("Marital").check();
    const fit = await expectFigures(session, words("tree credit.csv --target Status --hit bad --ignore Marital"));
    expect(JSON.parse(await user.download(/^Saved tree/))).toEqual(fit.model);
    expect(String(await user.download(/^SQL/))).toContain("CASE");

    await user.drop("new.csv");
    const predictions = cutline(words("predict tree.json new.csv"), { cwd }).stdout;
    expect(String(await user.download("Download the predictions"))).toBe(predictions);
    writeFileSync(join(cwd, "scored.csv"), predictions);
    await user.press(/^The list to call/);
    await user.answer("Where does the list end?", "20%");
    expect(String(await user.download("Download the list"))).toBe(
      cutline(words("select scored.csv --from result.json --top 20%"), { cwd }).stdout,
    );
  });

  test("the report works in its frame, keeps its place, and cuts a list of new rows", async () => {
    const { user, page, cwd, app } = await open({ "new.csv": example("churn-new.csv") });
    await user.press(/^Which customers to call/);
    await user.expectHeadline("profit 77,050");
    await user.report.getByRole("link", { name: "Choose the cut on" }).first().click();
    expect(await page.evaluate(() => document.activeElement.id)).toBe("option-cutoffFrom");
    expect(String(await user.save(user.report.getByRole("button", { name: /CSV/ }).first()))).toContain("logistic");
    await user.report.getByRole("button", { name: "Copy SQL" }).first().click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('"logistic" >=');

    const body = user.report.locator("body");
    await body.evaluate(() => scrollTo(0, 900));
    await user.type("Fixed cost", "50");
    await user.expectHeadline("profit 77,000");
    expect(await body.evaluate(() => scrollY)).toBe(900);
    await expect
      .poll(app.held, { timeout: 20_000 })
      .toEqual(words("churn-scored.csv options.json report.html result.json"));
    await page.reload();
    await user.expectHeadline("profit 77,000");

    await user.drop("new.csv");
    await page.getByText("Selected 1,136 of 2,849 rows").waitFor();
    await user.type("Best rows", "10");
    await page.getByText("Selected 10 of").waitFor();
    expect(String(await user.download("Download the list"))).toBe(
      cutline(words("select new.csv --score logistic --top 10"), { cwd }).stdout,
    );
    await user.press("Open another file");
    await expect.poll(app.held, { timeout: 20_000 }).toEqual([]);
  });

  test("long work can be cancelled, and a refusal points at its control", async () => {
    const { user, page } = await open({ "slow.csv.gz": slowTree.file() });
    await user.drop("slow.csv.gz");
    await user.press("Grow a tree");
    await user.unfold("Validation");
    await user.type("Folds", "1000");
    await user.answer("Which column holds the actual outcome?", "y");
    await page.locator("progress[value]:not([aria-label^=Reading])").waitFor();
    await user.press("Cancel");
    await page.getByText("Cancelled.").waitFor();
    await user.type("Folds", "1");
    await page.getByText("This must be a whole number from 2 to 1000").waitFor();
    await user.type("Folds", "0");
    await user.type("Budget", "100");
    await page.getByText("“Budget” needs the money per row. Set “Revenue per hit” and “Cost per row”.").waitFor();
    await user.press("Go to “Cost per row”");
    await page.keyboard.type("1");
    await user.expectHeadline("");
  });

  test("a file that cannot be read says why; predicted classes, weights and priors give the command's table", async () => {
    const rows = "bought,guess,n\nyes,yes,3\nyes,no,1\nno,no,5\nno,yes,2\n";
    const session = await open({ "a.sas7bdat": "x", "b.csv": rows });
    const { user, page } = session;
    await user.drop("a.sas7bdat");
    await page.getByText("which cutline does not read").waitFor();
    await page.locator("input[type=file]").setInputFiles(join(session.cwd, "b.csv"));
    await user.answer("Which column holds the actual outcome?", "bought");
    await user.answer("Which columns hold your models' scores?", "I have predicted classes");
    await page.getByLabel("Predicted class", { exact: true }).selectOption("guess");
    await user.unfold("Rows and weights");
    await user.type("Weight", "n");
    await user.unfold("Error costs and priors");
    await page.getByLabel("Priors", { exact: true }).selectOption("My own shares");
    await user.type("Prior of no", "90%");
    await user.type("Prior of yes", "0.1");
    await expectFigures(
      session,
      words("evaluate b.csv --target bought --predicted guess --weight n --priors no=0.9,yes=0.1"),
    );
  });

  test("every option of evaluate and tree has a control", async () => {
    const { user, page } = await open();
    await user.press(/^An export from/);
    for (const [analysis, entries] of Object.entries({
      "Grow a tree": treeEntries,
      "Compare scores": evaluateEntries,
    })) {
      await user.press(analysis);
      const controls = () =>
        page
          .locator("[data-control]:has(input, select)")
          .evaluateAll((all) => all.map(({ dataset }) => dataset.control).sort());
      const options = [...Object.keys({ ...entries, ...readEntries }), "threads", "memoryLimit"];
      await expect.poll(controls, { timeout: 30_000 }).toEqual(options.map((option) => `option-${option}`).sort());
    }
  });

  test("every example gives a report that names no flag", async () => {
    const { user } = await open();
    for (const { title } of EXAMPLES) {
      await user.press(new RegExp(`^${title}`));
      await user.expectHeadline("");
      expect(await user.report.locator("main").innerText(), title).not.toMatch(/--[a-z]/);
      await user.press("Open another file");
    }
  });

  test.for([
    ["light, on a desk", { colorScheme: "light" }],
    ["dark, on a phone", { colorScheme: "dark", viewport: { width: 380, height: 740 } }],
  ])("every screen passes axe and fits: %s", async ([, options]) => {
    const { user, page } = await open({ "a.csv": "y,<img src=x>\nyes,0.9\nno,0.2\n" }, options);
    const check = async () => {
      expect(await axeViolations(page)).toEqual([]);
      expect(await overflowOf(page)).toBe(0);
    };
    await check();
    await user.drop("a.csv");
    await user.answer("Which column holds the actual outcome?", "y");
    await user.press(/^Add a predicted class/);
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    await user.type("Row filter", "y =");
    await page.getByText("Waiting for “Row filter”").waitFor();
    await check();
    await user.type("Row filter", "");
    await user.answer("Which columns hold your models' scores?", "<img src=x>");
    await user.press("Download");
    await page.getByText("The same from a terminal").waitFor();
    await check();
    await user.drop("a.csv");
    await page.getByText("Selected 1 of").waitFor();
    await check();
  });
});
