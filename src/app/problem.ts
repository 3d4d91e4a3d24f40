import { CutlineError } from "../data/error.js";
import type { Problem } from "./protocol.js";

export function problemOf(error: unknown): Problem {
  if (error instanceof CutlineError) return { message: error.message, question: error.question };
  const message = `cutline itself has failed. Please report this, with what you did.\n${(error as Error).stack ?? error}`;
  return { message, question: null };
}
