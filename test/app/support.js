import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { CLI, folderWith } from "../support/command.js";

/** Starts `cutline app` with a temporary folder of its own, and stops it when the test ends. */
export async function startApp(args = []) {
  let stop;
  const temporary = folderWith();
  onTestFinished(() => stop());
  const child = spawn(process.execPath, [CLI, "app", "--no-open", ...args], {
    env: { ...process.env, TMPDIR: temporary, TEMP: temporary, TMP: temporary },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  stop = (signal = "SIGINT") => child.kill(signal) && exit;
  const [line] = await once(createInterface(child.stdout), "line");
  const url = new URL(line.match(/http:\S+/)[0]);
  const token = url.searchParams.get("token");
  const urlOf = (path, query) => new URL(`${path}?${new URLSearchParams({ token, ...query })}`, url);
  const post = (path, body, query, init) => fetch(urlOf(path, query), { method: "POST", body, ...init });
  return {
    ...{ url, token, temporary, pid: child.pid, stop, urlOf, post },
    upload: async (name, content) => (await post("/files", content, { name })).json(),
    /** A job's last event. */
    job: async (job) => JSON.parse((await (await post("/jobs", JSON.stringify(job))).text()).trim().split("\n").at(-1)),
    /** The names of all the files that the app holds. */
    held: () =>
      readdirSync(temporary, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => name)
        .sort(),
  };
}

/** Unlike `fetch`, this sends any header as it is given. */
export async function statusOf(url, options = {}) {
  const sent = request(url, { agent: false, ...options });
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.destroy();
  return response.statusCode;
}

/** A tree that takes far longer to grow than any test waits: noise, in a thousand folds. Gzip makes it use a temporary file. */
export const slowTree = {
  options: { target: "y", folds: 1000, threads: 1 },
  file() {
    const noise = (row, column) => Math.floor(1e6 * Math.abs(Math.sin(row * row + column)));
    const rows = Array.from({ length: 60_000 }, (_, row) => [
      noise(row, 0) % 2,
      noise(row, 1),
      noise(row, 2),
      noise(row, 3),
    ]);
    return gzipSync(`y,a,b,c\n${rows.join("\n")}\n`);
  },
};
