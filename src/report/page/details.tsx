import { useEffect, useMemo, useState } from "preact/hooks";
import { diagnosticCharts } from "../charts/diagnostic-charts.js";
import type { DiagnosticChartName } from "../charts/names.js";
import { legendOf } from "../charts/plot.js";
import * as say from "../summary.js";
import { onGroup, quantilesTable } from "../tables.js";
import { Note, Section } from "./controls.js";
import type { Exploration } from "./exploration.js";
import { Figure, Legend } from "./figure.js";
import { Bar, Table } from "./table.js";

export function Quantiles({ exploration: { result, view, model } }: { exploration: Exploration }) {
  if (!model.ranking) return null;
  const { quantiles } = model.ranking;
  const highest = Math.max(...quantiles.map(({ response }) => response ?? 0));
  const cell = (text: string, row: number, header: string) =>
    header === "Response" && highest > 0 ? <Bar share={(quantiles[row].response ?? 0) / highest}>{text}</Bar> : text;
  return (
    <Section
      title="Down the list"
      lead="The rows in order of score, best first. Rows tied across an edge are shared in proportion."
    >
      <Table name="quantiles" table={quantilesTable(model.name + onGroup(result, view.group), quantiles)} cell={cell} />
    </Section>
  );
}

/** Drawn after the first paint, so that the six main charts do not wait for them. */
export function Diagnostics({
  exploration: { run, result, view, model },
  without,
}: {
  exploration: Exploration;
  without?: DiagnosticChartName;
}) {
  const [isDue, setDue] = useState(false);
  useEffect(() => setDue(true), []);
  // Stability keeps the bands of the run, which are the ones that its PSI was measured on.
  const charts = useMemo(
    () => (isDue ? diagnosticCharts(run, view, model).filter(({ name }) => name !== without) : []),
    [isDue, run, view, model, without],
  );
  if (charts.length === 0) return null;
  const fit = say.calibrationStatement(view.group, model);
  return (
    <Section title="Can the scores be trusted?">
      <Note of={[fit && `${model.name}: ${fit}`]} />
      <div class="charts">
        {charts.map((chart) => (
          <Figure key={chart.name} chart={chart} caption={say.caption(result, view.group)}>
            <Legend series={legendOf([chart])} />
          </Figure>
        ))}
      </div>
    </Section>
  );
}
