#!/usr/bin/env node
import { createRequire } from "node:module";
import { constants } from "node:os";
import { Command, CommanderError } from "commander";
import { CutlineError } from "../data/error.js";
import { cannotWrite } from "../sources/write.js";
import { addApp } from "./app.js";
import { addEvaluate } from "./evaluate.js";
import { addPredict } from "./predict.js";
import { tell } from "./print.js";
import { addSelect } from "./select.js";
import { addTree } from "./tree.js";

const EXIT = { done: 0, ourFault: 1, badInput: 2, signalBase: 128 };

// The first signal lets the job clean up after itself; a second one ends the process at once.
const stop = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(name, () => stop.abort(name));
// A failed write also reaches the callback that waits for it, where it is handled.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const program = new Command("cutline")
  .description("Which classifier is best, where to cut the ranked list, and what that earns or costs.")
  .version(createRequire(import.meta.url)("../package.json").version)
  .configureHelp({ helpWidth: 100 })
  .showHelpAfterError("Add --help to see the options and some examples.")
  .exitOverride();
for (const add of [addEvaluate, addSelect, addTree, addPredict, addApp]) add(program, stop.signal);

async function statusOf(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (stop.signal.aborted) {
    await tell("", "Stopped.");
    return EXIT.signalBase + constants.signals[stop.signal.reason as NodeJS.Signals];
  }
  const { code, syscall, stack } = error as NodeJS.ErrnoException;
  // Whoever closed the pipe, such as `head`, has all that they wanted.
  if (code === "EPIPE") return EXIT.done;
  const refusal = syscall === "write" ? cannotWrite("standard output", error as Error) : error;
  if (refusal instanceof CutlineError) {
    await tell("Error: ", refusal.message);
    return EXIT.badInput;
  }
  await tell(
    "Error: ",
    `cutline itself has failed. Please report this, with the command that you ran.\n${stack ?? error}`,
  );
  return EXIT.ourFault;
}

/** Left to end by itself, Node would first finish compiling code that will never run again. */
async function exit(status: number): Promise<void> {
  const flushed = [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done)));
  await Promise.all(flushed);
  process.exit(status);
}

program
  .parseAsync()
  .then(() => EXIT.done, statusOf)
  .then(exit);
