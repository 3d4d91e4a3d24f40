import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { evaluateFile } from "cutline/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Client } from "../../src/sources/trino/client.ts";
import { clusterAt } from "../../src/sources/trino/cluster.ts";

// Pauses between attempts are noted, not waited for.
const pauses = vi.hoisted(() => []);
vi.mock("node:timers/promises", async (original) => ({
  ...(await original()),
  setTimeout: async (milliseconds) => pauses.push(milliseconds),
}));

/** A server that gives these replies in turn, and the last one from then on. A plain object is a page. */
async function serving(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ line: `${request.method} ${request.url}`, headers: request.headers, body: await text(request) });
    if (request.method === "DELETE") return response.writeHead(204).end();
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    if (typeof reply === "function") return reply(response);
    response.end(JSON.stringify({ id: "q1", nextUri: reply.next && url + reply.next, ...reply }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
  pauses.length = 0;
  return { url, requests, server, lines: () => requests.map(({ line }) => line) };
}

const status = (code, headers, body) => (response) => response.writeHead(code, headers).end(body);
const cutOff = (response) => response.writeHead(200).write('{"id":"q1","data":[[9', () => response.destroy());

/** Credentials need HTTPS, so they are taken for such an address and then sent to the mock. */
const query = (url, { environment = { TRINO_USER: "ana" }, ...supervision } = {}) =>
  new Client({ ...clusterAt("https://127.0.0.1", environment), url }, supervision).query("SELECT 1", "Counting");

test("pages are followed to the last, with progress, through busy replies and a broken one", async () => {
  const { url, lines, requests } = await serving(
    status(503),
    { next: "/1" },
    status(502),
    status(429, { "Retry-After": "3" }),
    { next: "/2", columns: [{ name: "a", type: "bigint" }], data: [[1]], stats: { progressPercentage: 40 } },
    cutOff,
    status(504),
    { next: "/3", stats: { progressPercentage: "NaN" } },
    { data: [[2], [3]] },
  );
  const fractions = [];
  const answer = await query(url, { onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(answer).toEqual({ columns: [{ name: "a", type: "bigint" }], rows: [[1], [2], [3]] });
  expect(lines().join()).toBe("POST /v1/statement,POST /v1/statement,GET /1,GET /1,GET /1,GET /2,GET /2,GET /2,GET /3");
  expect(requests[0]).toMatchObject({ body: "SELECT 1", headers: { "x-trino-user": "ana" } });
  expect([fractions, pauses]).toEqual([
    [null, 0.4, null],
    [50, 50, 3000, 50, 100],
  ]);
});

test.each([
  ["an error page", { error: { errorName: "NO_NODES", message: "No\nnodes\u001b" } }, /\(NO_NODES in q1: No nodes\)/],
  ["a failure without a reason", { stats: { state: "FAILED" } }, /could not finish a query/],
  ["a lost connection", cutOff, /has stopped answering/],
  ["a server that stays busy", status(503), /has stopped answering \(HTTP 503\)/],
  ["a forgotten query", status(404, {}, "Query not found"), /HTTP 404, Query not found/],
  ["a web page", status(200, {}, "<html>"), /something else than a page of results/],
  ["other JSON", status(200, {}, "{}"), /something else than a page of results/],
  ["an expired token", status(401), /did not let us in \(HTTP 401\)\. Check TRINO_USER/],
])("%s after some rows is an error, and no partial answer", async (_, reply, message) => {
  const { url } = await serving({ next: "/1", data: [[1]] }, reply);
  await expect(query(url)).rejects.toMatchObject({ code: "warehouse", message: expect.stringMatching(message) });
});

test("an abort cancels the query", async () => {
  const stop = new AbortController();
  const { url, lines } = await serving({ next: "/1" }, () => stop.abort("enough"));
  await expect(query(url, { signal: stop.signal })).rejects.toBe("enough");
  expect(lines()).toEqual(["POST /v1/statement", "GET /1", "DELETE /1"]);
});

test("a cluster that is not there is reported at once", async () => {
  const { url, server } = await serving({});
  await once(server.close(), "close");
  await expect(query(url)).rejects.toThrow(/cannot be reached \(.*ECONNREFUSED.*\)\. Check the address/);
  expect(pauses).toEqual([]);
});

describe("credentials", () => {
  const environment = { TRINO_USER: "ana", TRINO_PASSWORD: "s3cret" };

  test("never follow a page or a redirect to another origin", async () => {
    const other = await serving({});
    const page = await serving({ nextUri: `${other.url}/1` });
    const redirect = await serving(status(307, { Location: `${other.url}/v1/statement` }));
    await expect(query(page.url, { environment })).rejects.toThrow(/points to another address/);
    await expect(query(redirect.url, { environment })).rejects.toThrow(/redirects to another address/);
    expect(other.requests).toEqual([]);
  });

  test.each([
    [environment, "Basic YW5hOnMzY3JldA==", "Basic *** ***"],
    [{ TRINO_TOKEN: "s3cret\n" }, "Bearer s3cret", "Bearer *** ***"],
  ])("are sent, and taken out of what a server says: %j", async (environment, header, shown) => {
    const { url, requests } = await serving(status(500, {}, `${header} s3cret`));
    await expect(query(url, { environment })).rejects.toThrow(`(HTTP 500, ${shown})`);
    expect(requests[0].headers.authorization).toBe(header);
    expect(requests[0].headers["x-trino-user"]).toBe(environment.TRINO_USER);
  });

  test.each([
    ["http://127.0.0.1", environment, /TRINO_PASSWORD is set, and it is sent only over HTTPS/],
    ["http://127.0.0.1", { TRINO_TOKEN: "s3cret" }, /TRINO_TOKEN is set/],
    ["https://127.0.0.1", { TRINO_TOKEN: "s3cret\nx" }, /characters that HTTP cannot carry/],
    ["https://ana:s3cret@127.0.0.1", {}, /takes the address alone/],
    ["https://127.0.0.1?token=s3cret", {}, /takes the address alone/],
    ["ana:s3cret@127.0.0.1", {}, /must be the cluster's address/],
  ])("are refused without being repeated: %s %j", (address, environment, message) => {
    expect(() => clusterAt(address, environment)).toThrow(message);
    expect(() => clusterAt(address, environment)).not.toThrow(/s3cret/);
  });
});

test("what cannot be done there is refused before any query", async () => {
  const { url, requests } = await serving({});
  const refuses = (table, options, message) =>
    expect(evaluateFile(table, { target: "y", models: ["s"], trino: url, ...options })).rejects.toThrow(message);
  await refuses("a.b.c", { compare: true }, /--compare cannot be used with --trino/);
  await refuses("a.b.c", { sheet: 1 }, /--sheet cannot be used with --trino/);
  for (const table of ["scores.csv", ["a.b.c", "a.b.d"], "a.b.c; DROP TABLE d", 'a.b."c" x']) {
    await refuses(table, {}, /name one table as catalog\.schema\.table/);
  }
  expect(requests).toEqual([]);
});
