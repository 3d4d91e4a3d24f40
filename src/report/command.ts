import { flagOf } from "../evaluation/flags.js";
import type { ErrorCost, ModelOptions } from "../evaluation/options.js";
import type { Verb } from "./result.js";

export interface RepeatCommand {
  /** Quoted for a POSIX shell. */
  command: string;
  /** The options that no flag can give, which the command reads from `options.json`. Usually null. */
  config: Record<string, unknown> | null;
}

interface Run {
  options: object;
  files?: string[];
  /** Set when the models were recognised by their columns' names, as they will be again. */
  found?: string;
}

const CONFIG_FILE = "options.json";

export const shellWord = (text: string) =>
  /^[\w./][\w./:=,+%@-]*$|^-$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** A value that starts with a dash is joined to its flag, so that it cannot be read as one. */
const flagWith = (flag: string, value: unknown) =>
  `${flag}${String(value).startsWith("-") ? "=" : " "}${shellWord(String(value))}`;

/** The command that gives the same result again. */
export function repeatCommand(verb: Verb, { options, files = ["FILE"], found }: Run): RepeatCommand {
  const words = ["cutline", verb, ...files.map((file) => shellWord(/^-./.test(file) ? `./${file}` : file))];
  const config: Record<string, unknown> = {};
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [option, value] of given.toSorted(([a], [b]) => placeOf(a) - placeOf(b))) {
    const flags = flagsFor(option, value);
    if (flags) words.push(...flags);
    else if (option !== "models" || !found) config[option] = value;
  }
  if (Object.keys(config).length === 0) return { command: words.join(" "), config: null };
  return { command: [...words, "--config", CONFIG_FILE].join(" "), config };
}

const FIRST_OPTIONS = ["target", "hit", "hitWhen", "models", "rules"];

const placeOf = (option: string) => FIRST_OPTIONS.indexOf(option) + 1 || FIRST_OPTIONS.length + 1;

/** Null where flags cannot say it. */
function flagsFor(option: string, value: unknown): string[] | null {
  const flag = flagOf(option);
  if (option === "models") return modelFlags(value as (string | ModelOptions)[]);
  if (option === "rules") return (value as string[]).map((rule) => flagWith(flag, rule));
  if (option === "errorCosts") {
    return (value as (ErrorCost | string)[]).map((cell) =>
      flagWith(flag, typeof cell === "string" ? cell : `${cell.actual}:${cell.predicted}=${cell.cost}`),
    );
  }
  if (option === "by" && value === false) return ["--no-by"];
  if (typeof value === "boolean" && option !== "hit") return value ? [flag] : [];
  if (Array.isArray(value)) {
    return value.length > 0 && value.every((item) => !String(item).includes(",")) ? [flagWith(flag, value)] : null;
  }
  if (typeof value !== "object") return [flagWith(flag, value)];
  if (option !== "priors") return null;
  return [
    flagWith(
      flag,
      Object.entries(value as object).map((share) => share.join("=")),
    ),
  ];
}

function modelFlags(given: (string | ModelOptions)[]): string[] | null {
  const models = given.map((model): ModelOptions => (typeof model === "string" ? { score: model } : model));
  if (models.some((model) => model.name || model.probabilities || (model.score && model.confidence))) return null;
  // The command pairs predictions with scores or confidences by their number alone.
  const predictions = models.filter((model) => model.predicted);
  const paired = predictions.filter((model) => model.score ?? model.confidence);
  const pairsAlike =
    paired.length === 0
      ? 2 * predictions.length !== models.length
      : paired.length === models.length || predictions.every((model) => model.confidence);
  if (!pairsAlike) return null;
  return models.flatMap((model) =>
    (["score", "predicted", "confidence"] as const).flatMap((role) =>
      model[role] ? [flagWith(`--${role}`, model[role])] : [],
    ),
  );
}
