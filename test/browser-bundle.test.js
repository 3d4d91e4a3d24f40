import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser, withoutBrowser } from "./support/browser.js";
import { projectPath } from "./support/command.js";

// For a browser, esbuild fails on any import of Node's own modules or of a native one.
const { outputFiles } = await build({
  stdin: { contents: 'export * from "cutline";', resolveDir: projectPath("") },
  globalName: "cutline",
  platform: "browser",
  bundle: true,
  minify: true,
  write: false,
});
const [{ text: script }] = outputFiles;

test("the pure entry bundles for a browser in under 60 KB gzipped", () => {
  expect(gzipSync(script).length).toBeLessThan(60_000);
});

test.skipIf(withoutBrowser)("it evaluates, fits and predicts in Chromium", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: script });
  const figures = await page.evaluate(() => {
    const { evaluate, fitTree, predict } = globalThis.cutline;
    const data = { y: ["no", "no", "yes", "no", "yes", "yes"], x: [1, 2, 3, 4, 5, 6] };
    const { model } = fitTree(data, { target: "y", folds: 0, minSplit: 2, minLeaf: 1 });
    const { auc } = evaluate(data, { target: "y", models: ["x"] }).groups[0].models[0].ranking;
    return { auc, predicted: predict(model, data).predicted };
  });
  expect(figures).toEqual({ auc: 8 / 9, predicted: ["no", "no", "yes", "no", "yes", "yes"] });
});
