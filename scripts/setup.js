// Installs the dependencies if they are missing or older than the lockfile, then builds.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm gives its own path to the scripts that it runs, which needs no shell on any system.
if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  execFileSync(process.execPath, [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts"], {
    stdio: "inherit",
  });
}
await import("./build.js");
