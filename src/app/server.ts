import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { CutlineError } from "../data/error.js";
import { checkOptions, wholeNumber } from "../evaluation/options.js";
import { LOOPBACK } from "./guard.js";
import { routesOf } from "./routes.js";
import { Runner } from "./runner.js";
import { Store } from "./store.js";

export interface App {
  /** With its token. */
  address: string;
  /** Ends every job and removes every file. */
  close(): Promise<void>;
}

const PORT_PROBLEMS: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "is reserved" };

export async function startApp(givenPort: unknown): Promise<App> {
  const { port = 0 } = checkOptions({ port: wholeNumber(0, 65_535) }, { port: givenPort });
  const token = randomBytes(24).toString("hex");
  const store = new Store();
  process.once("exit", store.removeAll);
  const runner = new Runner(store);
  // A large file on a slow drive may take longer to arrive than Node allows by default.
  const server = createServer({ requestTimeout: 0 }, getRequestListener(routesOf(token, store, runner).fetch));
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    if (!Object.hasOwn(PORT_PROBLEMS, error.code)) throw error;
    throw new CutlineError(
      "bad-option",
      `Port ${port} ${PORT_PROBLEMS[error.code]}. Give another with --port, or leave that out to take any free one.`,
    );
  });
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await runner.close();
      store.removeAll();
    },
  };
}
