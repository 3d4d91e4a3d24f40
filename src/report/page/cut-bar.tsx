import type { Decision } from "../../evaluation/result.js";
import { type Format, formatFigure } from "../format.js";
import { named, Select, Switch } from "./controls.js";
import type { CutChoice } from "./cut.js";
import type { Exploration } from "./exploration.js";

type Rule = Exclude<CutChoice["by"], "hand">;

const RULES: [Rule, string][] = [
  ["run", "As run"],
  ["profit", "Best profit"],
  ["cost", "Least error cost"],
  ["ks", "Best KS"],
  ["f1", "Best F1"],
];

const FIGURES: [key: keyof Decision, label: string, format: Format][] = [
  ["depth", "Depth", "percent"],
  ["threshold", "Score from", "score"],
  ["weight", "Rows", "count"],
  ["hits", "Hits", "count"],
  ["gain", "Of all hits", "percent"],
  ["response", "Response", "percent"],
  ["lift", "Lift", "lift"],
  ["profit", "Profit", "money"],
  ["roi", "ROI", "percent"],
];

interface CutRulesProps {
  exploration: Exploration;
  choice: CutChoice;
  onChoice(choice: CutChoice): void;
}

export function CutRules({ exploration: { result, view, model, set }, choice, onChoice }: CutRulesProps) {
  const models = view.group.models.map(({ name }) => name);
  return (
    <div class="cut-rules">
      {models.length > 1 && (
        <Select
          label="Model"
          value={model.name}
          options={named(models)}
          onChange={(name) => set({ model: name, models: [...new Set([...view.models, name])] })}
        />
      )}
      <Switch<CutChoice["by"]>
        label="Cut"
        value={choice.by}
        options={RULES.filter(([rule]) => rule !== "profit" || result.money)}
        onChange={(by) => onChoice({ by: by as Rule })}
      />
    </div>
  );
}

/** These stay in view while the charts scroll under them. */
export function CutFigures({ cut }: { cut: Decision }) {
  return (
    <dl class="cut-figures">
      {FIGURES.filter(([key]) => cut.profit !== null || (key !== "profit" && key !== "roi")).map(
        ([key, label, format]) => (
          <div class={`is-${key}`}>
            <dt>{label}</dt>
            <dd data-figure={key}>{formatFigure(cut[key] as number | null, format)}</dd>
          </div>
        ),
      )}
    </dl>
  );
}
