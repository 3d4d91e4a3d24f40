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

async function millisecondsOf(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The medians of three runs, or one run where that is long enough to be steady. A machine's speed drifts, so a ratio is
 * taken against a run of the reference just before.
 */
async function timed(call, reference) {
  const runs = [];
  while (runs.length < 3 && !(runs[0]?.time > 4000)) {
    const before = reference && (await millisecondsOf(reference));
    const time = await millisecondsOf(call);
    runs.push({ time, ratio: time / (before ?? time) });
  }
  return { time: median(runs.map(({ time }) => time)), ratio: median(runs.map(({ ratio }) => ratio)) };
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
    const [fewer, more] = SIZES;
    const small = await prepare(fewer, readsFiles && (await folderFor(fewer)));
    const { time: smallTime } = await timed(small);
    await small.stop?.();
    const large = await prepare(more, readsFiles && (await folderFor(more)));
    const { time, ratio } = await timed(large, first);
    first ??= large;
    if (large !== first) await large.stop?.();
    const times = [smallTime, time].map((own) => `${own.toFixed(0)} ms`);
    const ratios = [time / smallTime, ratio].map((own) => `${own.toFixed(2)}×`);
    console.log(`| ${name} | ${[...times, ...ratios].join(" | ")} |`);
  }
  await first.stop?.();
}
