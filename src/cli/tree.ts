import type { Command } from "commander";

export function addTree(_program: Command, _signal: AbortSignal): void {}
