// Bundles src/ into dist/. A few chunks load much faster than a hundred modules, and keep heavy imports lazy.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build } from "esbuild";
import { build as bundlePackage } from "rolldown";

rmSync("dist", { recursive: true, force: true });

const FOR_BROWSERS = { bundle: true, minify: true, target: ["chrome112", "firefox117", "safari16.5"] };

async function bundled(entry) {
  const { outputFiles } = await build({ ...FOR_BROWSERS, entryPoints: [entry], write: false });
  return outputFiles[0].text;
}

/** Gives the report's script and style to `toHtml` as strings, so that it needs no file and also runs in browsers. */
const reportPage = {
  name: "report-page",
  resolveId: (id) => (id === "cutline:report-page" ? "\0report-page" : null),
  async load(id) {
    if (id !== "\0report-page") return null;
    const [script, style] = await Promise.all(["src/report/page/main.tsx", "src/report/page/style.css"].map(bundled));
    const scriptHash = `sha256-${createHash("sha256").update(script).digest("base64")}`;
    return { code: JSON.stringify({ script, scriptHash, style }), moduleType: "json" };
  },
};

// Not esbuild, which turns top-level const into var: V8 then checks the kernels' arrays at every access.
await bundlePackage({
  input: {
    index: "src/index.ts",
    node: "src/node.ts",
    report: "src/report.ts",
    cli: "src/cli/main.ts",
    worker: "src/threads/worker.ts",
    "app-job": "src/app/job/main.ts",
  },
  external: (id) => /^[^./\0]/.test(id) && !isAbsolute(id) && !/^(src\/|cutline:)/.test(id),
  plugins: [reportPage],
  optimization: { inlineConst: { mode: "all" } },
  transform: { target: "node20" },
  output: { dir: "dist", format: "esm", comments: { jsdoc: false } },
});

const APP_PAGE = "src/app/page/main.tsx";
if (existsSync(APP_PAGE)) await build({ ...FOR_BROWSERS, entryPoints: [APP_PAGE], outfile: "dist/app-page.js" });

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin", "tsc")], { stdio: "inherit" });
