import type { ByClass } from "../measures/uncertainty.js";
import { inRuns, type Span } from "../work/parts.js";
import type { Task } from "../work/work.js";
import type { Outcomes } from "./rows.js";

/** The sums over one class of a group's rows, before any scaling to a population. */
export interface ClassTotals {
  rows: number;
  weight: number;
  revenue: number;
  cost: number;
}

export type Totals = ByClass<ClassTotals>;

export function addTotals(first: Totals, second: Totals): Totals {
  const add = (a: ClassTotals, b: ClassTotals) => ({
    rows: a.rows + b.rows,
    weight: a.weight + b.weight,
    revenue: a.revenue + b.revenue,
    cost: a.cost + b.cost,
  });
  return { hit: add(first.hit, second.hit), other: add(first.other, second.other) };
}

/** Summing short runs, and then the runs, keeps rounding far below the tolerance of an edge. */
export const totalsTask: Task<Span & { rows: Outcomes }, Totals> = {
  name: "totals",
  run({ rows, ...part }) {
    const isCounted = !rows.weight && !rows.revenue && !rows.cost;
    const runs: Totals[] = [];
    inRuns(part, (start, end) =>
      runs.push(isCounted ? countsOfRun(rows.hit, start, end) : totalsOfRun(rows, start, end)),
    );
    return runs.reduce(addTotals);
  },
};

function countsOfRun(hit: Uint8Array, start: number, end: number): Totals {
  let hits = 0;
  for (let row = start | 0; row < end; row++) hits = (hits + hit[row]) | 0;
  const counted = (rows: number) => ({ rows, weight: rows, revenue: 0, cost: 0 });
  return { hit: counted(hits), other: counted(end - start - hits) };
}

function totalsOfRun({ hit, weight, revenue, cost }: Outcomes, start: number, end: number): Totals {
  let hitRows = 0;
  let hits = 0;
  let others = 0;
  let hitRevenue = 0;
  let hitCost = 0;
  let otherCost = 0;
  for (let row = start | 0, stop = end | 0; row < stop; row++) {
    const rowWeight = weight === null ? 1 : weight[row];
    const hitWeight = rowWeight * hit[row];
    hitRows = (hitRows + hit[row]) | 0;
    hits += hitWeight;
    others += rowWeight - hitWeight;
    if (revenue !== null && Number.isFinite(revenue[row])) hitRevenue += hitWeight * revenue[row];
    else if (revenue !== null && hit[row] === 1) hitRevenue = Number.NaN;
    if (cost !== null) {
      hitCost += hitWeight * cost[row];
      otherCost += (rowWeight - hitWeight) * cost[row];
    }
  }
  return {
    hit: { rows: hitRows, weight: hits, revenue: hitRevenue, cost: hitCost },
    other: { rows: end - start - hitRows, weight: others, revenue: 0, cost: otherCost },
  };
}
