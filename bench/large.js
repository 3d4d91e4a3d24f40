// Measures `evaluate` on disk and on Trino, at two sizes ten times apart, and prints a Markdown table.
//
//   node bench/large.js [--disk] [--trino] [--rows N] [--memory-limit SIZE]
//
// Without --disk or --trino it does both. N is the smaller size. Run `npm run build` first.
import { execFile } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { withCluster } from "../test/trino/cluster.js";
import { runSql } from "../test/trino/sql.js";

const { values: flags } = parseArgs({
  options: {
    disk: { type: "boolean" },
    trino: { type: "boolean" },
    rows: { type: "string" },
    "memory-limit": { type: "string", default: "256MB" },
    job: { type: "string" },
  },
});

const OPTIONS = { target: "bought", models: ["score"], revenue: 40, cost: 10 };
const TPCH_ORDERS = 1_500_000;

/** Every score is different, and a fifth of the rows are hits, mostly near the top. */
const scoredSql = (uniform, from) =>
  `SELECT u AS score, CASE WHEN v < u * u * u * u THEN 1 ELSE 0 END AS bought
   FROM (SELECT ${uniform(0)} AS u, ${uniform(1)} AS v FROM ${from})`;

const sizesFrom = (smaller) => [1, 10].map((times) => times * Number(flags.rows ?? smaller));

/** Runs in a process of its own, so that the peak of memory is the job's. */
async function runJob({ source, options }) {
  const sockets = [];
  let queries = 0;
  subscribe("undici:client:connected", ({ socket }) => sockets.push(socket));
  subscribe("undici:request:create", ({ request }) => {
    if (request.method === "POST") queries++;
  });
  const { evaluateFile } = await import("cutline/node");
  const { rows } = await evaluateFile(source, { ...OPTIONS, ...options });
  const bytes = sockets.reduce((all, socket) => all + socket.bytesRead, 0);
  const peak = 1024 * process.resourceUsage().maxRSS;
  console.log(JSON.stringify({ rows: rows.used, seconds: process.uptime(), peak, bytes, queries }));
}

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

async function measure(name, source, options) {
  const args = [fileURLToPath(import.meta.url), "--job", JSON.stringify({ source, options })];
  const { rows, seconds, peak, bytes, queries } = JSON.parse(
    (await promisify(execFile)(process.execPath, args)).stdout,
  );
  const remote = queries > 0 ? [`${(bytes / 1e6).toFixed(1)} MB`, queries] : ["", ""];
  printRow(name, rows.toLocaleString("en-US"), `${seconds.toFixed(1)} s`, `${Math.round(peak / 1e6)} MB`, ...remote);
}

async function benchDisk() {
  const duckdb = createRequire(import.meta.url)("@duckdb/node-bindings");
  const connection = await duckdb.connect(await duckdb.open(":memory:"));
  const folder = mkdtempSync(join(tmpdir(), "cutline-bench-"));
  const file = join(folder, "scores.parquet");
  try {
    for (const rows of sizesFrom(10_000_000)) {
      const query = scoredSql((salt) => `hash(2 * range + ${salt}) / power(2, 64)`, `range(${rows})`);
      await duckdb.query(connection, `COPY (${query}) TO '${file.replaceAll("'", "''")}'`);
      await measure(`Parquet, limit ${flags["memory-limit"]}`, file, { memoryLimit: flags["memory-limit"] });
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The rows are generated as they are scanned, so the small cluster does not have to hold them. */
async function benchTrino({ url }) {
  const uniform = (salt) =>
    `from_big_endian_64(xxhash64(to_big_endian_64(2 * orderkey + ${salt}))) / power(2, 64) + 5e-1`;
  for (const rows of sizesFrom(TPCH_ORDERS)) {
    const query = scoredSql(uniform, `tpch."sf${rows / TPCH_ORDERS}".orders`);
    await runSql(url, `CREATE OR REPLACE VIEW memory.default.scores AS ${query}`);
    await measure("Trino", "memory.default.scores", { trino: url });
  }
}

if (flags.job) await runJob(JSON.parse(flags.job));
else {
  printRow("Source", "Rows", "Time", "Peak memory of cutline", "Bytes returned", "Queries");
  printRow("---", ...Array(5).fill("---:"));
  if (flags.disk || !flags.trino) await benchDisk();
  if (flags.trino || !flags.disk) await withCluster(benchTrino);
}
