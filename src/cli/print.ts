import type { Warning } from "../evaluation/result.js";

/** Waits for each piece to be taken, so that a slow reader holds back no more than one. */
export async function print(text: string | Iterable<string | Uint8Array>): Promise<void> {
  for (const piece of typeof text === "string" ? [text] : text) {
    await new Promise<void>((resolve, reject) =>
      process.stdout.write(piece, (error) => (error ? reject(error) : resolve())),
    );
  }
}

export const useColor = (): boolean => process.stdout.isTTY === true && process.stdout.hasColors();

/** Writes a message to standard error, wrapped unless it has lines of its own. */
export async function tell(label: string, message: string): Promise<void> {
  const { printable, wrap } = await import("../report/terminal.js");
  const [first, ...rest] = message.split("\n");
  const lines = process.stderr.isTTY ? wrap(first, label) : [label + printable(first)];
  process.stderr.write(`${[...lines, ...rest.map(printable)].join("\n")}\n`);
}

export async function warn(warnings: Warning[]): Promise<void> {
  for (const { message } of warnings) await tell("Warning: ", message);
}
