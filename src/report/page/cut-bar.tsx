import type { Decision } from "../../evaluation/result.js";
import { type Format, formatFigure } from "../format.js";
import { Switch } from "./controls.js";
import type { CutChoice } from "./cut.js";
import type { Exploration } from "./exploration.js";
import { ModelSelect } from "./switches.js";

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

export function CutRules({ exploration, choice, onChoice }: CutRulesProps) {
  return (
    <div class="cut-rules">
      <ModelSelect exploration={exploration} />
      <Switch<CutChoice["by"]>
        label="Cut"
        value={choice.by}
        options={RULES.filter(([rule]) => rule !== "profit" || exploration.result.money)}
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
