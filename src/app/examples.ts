import type { Verb } from "../report/result.js";

export interface Example {
  file: string;
  title: string;
  about: string;
  verb: Verb;
  /** The form as it is first filled in. */
  values: Record<string, unknown>;
  /** Rows without an outcome, to choose from. */
  newRows?: string;
}

export const EXAMPLES: Example[] = [
  {
    file: "churn-scored.csv",
    title: "Which customers to call",
    about: "Three churn models on 7,043 telecom customers, with revenue and cost.",
    verb: "evaluate",
    values: {
      target: "churn",
      models: { scores: ["logistic", "boosting", "tree"] },
      revenue: "value",
      cost: "60",
    },
    newRows: "churn-new.csv",
  },
  {
    file: "modeler-export.csv",
    title: "An export from SPSS Modeler",
    about: "Its target, models and partition are recognised by their names.",
    verb: "evaluate",
    values: {},
  },
  {
    file: "credit.csv",
    title: "A tree for bad loans",
    about: "4,454 loan applications, with missing values and no scores yet.",
    verb: "tree",
    values: { target: "Status", hit: "bad" },
  },
  {
    file: "credit-scored.csv",
    title: "Old scorecard or new",
    about: "Two scorecards on which high means safe, and whether they really differ.",
    verb: "evaluate",
    values: {
      target: "status",
      hit: "bad",
      models: { scores: ["points", "old_points"], reversed: ["points", "old_points"] },
      by: "sample",
      compare: true,
    },
  },
  {
    file: "screening.csv",
    title: "A threshold for a blood test",
    about: "Where to cut a marker so that it finds 90% of the ill.",
    verb: "evaluate",
    values: {
      target: "result",
      hit: "disease",
      models: { scores: ["marker"] },
      by: "sample",
      cutoff: { rule: "recall", amount: "90" },
      cutoffFrom: "train",
    },
  },
  {
    file: "churn.csv",
    title: "A tree for churn",
    about: "Which of 19 facts about a customer tell who will leave.",
    verb: "tree",
    values: { target: "churn" },
  },
];

export const EXAMPLE_FILES = EXAMPLES.flatMap(({ file, newRows }) => (newRows ? [file, newRows] : [file]));
