import { useMemo, useState } from "preact/hooks";
import { depthsOf } from "../../evaluation/plan.js";
import type { Evaluation, Group, Model } from "../../evaluation/result.js";
import { firstView, siblingsOf, type View } from "../charts/view.js";
import { leadGroupOf } from "../summary.js";
import { bestModelOf } from "../tables.js";
import { type Changes, withChanges, withQuantiles } from "./restate.js";

/** The reader's switches. Groups and models go by name, so that they outlast a change of the figures. */
export interface Settings extends Omit<View, "group" | "beside"> {
  group: string;
  /** A segment, so that it outlasts a change of class. */
  beside: string | null;
  /** Null follows the best model. */
  model: string | null;
  /** Null keeps those of the run. */
  quantiles: number | null;
}

/** A result as the reader has made it, and the means to change it. */
export interface Exploration {
  run: Evaluation;
  result: Evaluation;
  view: View;
  /** The model whose cut and tables are shown. */
  model: Model;
  settings: Settings;
  changes: Changes;
  set(settings: Partial<Settings>): void;
  /** Null goes back to the run's own options. */
  change(changes: Changes | null): void;
}

function firstSettings(run: Evaluation): Settings {
  const view = firstView(run);
  return { ...view, group: leadGroupOf(run).name, beside: view.beside?.segment ?? null, model: null, quantiles: null };
}

export function useExploration(run: Evaluation): Exploration {
  const [settings, setSettings] = useState(() => firstSettings(run));
  const [changes, setChanges] = useState<Changes>({});
  const { quantiles } = settings;
  const changed = useMemo(() => withChanges(run, changes), [run, changes]);
  const result = useMemo(
    () => withQuantiles(changed, depthsOf(quantiles ? { quantiles } : run.options)),
    [changed, quantiles, run],
  );
  return useMemo(() => {
    const group = result.groups.find(({ name }) => name === settings.group) as Group;
    const beside = siblingsOf(result, group).find(({ segment }) => segment === settings.beside) ?? null;
    return {
      ...{ run, result, settings, changes },
      view: { ...settings, group, beside },
      model: group.models.find(({ name }) => name === settings.model) ?? bestModelOf(group),
      set: (more) => setSettings((earlier) => ({ ...earlier, ...more })),
      change: (more) => setChanges((earlier) => (more ? { ...earlier, ...more } : {})),
    };
  }, [run, result, settings, changes]);
}
