import { moveTask } from "../data/row-filter.js";
import { surveyTask } from "../data/survey.js";
import { pairTask } from "../ranking/pairs.js";
import { countTask } from "../ranking/ranges.js";
import { rankShortTask } from "../ranking/rank.js";
import { collectTask, scatterTask } from "../ranking/scatter.js";
import { stretchTask } from "../ranking/stretch.js";
import { totalsTask } from "../ranking/totals.js";
import { sortTask } from "../tree/entries.js";
import { branchTask, foldTask } from "../tree/growth.js";
import type { Task } from "../work/work.js";

/** Every task that a worker can be asked to run. */
export const TASKS: Task<never, unknown>[] = [
  surveyTask,
  moveTask,
  totalsTask,
  countTask,
  scatterTask,
  stretchTask,
  collectTask,
  rankShortTask,
  pairTask,
  sortTask,
  foldTask,
  branchTask,
];
