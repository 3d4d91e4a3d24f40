import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CutlineError, quote } from "../../data/error.js";

/** Windows shells leave `*` and `?` to the program. A file that has that very name comes first. */
export const expandPatterns = (files: string[]): string[] =>
  files.flatMap((file) => (/[*?]/.test(basename(file)) && !existsSync(file) ? matching(file) : [file]));

function matching(pattern: string): string[] {
  const source = basename(pattern)
    .replace(/[$()+.[\\\]^{|}]/g, "\\$&")
    .replaceAll("?", ".")
    .replace(/\*+/g, ".*");
  // Hidden files, and the lock files of open workbooks, are never meant.
  const matcher = new RegExp(`^(?![.]|~[$])${source}$`, process.platform === "win32" ? "iu" : "u");
  const names = namesIn(dirname(pattern)).filter((name) => matcher.test(name));
  if (names.length > 0) return names.sort().map((name) => join(dirname(pattern), name));
  throw new CutlineError("bad-file", `No file matches ${quote(pattern)}. Check the pattern and its folder.`);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
