import type { Model } from "../../evaluation/result.js";
import { colorOf, THEMED } from "../charts/palette.js";
import { bestModelOf, comparisonsTable, groupsTable, modelsTable } from "../tables.js";
import { Note, Section } from "./controls.js";
import type { Exploration } from "./exploration.js";
import { Key } from "./figure.js";
import { Bar, Table } from "./table.js";

const INTERVAL = { width: 130, height: 14, inset: 5 };

export function Models({ exploration: { result, view } }: { exploration: Exploration }) {
  const { models, best, comparisons } = view.group;
  const table = modelsTable(result, view.group);
  const hasIntervals = models.some(({ ranking }) => ranking?.aucInterval);
  const cell = (text: string, row: number, header: string) => {
    if (header === "AUC" && hasIntervals) {
      return (
        <span class="beside">
          <Interval models={models} index={row} />
          {text}
        </span>
      );
    }
    if (header !== "Model") return text;
    return (
      <span class="beside name">
        {models[row].ranking && <Key series={{ ink: row }} />}
        <span>{text}</span>
        {models.length > 1 && text === best.model && <span class="tag">best</span>}
      </span>
    );
  };
  return (
    <section class="stack">
      <h2 class="unseen">The models side by side</h2>
      <Table
        name="models"
        table={table}
        cell={cell}
        marked={models.length > 1 ? models.findIndex(({ name }) => name === best.model) : -1}
      >
        <Note
          of={[
            hasIntervals &&
              "AUC is the chance that a hit outranks another row: 0.5 is a coin toss and 1 is perfect. The bar is its 95% interval.",
            hasIntervals &&
              models.length > 1 &&
              comparisons.length === 0 &&
              "Intervals can overlap even when one model is really better; --compare tests that.",
          ]}
        />
      </Table>
    </section>
  );
}

/** One model's AUC and its interval, on a scale that all the models share. */
function Interval({ models, index }: { models: Model[]; index: number }) {
  const { width, height, inset } = INTERVAL;
  const { ranking } = models[index];
  if (!ranking?.aucInterval || ranking.auc === null) return null;
  const intervals = models.flatMap((model) => model.ranking?.aucInterval ?? []);
  // With no rival to set the scale, it runs from chance to perfect.
  const ends = intervals.length > 2 ? intervals : [...intervals, 0.5, 1];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const place = (auc: number) => inset + (width - 2 * inset) * (most > least ? (auc - least) / (most - least) : 0.5);
  const [low, high] = ranking.aucInterval.map(place);
  const color = colorOf(THEMED, index);
  return (
    <svg class="interval" width={width} height={height} aria-hidden="true">
      <path d={`M0,${height / 2}H${width}`} stroke={THEMED.grid} />
      <path d={`M${low},${height / 2}H${high}`} stroke={color} stroke-width="5" stroke-linecap="round" opacity="0.35" />
      <circle cx={place(ranking.auc)} cy={height / 2} r="4" fill={color} />
    </svg>
  );
}

export function Comparisons({ exploration: { result, view, set } }: { exploration: Exploration }) {
  const { groups } = result;
  const { group } = view;
  const choosable = (text: string, row: number, header: string) => {
    if (header === "AUC") return <Bar share={Math.max(0, bestModelOf(groups[row]).ranking?.gini ?? 0)}>{text}</Bar>;
    if (header !== "Group") return text;
    return (
      <button type="button" class="link" onClick={() => set({ group: groups[row].name })}>
        {text}
      </button>
    );
  };
  if (groups.length === 1 && group.comparisons.length === 0) return null;
  return (
    <Section title="Comparisons">
      <div class="stack">
        {group.comparisons.length > 0 && (
          <Table name="comparisons" table={comparisonsTable(result, group)}>
            <Note
              of={[
                "The first model's AUC less the second's, on the same rows. With p under 0.05, chance is an unlikely cause.",
              ]}
            />
          </Table>
        )}
        {groups.length > 1 && (
          <Table name="groups" table={groupsTable(result)} cell={choosable} marked={groups.indexOf(group)}>
            <Note of={["Bars run from an AUC of 0.5 to 1. Click a group to see it above."]} />
          </Table>
        )}
      </div>
    </Section>
  );
}
