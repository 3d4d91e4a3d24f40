import { moveTask } from "../data/row-filter.js";
import { surveyTask } from "../data/survey.js";
import { pairTask } from "../ranking/pairs.js";
import { rankShortTask } from "../ranking/rank.js";
import { collectTask, scatterTask } from "../ranking/scatter.js";
import { stretchTask } from "../ranking/stretch.js";
import { tallyTask } from "../ranking/tally.js";
import { totalsTask } from "../ranking/totals.js";
import type { Task } from "../work/work.js";

/** Every task that a worker can be asked to run. */
export const TASKS: Task<never, unknown>[] = [
  surveyTask,
  moveTask,
  totalsTask,
  tallyTask,
  scatterTask,
  stretchTask,
  collectTask,
  rankShortTask,
  pairTask,
];
