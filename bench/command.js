// Each case takes a number of rows and the folder of inputs for that size, and gives the call to time.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));

export const FLAGS =
  "--target bought --score boost --score logit --score tree --weight weight --revenue revenue --cost 5";

function run(line, cwd) {
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...line.split(" ")], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${CLI} ${line}\n${stderr}`);
}

const running = (line, before) => (_, folder) => {
  if (before) run(before, folder);
  return () => run(line, folder);
};

const writing = (kind) => running(`evaluate scores.csv ${FLAGS} --out out.${kind}`);

export const COMMAND = {
  CSV: running(`evaluate scores.csv ${FLAGS}`),
  "semicolons and decimal commas": running(`evaluate french.csv ${FLAGS}`),
  Parquet: running(`evaluate scores.parquet ${FLAGS}`),
  gzip: running(`evaluate scores.csv.gz ${FLAGS}`),
  "JSON Lines": running(`evaluate scores.jsonl ${FLAGS}`),
  "a workbook (rows / 20)": running(`evaluate scores.xlsx ${FLAGS}`),
  "1000 columns (rows / 100)": running("evaluate wide.csv --target bought --score m1 --score m500 --score m999"),
  expressions: running(
    `evaluate scores.csv ${FLAGS.replace("--score boost", "--score boost*revenue")} --where store>9`,
  ),
  "--compare": running(`evaluate scores.csv ${FLAGS} --compare`),
  "500 groups": running(`evaluate scores.csv ${FLAGS} --by store`),
  "100 predicted classes": running("evaluate scores.csv --target kind --predicted guess"),
  ...Object.fromEntries(
    ["json", "html", "svg", "png", "xlsx", "csv", "md"].map((kind) => [`--out .${kind}`, writing(kind)]),
  ),
  "select 20%": running("select scores.csv --score boost --top 20% --out list.csv"),
  "tree (rows / 10)": running("tree tree.csv --target y --ignore weight"),
  "predict (rows / 10)": running(
    "predict tree.json tree.csv --out predicted.csv",
    "tree tree.csv --target y --ignore weight --save tree.json",
  ),
};
