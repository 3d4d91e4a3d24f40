import { readFile } from "node:fs/promises";
import { CutlineError, type ErrorCode, quote } from "../data/error.js";

export async function readJson(path: string, what: string, errorCode: ErrorCode = "bad-file"): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const problem =
      code === "ENOENT"
        ? "does not exist. Check its name and folder."
        : code
          ? `cannot be read: ${message}`
          : `is not whole, valid JSON: ${message}`;
    throw new CutlineError(errorCode, `The ${what} ${quote(path)} ${problem}`);
  }
}

type Options = Record<string, unknown>;

/** A flag for one of these replaces the whole set in an options file, as they cannot be used together. */
const ALTERNATIVES = [
  ["hit", "hitWhen", "eachClass"],
  ["quantiles", "depths"],
  ["threshold", "top"],
  ["folds", "foldColumn", "testShare", "testWhen"],
  ["seRule", "leaves"],
];

/** The library's options: those of `--config`, with the flags over them. */
export async function optionsFrom({ config, errorCost, rule, ...flags }: Options): Promise<Options> {
  const given = Object.entries({ ...flags, errorCosts: errorCost, rules: rule }).filter(
    ([, value]) => value !== undefined,
  );
  if (config === undefined) return Object.fromEntries(given);
  const stored = await readJson(config as string, "options file");
  if (typeof stored !== "object" || stored === null || Array.isArray(stored)) {
    throw new CutlineError(
      "bad-file",
      `The options file ${quote(config as string)} must hold an object, as in { "target": "churn" }.`,
    );
  }
  const replaced = ALTERNATIVES.filter((set) => given.some(([option]) => set.includes(option))).flat();
  return Object.fromEntries([...Object.entries(stored).filter(([option]) => !replaced.includes(option)), ...given]);
}
