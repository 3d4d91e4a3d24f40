import { readdirSync, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EXAMPLE_FILES } from "../../src/app/examples.ts";
import { safeName } from "../../src/app/store.ts";
import { cutline, folderWith, projectPath } from "../support/command.js";
import { slowTree, startApp, statusOf } from "./support.js";

const ROWS = "y,s\nyes,0.9\nno,0.6\nyes,0.4\nno,0.1\n";
const SCORED = { target: "y", models: ["s"] };
const onWindows = process.platform === "win32";
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

describe("the guard", () => {
  test("refuses every route without the token, or with another Host or Origin", async () => {
    const app = await startApp();
    const { id } = await app.upload("a.csv", ROWS);
    const { port } = app.url;
    expect(app.url.hostname).toBe("127.0.0.1");
    const routes = [
      ...["/", "/app-page.js", "/app-page.css", `/files/${id}/a.csv`].map((path) => ["GET", path]),
      ...["/files", "/jobs", "/examples/churn.csv"].map((path) => ["POST", path]),
      ["DELETE", `/files/${id}`],
    ];
    const strangers = [
      ...["other.invalid", `other.invalid:${port}`, `127.0.0.1.other.invalid:${port}`].map((host) => ({ host })),
      ...["http://other.invalid", "null", "http://127.0.0.1", `https://127.0.0.1:${port}`].map((origin) => ({
        origin,
      })),
    ];
    for (const [method, path] of routes) {
      expect(await statusOf(new URL(path, app.url), { method }), path).toBe(403);
      for (const token of ["", "é", app.token.slice(1), "0".repeat(app.token.length)]) {
        expect(await statusOf(app.urlOf(path, { token }), { method }), path).toBe(403);
      }
      for (const headers of strangers) expect(await statusOf(app.urlOf(path), { method, headers }), path).toBe(403);
    }
    expect(app.held()).toEqual(["a.csv"]);
    for (const host of [`127.0.0.1:${port}`, `localhost:${port}`]) {
      expect(await statusOf(app.url, { headers: { host, origin: `http://${host}` } })).toBe(200);
    }
  });

  test("lets no option name a path, an address or an output", async () => {
    const app = await startApp();
    const { id: data } = await app.upload("a.csv", ROWS);
    const { output } = await app.job({ kind: "evaluate", data, options: SCORED });
    const elsewhere = folderWith();
    const path = join(elsewhere, "out.csv");
    const jobs = [
      ...["preview", "outcome", "evaluate", "tree"].map((kind) => ({ kind, data })),
      ...["select", "predict"].map((kind) => ({ kind, data, run: output.id, format: ".csv" })),
    ];
    for (const [option, value] of Object.entries({ trino: app.url.origin, out: path, from: {}, config: path })) {
      for (const { problem } of await Promise.all(
        jobs.map((job) => app.job({ ...job, options: { [option]: value } })),
      )) {
        expect(problem.message).toContain(`There is no option "${option}"`);
      }
    }
    expect((await app.job({ ...jobs[4], format: `/../${path}` })).problem.message).toContain("no job");
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test("reads only what it was given, and shows no upload as a page", async () => {
    const app = await startApp();
    const outside = folderWith({ "a.csv": ROWS });
    for (const data of [outside, join(outside, "a.csv"), "..", "constructor"]) {
      expect((await app.job({ kind: "preview", data })).problem.message).toContain("no longer holds");
    }
    const { id, names } = await app.upload("../../b.csv", ROWS);
    expect(names).toEqual([".._.._b.csv"]);
    expect((await fetch(app.urlOf(`/files/${id}/..%2F..%2Fb.csv`))).status).toBe(404);
    expect((await app.post("/examples/..%2Fpackage.json")).status).toBe(404);
    for (const name of EXAMPLE_FILES) {
      const example = await (await app.post(`/examples/${name}`)).json();
      const copy = await fetch(app.urlOf(`/files/${example.id}/${name}`));
      expect(copy.headers.get("content-disposition")).toBe("attachment");
      expect(await copy.text()).toBe(readFileSync(projectPath(`examples/${name}`), "utf8"));
    }
  });

  test("any name becomes one plain file name", () => {
    const pieces = fc.constantFrom("..", ".", "/", "\\", "-", "*", "\0", " ", "nul", "é".repeat(130), "a.csv");
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 5 }), (name) => {
        expect(safeName(name)).toMatch(/^(?!-$|nul$|nul\.)[^/\\*\0]*[^/\\*\0. ]$/);
        expect(Buffer.byteLength(safeName(name))).toBeLessThan(256);
      }),
      { seed: 1, numRuns: 500 },
    );
    expect(safeName("clients d'été (2).csv")).toBe("clients d'été (2).csv");
  });
});

describe("files and jobs", () => {
  test("an upload past the limit is refused unread, and one that breaks off is removed", async () => {
    const app = await startApp();
    const url = app.urlOf("/files", { name: "a.csv" });
    expect(await statusOf(url, { method: "POST", headers: { "content-length": 1e10 + 1 } })).toBe(413);
    expect(await statusOf(url, { method: "POST" })).toBe(411);
    const partial = request(url, { method: "POST", headers: { "content-length": 1000 } }).on("error", () => {});
    partial.write(ROWS);
    await eventually(app.held).toEqual(["a.csv"]);
    partial.destroy();
    await eventually(app.held).toEqual([]);
  });

  test("several files are one table, and messages name a file as the user does", async () => {
    const app = await startApp();
    const { id: data } = await app.upload("a.csv", ROWS);
    await app.post("/files", "s,y\noops,yes\n", { name: "b.csv", beside: data });
    expect((await app.job({ kind: "outcome", data, options: { target: "y" } })).answer.classes).toEqual([
      { name: "no", rows: 2 },
      { name: "yes", rows: 3 },
    ]);
    const { problem } = await app.job({ kind: "evaluate", data, options: SCORED });
    expect(problem.message).toContain('row 2 of "b.csv": "oops" is not a number');
    expect(app.held()).toEqual(["a.csv", "b.csv"]);
  });

  test.each(["csv", "csv.gz", "jsonl", "parquet", "sav", "xlsx"])(
    "shows the first rows of a .%s file",
    async (kind) => {
      const app = await startApp();
      const sample = (own) => readFileSync(projectPath(`test/fixtures/inputs/sample.${own}`));
      const { answer } = await app.job({ kind: "preview", data: (await app.upload(`s.${kind}`, sample(kind))).id });
      const [header, first] = String(sample("csv")).split(/\r?\n/);
      expect(answer.columns.map(({ name }) => name)).toEqual(header.split(","));
      expect(answer.rows[0]).toHaveLength(first.split(",").length);
      expect(answer.rows).toHaveLength(20);
    },
  );

  /** Starts a long job, and waits until it has made a temporary file. */
  async function busy(app, signal) {
    const { id: data } = await app.upload("slow.csv.gz", slowTree.file());
    const job = JSON.stringify({ kind: "tree", data, options: slowTree.options });
    const response = await app.post("/jobs", job, {}, { signal });
    await eventually(() => app.held().length).toBe(2);
    return response;
  }

  async function expectUnharmed(app) {
    await eventually(app.held).toEqual(["slow.csv.gz"]);
    const { answer } = await app.job({ kind: "evaluate", data: (await app.upload("a.csv", ROWS)).id, options: SCORED });
    expect(answer.scoredModels).toEqual(["s"]);
  }

  test("a cancelled job leaves no file, and the server goes on", async () => {
    const app = await startApp();
    const cancelling = new AbortController();
    await busy(app, cancelling.signal);
    cancelling.abort();
    await expectUnharmed(app);
  });

  test.runIf(process.platform === "linux")("so does one that is killed, as for lack of memory", async () => {
    const app = await startApp();
    const response = await busy(app);
    process.kill(Number.parseInt(readFileSync(`/proc/${app.pid}/task/${app.pid}/children`, "utf8"), 10), "SIGKILL");
    expect(await response.text()).toContain("lack of memory");
    await expectUnharmed(app);
  });

  test.skipIf(onWindows).each(["SIGINT", "SIGTERM"])("its folder is private, and goes on %s", async (signal) => {
    const app = await startApp();
    await busy(app);
    const [folder] = readdirSync(app.temporary);
    expect(statSync(join(app.temporary, folder)).mode & 0o777).toBe(0o700);
    expect(await app.stop(signal)).toEqual([0, null]);
    expect(readdirSync(app.temporary)).toEqual([]);
  });

  test("a port that is in use, or no port at all, is a clear error", async () => {
    const { port } = (await startApp()).url;
    const temporary = folderWith();
    const run = (own) => cutline(["app", "--no-open", "--port", own], { env: { ...process.env, TMPDIR: temporary } });
    expect(run(port)).toMatchObject({ status: 2, stderr: expect.stringContaining(`Port ${port} is in use`) });
    expect(run("web")).toMatchObject({ status: 2, stderr: expect.stringContaining("--port must be a whole number") });
    expect(readdirSync(temporary)).toEqual([]);
  });
});
