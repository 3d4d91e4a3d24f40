import { useEffect } from "preact/hooks";
import { evaluateEntries } from "../../evaluation/options.js";
import { treeEntries } from "../../tree/options.js";
import { useJob } from "./activity.js";
import { discard } from "./api.js";
import { READING } from "./controls.js";
import { chosenModels, type Form, faultyOptions, optionsOf } from "./form.js";
import type { Project } from "./project.js";
import { isBlank, withValue } from "./values.js";

/** How long, in milliseconds, typing must stop before the report follows. */
const PAUSE = 350;

/** Three jobs, each of which follows from the one before: the first rows, the target's classes, and the report. */
export function useAnalysis(project: Project, setProject: (project: Project) => void) {
  const { data, verb, values } = project;
  const bare: Form = {
    name: "option",
    entries: verb === "tree" ? treeEntries : evaluateEntries,
    values,
    set: (option, value) => setProject({ ...project, values: withValue(values, option, value) }),
    columns: [],
  };
  const reading = optionsOf(bare, READING);
  const preview = useJob(
    { kind: "preview", data: data.id, options: reading },
    "Reading the first rows",
    Object.keys(reading).length > 0 ? PAUSE : 0,
  );
  const columns = preview.latest?.answer.columns ?? [];
  // Another sheet or encoding may lack the column that was chosen.
  const target = columns.find(({ name }) => name === values.target)?.name ?? preview.latest?.answer.target ?? undefined;
  const outcome = useJob(
    preview.current && target ? { kind: "outcome", data: data.id, options: { ...reading, target } } : null,
    "Counting the classes",
    0,
  );
  const known: Form = { ...bare, values: { ...values, target }, columns, outcome: outcome.current?.answer };
  const faults = preview.current ? faultyOptions(known) : [];
  const hasRulesOnly = !isBlank(values.rules) && known.outcome?.models.length === 0;
  const lacksModels = verb === "evaluate" && chosenModels(known).length === 0 && !hasRulesOnly;
  const isReady = outcome.current && !lacksModels && faults.length === 0;
  const job = useJob(
    isReady ? { kind: verb, data: data.id, options: optionsOf(known) } : null,
    verb === "tree" ? "Growing the tree" : "Comparing",
    PAUSE,
  );
  useEffect(() => () => discard(job.latest?.output), [job.latest]);
  const form: Form = { ...known, run: job.latest?.answer };
  return { form, preview, outcome, job, faults, lacksModels };
}

export type Analysis = ReturnType<typeof useAnalysis>;
