// Bundles src/ into dist/. A few chunks load much faster than a hundred modules, and keep heavy imports lazy.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const FOR_BROWSERS = { bundle: true, minify: true, target: ["chrome112", "firefox117", "safari16.5"] };

async function bundled(entry) {
  const { outputFiles } = await build({ ...FOR_BROWSERS, entryPoints: [entry], write: false });
  return outputFiles[0].text;
}

/** Gives the report's script and style to `toHtml` as strings, so that it needs no file and also runs in browsers. */
const reportPage = {
  name: "report-page",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^cutline:report-page$/ }, () => ({ path: "report-page", namespace: "cutline" }));
    onLoad({ filter: /^report-page$/, namespace: "cutline" }, async () => {
      const [script, style] = await Promise.all(["src/report/page/main.tsx", "src/report/page/style.css"].map(bundled));
      const scriptHash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
      return { contents: JSON.stringify({ script, scriptHash, style }), loader: "json" };
    });
  },
};

await build({
  entryPoints: {
    index: "src/index.ts",
    node: "src/node.ts",
    report: "src/report.ts",
    cli: "src/cli/main.ts",
    worker: "src/threads/worker.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  plugins: [reportPage],
});

const APP_PAGE = "src/app/page/main.tsx";
if (existsSync(APP_PAGE)) await build({ ...FOR_BROWSERS, entryPoints: [APP_PAGE], outfile: "dist/app-page.js" });

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin", "tsc")], { stdio: "inherit" });
