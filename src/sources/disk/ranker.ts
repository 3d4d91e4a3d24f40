import type { PairRequest, RankRequest } from "../../evaluation/source.js";
import { clamp, sum } from "../../measures/ratio.js";
import type { Swept } from "../../measures/sweep.js";
import type { ByClass } from "../../measures/uncertainty.js";
import { pairTask } from "../../ranking/pairs.js";
import { awaiting } from "../../work/work.js";
import { numbersOf } from "../chunks.js";
import type { Session } from "../session.js";
import type { Ranker, ScoredTable } from "../sql/sample.js";
import { PlacementFile } from "./placements.js";
import { CHUNK_ROWS, type SortedRows, TieSweep } from "./ties.js";

const ZEROS = new Float64Array(CHUNK_ROWS);

/** Ranks by DuckDB's sort, which spills to disk, and measures the rows as they stream out of it. */
export const diskRanker =
  (session: Session): Ranker =>
  (rows) => {
    const models = [...rows.scoreRanges.keys()].filter((model) => rows.scoreRanges[model]);
    // A page of every model's placements takes a sixteenth of the limit, within reason.
    const pageRows = Math.floor(clamp(session.memoryLimit / 16, 8e6, 64e6) / 8 / (models.length + 2));
    const paired = rows.plan.options.compare && models.length > 1 ? models : [];
    const files = new Map(paired.map((model) => [model, new PlacementFile(session.scratchPath(""), pageRows)]));

    async function rank(requests: RankRequest[], scales: ByClass<number>[]): Promise<Swept[]> {
      const swept = new Map<RankRequest, Swept>();
      let ranked = 0;
      const all = sum(requests.map(({ group }) => rows.totals[group].hit.rows + rows.totals[group].other.rows));
      for (const model of new Set(requests.map((request) => request.model))) {
        const file = files.get(model) ?? null;
        const own = new Map(requests.filter((request) => request.model === model).map((own) => [own.group, own]));
        let current: { request: RankRequest; sweep: TieSweep } | undefined;
        const finish = () => current && swept.set(current.request, current.sweep.finish());
        session.onProgress?.({ stage: "Ranking", fraction: ranked / all });
        await streamSorted(session, rows, model, [...own.keys()], file !== null, (group, sorted, start, end) => {
          if (current?.request.group !== group) {
            finish();
            const request = own.get(group) as RankRequest;
            const frequencyWeights = !!rows.plan.options.frequencyWeights;
            current = { request, sweep: new TieSweep(request.plan, scales[group], frequencyWeights, file) };
          }
          current.sweep.add(sorted, start, end);
          ranked += end - start;
          session.onProgress?.({ stage: "Ranking", fraction: ranked / all });
        });
        finish();
        file?.flush();
      }
      return requests.map((request) => swept.get(request) as Swept);
    }

    return {
      rank: (requests, scales) => awaiting(rank(requests, scales)),
      pair: (requests, scales) => awaiting(pairUp(session, rows, files, pageRows, requests, scales)),
    };
  };

/** Calls `use` for each run of equal values. */
function inGroups(groups: Float64Array, use: (group: number, start: number, end: number) => void): void {
  for (let start = 0; start < groups.length; ) {
    const end = groups.lastIndexOf(groups[start]) + 1;
    use(groups[start], start, end);
    start = end;
  }
}

/** Only the columns that differ between rows are sorted. */
function streamSorted(
  { engine }: Session,
  { table, plan, totals }: ScoredTable,
  model: number,
  groups: number[],
  positions: boolean,
  use: (group: number, rows: SortedRows, start: number, end: number) => void,
): Promise<void> {
  const several = groups.length > 1;
  const columns = [
    `s${model}`,
    "weight * (2 * hit - 1)",
    ...(several ? ["g"] : []),
    ...(plan.revenue ? ["revenue"] : []),
    ...(plan.cost ? ["cost"] : []),
    ...(positions ? ["position::DOUBLE"] : []),
  ];
  const where = groups.length < totals.length ? `WHERE g IN (${groups})` : "";
  return engine.stream(
    `SELECT ${columns} FROM ${table} ${where} ORDER BY ${several ? "g, " : ""}s${model} DESC`,
    (chunk) => {
      const column = (name: string) => (columns.includes(name) ? numbersOf(chunk, columns.indexOf(name)) : ZEROS);
      const sorted = {
        score: numbersOf(chunk, 0),
        signedWeight: numbersOf(chunk, 1),
        revenue: column("revenue"),
        cost: column("cost"),
        position: column("position::DOUBLE"),
      };
      if (several) inGroups(column("g"), (group, start, end) => use(group, sorted, start, end));
      else use(groups[0], sorted, 0, chunk.rows);
    },
  );
}

/** Brings the models' placements together with their rows' outcomes, a page of positions at a time. */
async function pairUp(
  { engine, onProgress }: Session,
  { table, plan }: ScoredTable,
  files: Map<number, PlacementFile>,
  pageRows: number,
  requests: PairRequest[],
  scales: ByClass<number>[],
): Promise<ByClass<number>[]> {
  const sums = requests.map(() => ({ hit: 0, other: 0 }));
  const ofGroup = scales.map((): number[] => []);
  for (const [index, { group }] of requests.entries()) ofGroup[group].push(index);
  const onPage = new Map([...files.keys()].map((model) => [model, new Float64Array(pageRows)]));
  const [{ pages }] = files.values();
  for (const [done, page] of pages.entries()) {
    onProgress?.({ stage: "Comparing", fraction: done / pages.length });
    for (const [model, file] of files) file.take(page, onPage.get(model) as Float64Array);
    const start = page * pageRows;
    const sql = `SELECT g, hit, weight, (position - ${start})::DOUBLE FROM ${table}
      WHERE position >= ${start} AND position < ${start + pageRows} ORDER BY g, position`;
    await engine.stream(sql, (chunk) => {
      const [groups, hit, weight, offsets] = [0, 1, 2, 3].map((column) => numbersOf(chunk, column));
      inGroups(groups, (group, from, to) => {
        const rows = {
          ...{
            hit: new Uint8Array(hit.subarray(from, to)),
            weight: weight.subarray(from, to),
            revenue: null,
            cost: null,
          },
          ...{ scale: scales[group], frequencyWeights: !!plan.options.frequencyWeights },
        };
        const placements: Float64Array[] = [];
        for (const [model, all] of onPage) placements[model] = offsets.subarray(from, to).map((offset) => all[offset]);
        for (const index of ofGroup[group]) {
          const { first, second, aucDifference } = requests[index];
          const own = pairTask.run({ rows, first: placements[first], second: placements[second], aucDifference });
          sums[index].hit += own.hit;
          sums[index].other += own.other;
        }
      });
    });
  }
  return sums;
}
