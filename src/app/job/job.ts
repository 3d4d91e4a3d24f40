import type * as v from "valibot";
import { checkJob } from "../../sources/file-options.js";
import type { Progress } from "../../work/work.js";
import type { Answers, Options } from "../protocol.js";

/** A request with its ids resolved. The files are in the working folder. */
export interface Job {
  kind: keyof Answers;
  files: string[];
  options: Options;
  format: string;
  /** The folder of the analysis that the job builds on. */
  run: string;
  /** The folder for what it writes. */
  out: string;
}

export type Handler<Answer> = (job: Job, onProgress: (progress: Progress) => void) => Promise<Answer>;

/** Only these entries and those for reading and running get through, so the page can name no path, address or output. */
export function optionsOf<Entries extends v.ObjectEntries>(
  entries: Entries,
  job: Job,
  onProgress: (progress: Progress) => void,
) {
  const { options, run } = checkJob(entries, job.options);
  return { ...options, ...run, onProgress };
}
