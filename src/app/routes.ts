import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { stream } from "hono/streaming";
import * as v from "valibot";
import { CutlineError } from "../data/error.js";
import { REPORT_POLICY } from "../report/html.js";
import { documentOf, PAGE_POLICY } from "./document.js";
import { EXAMPLE_FILES } from "./examples.js";
import { guard } from "./guard.js";
import { problemOf } from "./problem.js";
import {
  type Held,
  type JobEvent,
  REPORT_FORMATS,
  ROW_FORMATS,
  RUN_FILES,
  tooLargeToUpload,
  UPLOAD_LIMIT,
} from "./protocol.js";
import type { Runner } from "./runner.js";
import type { Store } from "./store.js";

const LARGEST_REQUEST = 2_000_000;

const ofRows = { data: v.string(), options: v.optional(v.record(v.string(), v.unknown())) };
const jobRequest = v.variant("kind", [
  v.strictObject({ kind: v.picklist(["preview", "outcome", "evaluate", "tree"]), ...ofRows }),
  v.strictObject({ kind: v.literal("render"), ...ofRows, run: v.string(), format: v.picklist(REPORT_FORMATS) }),
  v.strictObject({
    kind: v.picklist(["select", "predict"]),
    ...ofRows,
    run: v.string(),
    format: v.picklist(ROW_FORMATS),
  }),
]);

/** The built server lies in dist/. */
const packaged = (path: string) => new URL(path, import.meta.url);

export function routesOf(token: string, store: Store, runner: Runner) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(guard(token));
  app.onError((error, c) => c.json({ problem: problemOf(error) }, error instanceof CutlineError ? 400 : 500));

  app.get("/", (c) => c.html(documentOf(token), 200, { "Content-Security-Policy": PAGE_POLICY }));
  for (const [name, type] of Object.entries({ "app-page.js": "text/javascript", "app-page.css": "text/css" })) {
    app.get(`/${name}`, async (c) =>
      c.body(await readFile(packaged(name), "utf8"), 200, { "Content-Type": `${type}; charset=utf-8` }),
    );
  }

  /** A file goes `beside` the others whose rows it continues. */
  const hold = async (name: string, content: Readable, beside?: string): Promise<Held> => {
    const folder = beside ? store.get(beside) : store.create();
    await store.add(folder, name, content);
    return { id: folder.id, names: folder.names };
  };
  app.post("/files", async (c) => {
    const { name = "", beside } = c.req.query();
    // Node reads no more of a body than its stated length.
    const size = Number(c.req.header("Content-Length"));
    if (Number.isNaN(size)) return c.text("State the file's size in Content-Length.", 411);
    if (size > UPLOAD_LIMIT) return c.json({ problem: { message: tooLargeToUpload(name), question: null } }, 413);
    return c.json(await hold(name, c.env.incoming, beside));
  });
  app.post("/examples/:name", async (c) => {
    const name = c.req.param("name");
    if (!EXAMPLE_FILES.includes(name)) return c.notFound();
    return c.json(await hold(name, createReadStream(packaged(`../examples/${name}`))));
  });
  app.delete("/files/:id", async (c) => {
    await store.remove(c.req.param("id"));
    return c.body(null, 204);
  });

  app.get("/files/:id/:name", (c) => {
    const { id, name } = c.req.param();
    const { path, names } = store.get(id);
    if (!names.includes(name)) return c.notFound();
    const isShown = name === RUN_FILES.report && c.req.query("show") !== undefined;
    return c.body(Readable.toWeb(createReadStream(join(path, name))) as ReadableStream, 200, {
      "Content-Security-Policy": `${REPORT_POLICY}; frame-ancestors 'self'`,
      ...(isShown
        ? { "Content-Type": "text/html; charset=utf-8" }
        : { "Content-Type": "application/octet-stream", "Content-Disposition": "attachment" }),
    });
  });

  // The response is a line of JSON for each event. Closing it cancels the job.
  const onError = () => {
    throw new CutlineError("too-large", "The options are too long. Shorten the conditions or the lists of columns.");
  };
  app.post("/jobs", bodyLimit({ maxSize: LARGEST_REQUEST, onError }), async (c) => {
    const { success, output: request } = v.safeParse(jobRequest, await c.req.json().catch(() => null));
    if (!success) throw new CutlineError("bad-option", "That is no job that the app knows. Reload the page.");
    c.header("Content-Type", "application/x-ndjson");
    return stream(c, async (lines) => {
      const send = (event: JobEvent) => lines.writeln(JSON.stringify(event));
      const ending = runner.run(request, c.req.raw.signal, (progress) => send({ progress }));
      await send(await ending.catch((error) => ({ problem: problemOf(error) })));
    });
  });
  return app;
}
