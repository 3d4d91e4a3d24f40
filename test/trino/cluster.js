// A real Trino on loopback: a coordinator and a separate worker, with the memory and tpch connectors.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runSql } from "./sql.js";

const VERSION = 434;
const PREFIX = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "cutline", `trino-${VERSION}`);
const SERVER = join(PREFIX, "opt", "trino-server");
const CONNECTORS = { memory: { "memory.max-data-per-node": "400MB" }, tpch: { "tpch.splits-per-node": 2 } };
const START_SECONDS = 240;

function install() {
  const installed = join(PREFIX, "installed");
  if (fs.existsSync(installed)) return;
  fs.rmSync(PREFIX, { recursive: true, force: true });
  const create = ["create", "-y", "-q", "-p", PREFIX, "-c", "conda-forge", `trino-server=${VERSION}`];
  const { error, status } = spawnSync("micromamba", create, { stdio: "inherit" });
  if (error?.code === "ENOENT") {
    throw new Error(
      "Trino is installed from conda-forge by micromamba, which is not on the PATH. Install micromamba, and run this again.",
    );
  }
  if (status !== 0) throw new Error(`micromamba could not install trino-server ${VERSION}.`);
  fs.writeFileSync(installed, "");
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function writeProperties(path, properties) {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  fs.writeFileSync(path, lines.join(""));
}

function startNode(folder, heap, properties) {
  fs.mkdirSync(join(folder, "etc", "catalog"), { recursive: true });
  fs.mkdirSync(join(folder, "plugin"));
  for (const [name, own] of Object.entries(CONNECTORS)) {
    fs.symlinkSync(join(SERVER, "plugin", name), join(folder, "plugin", name));
    writeProperties(join(folder, "etc", "catalog", `${name}.properties`), { "connector.name": name, ...own });
  }
  writeProperties(join(folder, "etc", "config.properties"), {
    "http-server.log.enabled": false,
    // How long a silent worker is waited for. It is minutes by default.
    "query.remote-task.max-error-duration": "20s",
    ...properties,
  });
  const log = fs.openSync(join(folder, "log"), "w");
  const jvm = [`-Xmx${heap}`, "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError", "-Djdk.attach.allowAttachSelf=true"];
  const loopback = ["-Dnode.environment=test", "-Dnode.bind-ip=127.0.0.1", "-Dnode.internal-address=127.0.0.1"];
  const main = ["-Dconfig=etc/config.properties", "-cp", join(SERVER, "lib", "*"), "io.trino.server.TrinoServer"];
  const node = spawn(join(PREFIX, "bin", "java"), [...jvm, ...loopback, "-Dfile.encoding=UTF-8", ...main], {
    cwd: folder,
    stdio: ["ignore", log, log],
  });
  fs.closeSync(log);
  return Object.assign(node, { log: () => fs.readFileSync(join(folder, "log"), "utf8").slice(-4000) });
}

/** Trino says that it has started some seconds before it can take queries, so it is asked one that needs the worker. */
async function waitUntilReady(url, nodes) {
  const deadline = Date.now() + 1000 * START_SECONDS;
  for (;;) {
    const ended = nodes.find((node) => node.exitCode !== null || node.signalCode !== null);
    if (ended) throw new Error(`Trino stopped while it was starting:\n${ended.log()}`);
    try {
      const [[active]] = await runSql(url, "SELECT count(*) FROM system.runtime.nodes WHERE state = 'active'");
      if (active < nodes.length) throw new Error("The worker has not joined.");
      return await runSql(url, "CREATE TABLE IF NOT EXISTS memory.default.ready AS SELECT * FROM tpch.tiny.region");
    } catch (error) {
      if (Date.now() > deadline) throw new Error(`Trino did not start: ${error.message}\n${nodes[0].log()}`);
      await sleep(1000);
    }
  }
}

/** Calls `use` with the cluster's address and its worker's process id, and stops the cluster however that ends. */
export async function withCluster(use) {
  install();
  const [port, workerPort] = await freePorts(2);
  const url = `http://127.0.0.1:${port}`;
  const folder = fs.mkdtempSync(join(tmpdir(), "cutline-trino-"));
  const nodes = [
    startNode(join(folder, "coordinator"), "1G", {
      ...{ coordinator: true, "node-scheduler.include-coordinator": false },
      ...{ "http-server.http.port": port, "discovery.uri": url, "query.max-history": 10, "query.min-expire-age": "1m" },
    }),
    startNode(join(folder, "worker"), "1500M", {
      ...{ coordinator: false, "http-server.http.port": workerPort, "discovery.uri": url },
      "query.max-memory-per-node": "700MB",
    }),
  ];
  const stop = () => {
    for (const node of nodes) node.kill("SIGKILL");
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
  try {
    await waitUntilReady(url, nodes);
    return await use({ url, workerPid: nodes[1].pid });
  } finally {
    stop();
  }
}
