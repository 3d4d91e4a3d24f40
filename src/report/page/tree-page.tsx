import { useMemo, useState } from "preact/hooks";
import { clamp } from "../../measures/ratio.js";
import type { TreeFit } from "../../tree/result.js";
import { costChart, sizeMarker } from "../charts/cost-chart.js";
import { repeatCommand } from "../command.js";
import { formatFigure, plural } from "../format.js";
import * as say from "../summary.js";
import { driversStatement, methodFacts, treeVerdict } from "../tree-summary.js";
import { importanceTable, leavesTable, responseTable, sizesTable, treeSummaryTable } from "../tree-tables.js";
import { Note, Section } from "./controls.js";
import { Diagnostics, Quantiles } from "./details.js";
import { useExploration } from "./exploration.js";
import { Explorer } from "./explorer.js";
import { Figure, Legend, type Slider } from "./figure.js";
import { Foot, Headline, Masthead, Warnings } from "./shell.js";
import { GroupSwitches } from "./switches.js";
import { Bar, Table } from "./table.js";
import { TreeView } from "./tree-view.js";

const SIZE_STEPS = { fine: 1, usual: 1, large: 5, end: Infinity };
const FIRST_PREDICTORS = 9;
const NEIGHBOURS = 9;
const EXTREME_LEAVES = 10;

export function TreePage({ fit }: { fit: TreeFit }) {
  const exploration = useExploration(fit.evaluation);
  const { result, view, changes } = exploration;
  const current = { ...fit, evaluation: result };
  const cut = say.decisionOf(say.leadGroupOf(result).models[0]);
  const advice = cut && say.advice(result, { name: "the tree" }, cut);
  // These stay as they were grown, whatever the reader changes further down.
  const grown = useMemo(() => <Grown fit={fit} />, [fit]);
  return (
    <>
      <Masthead subject={say.subjectOf(result, fit.files)}>
        <GroupSwitches exploration={exploration} />
      </Masthead>
      <main>
        <div class="answer">
          <Headline text={advice ?? treeVerdict(fit)} />
          <p class="verdict">{[advice && treeVerdict(fit), driversStatement(fit)].filter(Boolean).join(" ")}</p>
          <Note
            of={[
              Object.keys(changes).length > 0 &&
                "Cuts and errors follow your changes below. The tree is not grown again.",
              say.hitStatement(result, view.group),
              say.populationStatement(result),
            ]}
          />
          <Note of={fit.notes} />
        </div>
        <Warnings warnings={result.warnings} />
        <section class="stack">
          <h2 class="unseen">How good the tree is</h2>
          <Table
            name="summary"
            table={treeSummaryTable(current)}
            marked={result.groups.length > 1 ? result.groups.indexOf(view.group) : -1}
          >
            <Note
              of={[
                "Relative cost is 1 for a tree of one leaf and 0 for a perfect one. Training figures flatter; validation figures come from rows that the tree was not grown on.",
              ]}
            />
          </Table>
        </section>
        {grown}
        <Explorer exploration={exploration} />
        <Quantiles exploration={exploration} />
        <Diagnostics
          exploration={exploration}
          without={fit.method.validation.kind === "folds" ? "stability" : undefined}
        />
        <Method fit={fit} />
      </main>
      <Foot result={result} options={fit.options} repeat={repeatCommand("tree", fit)} />
    </>
  );
}

function Grown({ fit }: { fit: TreeFit }) {
  const leaves = leavesTable(fit);
  const withBar = (text: string, row: number, header: string, column: number) =>
    header === "Response" ? <Bar share={leaves.rows[row][column] as number}>{text}</Bar> : text;
  return (
    <>
      <Sizes fit={fit} />
      <Section
        title="The best and worst leaves"
        lead={`Response is the share of a leaf's training rows that are ${fit.model.hit}.`}
      >
        <Table name="leaves" table={leaves} cell={withBar} first={EXTREME_LEAVES} ends />
      </Section>
    </>
  );
}

/** The diagram, and the cost plot that chooses which tree of the pruning sequence it shows. */
function Sizes({ fit }: { fit: TreeFit }) {
  const { sequence, chosen, largestShown } = fit;
  const [size, setSize] = useState(chosen);
  const chart = useMemo(() => costChart(fit), [fit]);
  const { leaves, validationCost, trainingCost } = sequence[size];
  const distance = (own: number, to: number) => Math.abs(sequence[own].leaves - to);
  const slider: Slider = {
    label: "The size of the tree",
    value: leaves,
    most: sequence[sequence.length - 1].leaves,
    text: `${plural(leaves, "leaf", "leaves")}, relative cost ${formatFigure(validationCost ?? trainingCost, "cost")}`,
    moveTo: (to) =>
      setSize([...sequence.keys()].reduce((near, own) => (distance(own, to) < distance(near, to) ? own : near))),
    step: (direction, step) => setSize(clamp(size + direction * SIZE_STEPS[step], 0, sequence.length - 1)),
  };
  const from = clamp(size - Math.floor(NEIGHBOURS / 2), 0, Math.max(0, sequence.length - NEIGHBOURS));
  const drawn = Math.min(size, largestShown);
  return (
    <Section
      title="The tree"
      hint="Click a box for its rule, and a knob to fold its branch. Drag on the cost plot to see smaller and larger trees."
    >
      <TreeView fit={fit} size={drawn}>
        {size !== chosen && (
          <button type="button" onClick={() => setSize(chosen)}>
            Back to the chosen {plural(sequence[chosen].leaves, "leaf", "leaves")}
          </button>
        )}
        <button type="button" disabled={size === 0} onClick={() => slider.step(-1, "usual")}>
          Fewer leaves
        </button>
        <button type="button" disabled={size >= largestShown} onClick={() => slider.step(1, "usual")}>
          More leaves
        </button>
      </TreeView>
      <Note
        of={[
          drawn < size && `The tree with ${plural(leaves, "leaf", "leaves")} is too large to draw. This is its top.`,
        ]}
      />
      <div class="charts under">
        <Figure chart={chart} caption={`A tree for ${fit.model.target}`} marker={sizeMarker(fit, size)} slider={slider}>
          <Legend series={chart.series} />
        </Figure>
        <Table
          name="sequence"
          table={sizesTable(fit, [...sequence.keys()].slice(from, from + NEIGHBOURS))}
          whole={() => sizesTable(fit)}
          marked={size - from}
        />
        <Table
          name="importance"
          table={importanceTable(fit)}
          first={FIRST_PREDICTORS}
          cell={(text, row, _, column) =>
            column === 1 ? <Bar share={fit.importance[row].relative / 100}>{text}</Bar> : text
          }
        />
      </div>
    </Section>
  );
}

function Method({ fit }: { fit: TreeFit }) {
  return (
    <Section title="How it was grown">
      <div class="pair">
        <div class="card">
          <div class="card-head">
            <h3>Method</h3>
          </div>
          <dl class="facts">
            {methodFacts(fit).map(([label, sentence]) => (
              <>
                <dt>{label}</dt>
                <dd>{sentence}</dd>
              </>
            ))}
          </dl>
        </div>
        <Table name="response" table={responseTable(fit)} />
      </div>
    </Section>
  );
}
