import { useMemo, useState } from "preact/hooks";
import type { Decision, Group, Ranking } from "../../evaluation/result.js";

import { mainCharts, markerOf } from "../charts/main-charts.js";
import type { MainChartName } from "../charts/names.js";
import { percent, plural } from "../format.js";
import { listOf } from "../lists.js";
import * as say from "../summary.js";

import { MoneyFields, moneyAssumptions } from "./assumptions.js";
import { Copyable, Note, Section } from "./controls.js";
import { type CutChoice, chosenCut, depthAtFalsePositiveRate, stepFrom } from "./cut.js";
import { CutFigures, CutRules } from "./cut-bar.js";
import { Errors, type GroupErrors } from "./errors.js";
import type { Exploration } from "./exploration.js";
import { Figure, type Slider } from "./figure.js";
import { ChartSwitches, ModelSwitches } from "./switches.js";

/** As shares of the charts' span. A fine step goes to the next threshold. */
const STEPS = { fine: 0, usual: 0.01, large: 0.1 };

/** The six charts with their cut, and all that follows from the cut. A drag redraws nothing outside this. */
export function Explorer({ exploration }: { exploration: Exploration }) {
  const { result, view, model } = exploration;
  const { group } = view;
  const [choice, setChoice] = useState<CutChoice>({ by: "run" });
  const charts = useMemo(() => (group.baseline ? mainCharts(view, result.money) : []), [group, view, result]);
  const switches = useMemo(
    () => (
      <>
        <ChartSwitches exploration={exploration} />
        <ModelSwitches exploration={exploration} />
      </>
    ),
    [exploration],
  );
  const cut = model.ranking && chosenCut(result, group, model, choice);
  const asRun = (own: Group | null): GroupErrors[] => {
    const { misclassification: table, cutoff = null } = own?.models[group.models.indexOf(model)] ?? {};
    return own && table ? [{ group: own, table, cut: cutoff }] : [];
  };
  const tables = cut?.table
    ? [{ group, table: cut.table, cut: cut.decision }]
    : [...asRun(group), ...asRun(view.beside)];

  const sliderOf = (name: string, title: string, { depth, weight }: Decision): Slider => {
    const list = listOf(model.ranking as Ranking);
    const moveTo = (to: number) => setChoice({ by: "hand", depth: to });
    return {
      label: `The cut, on the ${title} chart`,
      value: Number((100 * depth).toFixed(2)),
      most: 100,
      text: `top ${percent(depth)}, ${plural(weight, "row")}`,
      moveTo: (x) => moveTo(name === "roc" ? depthAtFalsePositiveRate(list, x) : x),
      step: (direction, size) =>
        moveTo(size === "end" ? Math.max(direction, 0) : stepFrom(list, depth, direction, STEPS[size] * view.reach)),
    };
  };
  return (
    <>
      {charts.length > 0 && (
        <Section
          title="Where to cut"
          hint="Drag the cut on any chart, or move it with the arrow keys. Every figure follows."
        >
          <div class="switches apart">
            {cut && <CutRules exploration={exploration} choice={choice} onChoice={setChoice} />}
            <MoneyFields exploration={exploration} />
          </div>
          {cut && <CutFigures cut={cut.decision} />}
          {switches}
          <div class="charts">
            {charts.map((chart) => (
              <Figure
                chart={chart}
                caption={say.caption(result, group)}
                marker={
                  cut
                    ? markerOf(chart.name as MainChartName, cut.decision, group.models.indexOf(model), view)
                    : undefined
                }
                slider={cut ? sliderOf(chart.name, chart.title, cut.decision) : undefined}
              />
            ))}
          </div>
          {cut && <Condition exploration={exploration} cut={cut.decision} />}
        </Section>
      )}
      {tables[0]?.group === group && <Errors exploration={exploration} tables={tables} />}
    </>
  );
}

function Condition({ exploration, cut }: { exploration: Exploration; cut: Decision }) {
  const { result, view } = exploration;
  const origin =
    cut.rule === "hand"
      ? "Placed by hand, at a threshold that the scores really have."
      : say.provenance(result, view.group, cut);
  return (
    <div class="card condition">
      <div class="card-head">
        <h3>The rows that this cut selects</h3>
      </div>
      <Copyable label="SQL" text={cut.condition.sql} />
      <Copyable label="CLEM" text={cut.condition.clem} />
      <Note of={[say.tieNote(cut), origin, say.moneyNote(cut)]} />
      <Note of={moneyAssumptions(exploration)} />
    </div>
  );
}
