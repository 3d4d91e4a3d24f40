// Each case starts the app, and times what its page asks of it: the upload, the first look, and the analysis.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CLI } from "./command.js";
import { USUAL } from "./library.js";

async function startApp() {
  const server = spawn(process.execPath, [CLI, "app", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  let address;
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/http:\S+/)?.[0];
    if (address) break;
  }
  const { origin, search } = new URL(address);
  async function post(path, query, body) {
    const lines = await (await fetch(`${origin}${path}${search}${query}`, { method: "POST", body })).text();
    const last = JSON.parse(lines.trim().split("\n").at(-1));
    if (last.problem) throw new Error(last.problem.message);
    return last;
  }
  return {
    upload: async (folder, name) => (await post("/files", `&name=${name}`, await readFile(join(folder, name)))).id,
    job: (kind, data, options) => post("/jobs", "", JSON.stringify({ kind, data, options })),
    stop: () => server.kill() && once(server, "exit"),
  };
}

const fromTheDrop = (name, kind, options) => async (_, folder) => {
  const { upload, job, stop } = await startApp();
  const call = async () => {
    const data = await upload(folder, name);
    await job("preview", data);
    await job("outcome", data, { target: options.target });
    await job(kind, data, options);
  };
  return Object.assign(call, { stop });
};

export const APP = {
  "from a dropped CSV to its report": fromTheDrop("scores.csv", "evaluate", USUAL),
  "an option changed": async (_, folder) => {
    const { upload, job, stop } = await startApp();
    const data = await upload(folder, "scores.csv");
    return Object.assign(() => job("evaluate", data, USUAL), { stop });
  },
  "from a dropped CSV to its tree (rows / 10)": fromTheDrop("tree.csv", "tree", { target: "y", ignore: ["weight"] }),
};
