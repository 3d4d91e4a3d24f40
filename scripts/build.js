// Bundles src/ into dist/. A few chunks load much faster than a hundred modules, and keep heavy imports lazy.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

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
});

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin", "tsc")], { stdio: "inherit" });
