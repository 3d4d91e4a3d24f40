import type { Question } from "../data/error.js";
import type { Target } from "../data/target.js";
import type { ModelOptions } from "../evaluation/options.js";
import type { RepeatCommand } from "../report/command.js";
import type { Verb } from "../report/result.js";
import type { Progress } from "../work/work.js";

// What the page and the server say to each other.

export const UPLOAD_LIMIT_GB = 10;
export const UPLOAD_LIMIT = UPLOAD_LIMIT_GB * 1e9;

export const tooLargeToUpload = (name: string): string =>
  `"${name}" is over ${UPLOAD_LIMIT_GB} GB, the limit for the app. Save it as Parquet, or use the cutline command.`;

export type Options = Record<string, unknown>;

/** Files that the server holds, by an id that says nothing of where they are. */
export interface Held {
  id: string;
  names: string[];
}

export const REPORT_FORMATS = [".xlsx", ".md", ".sql"] as const;
export const ROW_FORMATS = [".csv", ".xlsx", ".parquet"] as const;

/** The files that every analysis leaves. Only a tree leaves `tree`. */
export const RUN_FILES = { report: "report.html", result: "result.json", options: "options.json", tree: "tree.json" };

export interface JobRequest<Kind extends keyof Answers = keyof Answers> {
  kind: Kind;
  /** The id of the rows. */
  data: string;
  /** The id of an earlier analysis. */
  run?: string;
  options?: Options;
  format?: string;
}

export interface PreviewColumn {
  name: string;
  /** Going by the first rows. A `probability` is a number from 0 to 1 that is not just a flag. */
  holds: "text" | "number" | "probability";
}

export interface Preview {
  columns: PreviewColumn[];
  rows: (string | null)[][];
  /** The target that scored columns name. */
  target: string | null;
  /** The likeliest first. */
  likelyTargets: string[];
}

export interface Outcome {
  rows: number;
  /** Empty where the target holds amounts. */
  classes: { name: string; rows: number }[];
  /** The models that were recognised by their columns' names, and a phrase about them. */
  models: ModelOptions[];
  found: string | null;
}

export interface Run extends RepeatCommand {
  verb: Verb;
  /** As resolved. */
  options: Options;
  target: Target;
  segments: string[];
  groups: string[];
  /** Those that can rank new rows. */
  scoredModels: string[];
  /** Whether the best model has a cut that new rows can be selected by. */
  hasCut: boolean;
}

export interface WrittenRows {
  sentences: string[];
}

export interface Answers {
  preview: Preview;
  outcome: Outcome;
  evaluate: Run;
  tree: Run;
  render: null;
  select: WrittenRows;
  predict: WrittenRows;
}

export interface Problem {
  message: string;
  question: Question | null;
}

export interface Finished<Answer> {
  answer: Answer;
  /** What the job wrote, if anything. */
  output: Held | null;
}

/** One line of a job's response. All but the last are progress. */
export type JobEvent<Answer = unknown> = { progress: Progress } | { problem: Problem } | Finished<Answer>;
