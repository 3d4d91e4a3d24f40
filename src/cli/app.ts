import type { Command } from "commander";

export function addApp(_program: Command, _signal: AbortSignal): void {}
