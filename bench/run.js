// Times every feature at two sizes ten times apart: node bench/run.js [--rows 1000000] [WORD...]
// Words keep only the cases whose section or name holds one of them.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { APP } from "./app.js";
import { COMMAND } from "./command.js";
import { writeFiles } from "./inputs.js";
import { LIBRARY, SCORE_SHAPES, TREES } from "./library.js";

const { values, positionals: words } = parseArgs({
  options: { rows: { type: "string", default: "1000000" } },
  allowPositionals: true,
});
const SIZES = [Number(values.rows) / 10, Number(values.rows)];

/** The first case of each section is the one that the others are set against. */
const SECTIONS = [
  { title: "Library", cases: LIBRARY },
  { title: "Shapes of scores", cases: SCORE_SHAPES },
  { title: "Trees in the library", cases: TREES },
  { title: "Command", cases: COMMAND, readsFiles: true },
  { title: "App", cases: APP, readsFiles: true },
];

/** The median of three runs, or one run where that is long enough to be steady. */
async function millisecondsOf(call) {
  const times = [];
  while (times.length < 3 && !(times[0] > 4000)) {
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const scratch = mkdtempSync(join(tmpdir(), "cutline-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

async function folderFor(rows) {
  const folder = join(scratch, String(rows));
  if (mkdirSync(folder, { recursive: true })) await writeFiles(folder, rows);
  return folder;
}

for (const { title, cases, readsFiles } of SECTIONS) {
  const chosen = Object.entries(cases).filter(
    ([name]) => words.length === 0 || words.some((word) => `${title} ${name}`.includes(word)),
  );
  if (chosen.length === 0) continue;
  const sizes = SIZES.map((rows) => `${rows.toLocaleString("en-US")} rows`);
  console.log(`\n| ${title} | ${sizes.join(" | ")} | Growth | Against the first |\n|---|--:|--:|--:|--:|`);
  let first;
  for (const [name, prepare] of chosen) {
    const times = [];
    for (const rows of SIZES) {
      const call = await prepare(rows, readsFiles && (await folderFor(rows)));
      times.push(await millisecondsOf(call));
      await call.stop?.();
    }
    first ??= times[1];
    const ratios = [times[1] / times[0], times[1] / first].map((ratio) => `${ratio.toFixed(2)}×`);
    console.log(`| ${name} | ${[...times.map((time) => `${time.toFixed(0)} ms`), ...ratios].join(" | ")} |`);
  }
}
