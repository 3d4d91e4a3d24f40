import { depthsOf } from "../../evaluation/plan.js";
import type { Group } from "../../evaluation/result.js";
import { QUANTILE_NAMES } from "../../measures/quantiles.js";
import { REACHES, referenceLines, siblingsOf } from "../charts/view.js";
import { roundPercent } from "../format.js";
import { resolutionOf } from "../lists.js";
import { named, Select, Switch } from "./controls.js";
import type { Exploration } from "./exploration.js";
import { Key } from "./figure.js";

const QUANTILE_COUNTS = [4, 5, 10, 20, 50, 100, 200, 1000];

const nameOfCount = (count: number) =>
  Object.entries(QUANTILE_NAMES).find(([, own]) => own === count)?.[0] ?? `${count}-tiles`;

export function GroupSwitches({ exploration: { result, view, settings, set } }: { exploration: Exploration }) {
  const { group } = view;
  const [segments, hits] = (["segment", "hit"] as const).map((part) => [
    ...new Set(result.groups.map((own) => own[part])),
  ]);
  const choose = (segment: string, hit: string) =>
    set({
      group: (result.groups.find((own) => own.segment === segment && own.hit === hit) as Group).name,
      // Choosing the group that was beside this one makes them change places.
      beside: settings.beside === segment ? group.segment : settings.beside,
    });
  return (
    <div class="switches">
      {segments.length > 1 && (
        <Select
          label="Group"
          value={group.segment}
          options={named(segments)}
          onChange={(segment) => choose(segment, group.hit)}
        />
      )}
      {hits.length > 1 && (
        <Select label="Class" value={group.hit} options={named(hits)} onChange={(hit) => choose(group.segment, hit)} />
      )}
    </div>
  );
}

/** The model whose cut and tables are shown. Choosing one also brings its line back. */
export function ModelSelect({ exploration: { view, model, set } }: { exploration: Exploration }) {
  const names = view.group.models.map(({ name }) => name);
  const choose = (name: string) => set({ model: name, models: [...new Set([...view.models, name])] });
  return names.length > 1 ? <Select label="Model" value={model.name} options={named(names)} onChange={choose} /> : null;
}

export function ChartSwitches({ exploration: { run, result, view, settings, set } }: { exploration: Exploration }) {
  const resolution = resolutionOf(view.group);
  const own = run.options.depths ? null : depthsOf(run.options).length;
  const counts = [...new Set([own ?? 10, ...QUANTILE_COUNTS.filter((count) => resolution % count === 0)])].sort(
    (a, b) => a - b,
  );
  const siblings = siblingsOf(result, view.group).map(({ segment }) => segment);
  return (
    <div class="switches chart-switches">
      <Switch
        label="Figures"
        value={view.cumulative}
        options={[
          [true, "Cumulative"],
          [false, "By quantile"],
        ]}
        // A span narrower than a few quantiles would leave one or two points.
        onChange={(cumulative) =>
          set(
            cumulative || view.reach * (settings.quantiles ?? own ?? Infinity) >= 5
              ? { cumulative }
              : { cumulative, reach: 1 },
          )
        }
      />
      <Switch
        label="Marks"
        value={view.points}
        options={[
          [false, "Lines"],
          [true, "Points"],
        ]}
        onChange={(points) => set({ points })}
      />
      {result.money?.revenue === "column" && (
        <Switch
          label="Gains and lift count"
          value={view.revenue}
          options={[
            [false, "Hits"],
            [true, "Revenue"],
          ]}
          onChange={(revenue) => set({ revenue })}
        />
      )}
      <Select<number | null>
        label="Quantiles"
        value={settings.quantiles ?? own}
        options={[...(own === null ? [null] : []), ...counts].map((count) => [
          count,
          count ? nameOfCount(count) : "the depths given",
        ])}
        onChange={(quantiles) => set({ quantiles })}
      />
      <Select
        label="Span"
        value={view.reach}
        options={REACHES.map((reach) => [reach, reach === 1 ? "whole list" : `top ${roundPercent(reach)}`])}
        onChange={(reach) => set({ reach })}
      />
      {siblings.length > 0 && (
        <Select<string | null>
          label="Beside"
          value={view.beside?.segment ?? null}
          options={[[null, "no other group"], ...named(siblings)]}
          onChange={(beside) => set({ beside })}
        />
      )}
    </div>
  );
}

/** The legend of the six charts, in which each model can be switched off. */
export function ModelSwitches({ exploration: { view, set } }: { exploration: Exploration }) {
  const { group, beside, models } = view;
  const toggle = (name: string) =>
    set({ models: models.includes(name) ? models.filter((own) => own !== name) : [...models, name] });
  return (
    <ul class="legend" aria-label="The lines of the charts">
      {group.models.map(
        ({ name, ranking }, ink) =>
          ranking && (
            <li>
              <label>
                <input type="checkbox" checked={models.includes(name)} onChange={() => toggle(name)} />
                <Key series={{ ink }} />
                {name}
              </label>
            </li>
          ),
      )}
      {beside && (
        <li class="faint">
          <Key
            series={{
              ink: Math.max(
                0,
                group.models.findIndex(({ name }) => models.includes(name)),
              ),
              dashed: true,
            }}
          />
          Dashed: {beside.segment}. Solid: {group.segment}
        </li>
      )}
      {referenceLines(group).map((line) => (
        <li class="faint">
          <Key series={line} />
          {line.label}
        </li>
      ))}
    </ul>
  );
}
