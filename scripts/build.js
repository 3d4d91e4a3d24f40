// Builds dist/ from src/: the library, the command, the pages' scripts, and the types.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build as esbuild } from "esbuild";
import { build as rolldown } from "rolldown";

rmSync("dist", { recursive: true, force: true });

/** The folders of the packages whose code ends up in dist/. */
const bundledPackages = new Set();

function notePackages(paths) {
  for (const path of paths) {
    const [folder] = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path) ?? [];
    if (folder) bundledPackages.add(folder);
  }
}

async function forBrowsers(entry, options) {
  const target = ["chrome112", "firefox117", "safari16.5"];
  const { metafile, outputFiles } = await esbuild({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    metafile: true,
    target,
    ...options,
  });
  notePackages(Object.keys(metafile.inputs));
  return outputFiles?.[0].text;
}

await forBrowsers("src/app/page/main.tsx", { outfile: "dist/app-page.js" });
const script = await forBrowsers("src/report/page/main.tsx", { write: false });
const style = await forBrowsers("src/report/page/style.css", { write: false });
const scriptHash = `sha256-${createHash("sha256").update(script).digest("base64")}`;

/** Gives the report's script and style to `toHtml` as strings, so that it needs no file and also runs in browsers. */
const reportPage = {
  name: "report-page",
  resolveId: (id) => (id === "cutline:report-page" ? "\0report-page" : null),
  load: (id) =>
    id === "\0report-page" ? { code: JSON.stringify({ script, scriptHash, style }), moduleType: "json" } : null,
};

/** Not by esbuild, which turns top-level const into var: V8 then checks the kernels' arrays at every access. */
async function forNode(input, external, output) {
  const built = await rolldown({
    input,
    external,
    plugins: [reportPage],
    optimization: { inlineConst: { mode: "all" } },
    transform: { target: "node20" },
    output: { dir: "dist", comments: { jsdoc: false }, ...output },
  });
  notePackages(built.output.flatMap((chunk) => chunk.moduleIds ?? []));
}

const isPackage = (id) => /^[^./\0]/.test(id) && !isAbsolute(id) && !/^(src\/|cutline:)/.test(id);
await forNode({ index: "src/index.ts", node: "src/node.ts", report: "src/report.ts" }, isPackage, { format: "esm" });

// Programs start 50 ms sooner as a few CommonJS files that hold their small dependencies. Heavy ones stay outside.
const HEAVY = /^(@duckdb\/|@resvg\/|@hono\/|hono|open$|chardet|iconv-lite|(read|write)-excel-file)/;
const AS_PROGRAM = {
  format: "cjs",
  entryFileNames: "[name].cjs",
  chunkFileNames: "[name]-[hash].cjs",
  dynamicImportInCjs: true,
};
const EVERY_JOB = /[\\/](src[\\/](work|data|measures|ranking|evaluation)|valibot|fastest-levenshtein)[\\/]/;
await forNode({ cli: "src/cli/main.ts", "app-job": "src/app/job/main.ts" }, HEAVY, {
  ...AS_PROGRAM,
  codeSplitting: { groups: [{ name: "core", test: EVERY_JOB }] },
});
await forNode({ worker: "src/threads/worker.ts" }, HEAVY, AS_PROGRAM);

const licences = [...bundledPackages].map((folder) => {
  const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
});
writeFileSync("dist/LICENSES.txt", [...new Set(licences)].sort().join("\n\n"));

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin", "tsc")], { stdio: "inherit" });
