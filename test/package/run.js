// Installs cutline as users do, outside the checkout, and tries every command and entry. It needs the network.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const project = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "cutline-package-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

const CONSUMER = `
import { type Evaluation, evaluate, fitTree, predict } from "cutline";
import { evaluateFile } from "cutline/node";
import { toHtml, toText } from "cutline/report";

const result: Evaluation = await evaluateFile("large.csv", { target: "y", models: ["s"], threads: 3 });
const auc: number | null | undefined = result.groups[0].models[0].ranking?.auc;
const data = { y: [0, 1], x: [1, 2] };
const fit = fitTree(data, { target: "y", folds: 0, minSplit: 2, minLeaf: 1 });
const page: string = toHtml(evaluate(data, { target: "y", models: ["x"] }));
// @ts-expect-error The options are typed.
export const wrong = () => evaluate(data, { quantiles: "many" });
console.log(auc, predict(fit.model, data).predicted.join(), page.length > 0, toText(fit).length > 0);
`;

async function tryInstalled(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  npm(cwd, "install", source, "@types/node@20");
  const example = (file) => join("node_modules", "cutline", "examples", file);
  const cutline = (...args) => npm(cwd, "exec", "--no", "--", "cutline", ...args);

  const outputs = ["json", "html", "svg", "png", "xlsx", "csv", "md"].map((kind) => `result.${kind}`);
  const flags = ["--target", "churn", "--score", "logistic", "--revenue", "value", "--cost", "60"];
  assert.match(
    cutline("evaluate", example("churn-scored.csv"), ...flags, ...outputs.map((out) => `--out=${out}`)),
    /profit 77,050/,
  );
  assert.deepEqual(
    outputs.filter((out) => !readdirSync(cwd).includes(out)),
    [],
  );
  assert.match(cutline("select", example("churn-new.csv"), "--from", "result.json", "--out", "list.xlsx"), /1,136/);
  cutline("tree", example("churn.csv"), "--target", "churn", "--save", "tree.json", "--out", "tree.html");
  assert.match(cutline("predict", "tree.json", example("churn.csv")), /,predicted,probability\(No\)/);

  // Enough rows to need the workers.
  writeFileSync(
    join(cwd, "large.csv"),
    `y,s\n${Array.from({ length: 500_000 }, (_, row) => `${Number(row > 99)},${row}`).join("\n")}`,
  );
  writeFileSync(join(cwd, "consumer.ts"), CONSUMER);
  node(
    cwd,
    join(project, "node_modules", "typescript", "bin", "tsc"),
    "consumer.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--types",
    "node",
  );
  assert.equal(node(cwd, "consumer.js").trim(), "1 0,1 true true");

  const { bin } = JSON.parse(readFileSync(join(cwd, "node_modules", "cutline", "package.json"), "utf8"));
  const app = spawn(process.execPath, [join("node_modules", "cutline", bin.cutline), "app", "--no-open"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(app, "exit");
  try {
    let address;
    for await (const line of createInterface(app.stdout)) {
      address = line.match(/http:\/\/127\.0\.0\.1\S+/)?.[0];
      if (address) break;
    }
    assert.match(await (await fetch(address)).text(), /<script/);
  } finally {
    app.kill();
    await ended;
  }
  console.log(`Installed from ${name}: every command and entry works.`);
}

npm(project, "pack", "--pack-destination", scratch);
await tryInstalled("tarball", join(scratch, readdirSync(scratch)[0]));
await tryInstalled("git", `git+${pathToFileURL(project)}`);
