// Runs the tests in this folder against a cluster that it installs, starts and stops.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { withCluster } from "./cluster.js";

const VITEST = join(dirname(createRequire(import.meta.url).resolve("vitest/package.json")), "vitest.mjs");
/** It leaves the cluster without a worker, so it goes last. */
const LAST = "test/trino/lost-worker.test.js";

await import("../../scripts/setup.js");

try {
  process.exitCode = await withCluster(async ({ url, workerPid }) => {
    const { TRINO_USER, TRINO_PASSWORD, TRINO_TOKEN, ...inherited } = process.env;
    const env = { ...inherited, CUTLINE_TEST_TRINO: url, CUTLINE_TEST_TRINO_WORKER: String(workerPid) };
    let failed = 0;
    for (const files of [["test/trino", "--exclude", LAST], [LAST]]) {
      const args = [VITEST, "run", "--no-file-parallelism", "--testTimeout=300000", ...files];
      const [status] = await once(spawn(process.execPath, args, { env, stdio: "inherit" }), "exit");
      if (status !== 0) failed = 1;
    }
    return failed;
  });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
