import { once } from "node:events";
import type { Command } from "commander";
import { numeric } from "./flags.js";
import { print, tell } from "./print.js";

export function addApp(program: Command, signal: AbortSignal): void {
  program
    .command("app")
    .description("do the same work in a local web page, without flags")
    .option("--port <n>", "the port to listen on (default: any free one)", numeric)
    .option("--no-open", "only print the address, and open no browser")
    .action(async ({ port, open: opens }) => {
      const { startApp } = await import("../app/server.js");
      const app = await startApp(port);
      try {
        await print(`cutline is at ${app.address}\nOnly this computer can reach it. Press Ctrl-C to stop.\n`);
        if (opens) await openBrowser(app.address);
        if (!signal.aborted) await once(signal, "abort");
      } finally {
        await app.close();
      }
    });
}

async function openBrowser(address: string): Promise<void> {
  const advise = () => tell("", "No browser could be opened. Paste the address into one.");
  const { default: open } = await import("open");
  await open(address).then((opener) => opener.on("error", advise), advise);
}
