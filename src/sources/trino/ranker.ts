import { populationOf } from "../../evaluation/population.js";
import type { RankRequest, ScoreRange } from "../../evaluation/source.js";
import { NOTHING } from "../../measures/blocks.js";
import { Sweep, type Swept } from "../../measures/sweep.js";
import type { ByClass } from "../../measures/uncertainty.js";
import { WINDOW_SIZE } from "../../measures/window.js";
import { awaiting, ready } from "../../work/work.js";
import type { Database } from "../sql/database.js";
import type { Ranker, ScoredTable } from "../sql/sample.js";
import { errorsOf } from "./bounds.js";
import { peaksOf, splitRanges } from "./queries.js";
import { blocksFrom, isTie, listFrom, type RangedList, type Split } from "./ranges.js";
import { splitsOf } from "./refine.js";

/** A list starts as this many parts. One of no more rows than this comes back score by score. */
const FIRST_PARTS = 20_000;
/** About how many ranges a long list ends with, and how many are held at once over the lists that share their passes. */
const RANGES_PER_LIST = 200_000;
const RANGES_AT_ONCE = 1_200_000;
/** Keeps a query under the million characters that Trino accepts by default. */
const SPLITS_PER_QUERY = 8000;

/** Ranks by summing ranges of scores, and splitting those that some figure depends on until none is left. */
export const trinoRanker =
  (database: Database): Ranker =>
  (rows) => ({
    rank: (requests, scales) => awaiting(rankAll(database, rows, requests, scales)),
    // `--compare` is refused before any query is sent.
    pair: () => ready([]),
  });

async function rankAll(database: Database, rows: ScoredTable, requests: RankRequest[], scales: ByClass<number>[]) {
  const swept: Swept[] = [];
  while (swept.length < requests.length) {
    const lists: RangedList[] = [];
    for (let held = 0; held < RANGES_AT_ONCE && swept.length + lists.length < requests.length; ) {
      const request = requests[swept.length + lists.length];
      const list = unseenList(rows, request, scales[request.group]);
      held += Math.min(list.ranges[0].rows, RANGES_PER_LIST);
      lists.push(list);
    }
    await refine(database, rows, lists);
    for (const list of lists) swept.push(sweptOf(list));
  }
  return swept;
}

/** One range, of which only the rows and the outer limits are known. */
function unseenList(
  { totals, scoreRanges, plan }: ScoredTable,
  request: RankRequest,
  scale: ByClass<number>,
): RangedList {
  const own = totals[request.group];
  const { min: minScore, max: maxScore } = scoreRanges[request.model] as ScoreRange;
  const sums = { ...NOTHING, meanScore: 0, hitSquares: 0, otherSquares: 0, gains: 0 };
  return {
    ...{ request, scale, evidence: populationOf(own, scale, !!plan.options.frequencyWeights).evidence },
    ranges: [{ ...sums, minScore, maxScore, rows: own.hit.rows + own.other.rows, cleared: [] }],
    calibration: { squaredError: 0, logLoss: 0 },
  };
}

async function refine(database: Database, rows: ScoredTable, lists: RangedList[]): Promise<void> {
  let splits = lists.map((list): Split => ({ list, range: list.ranges[0], parts: FIRST_PARTS }));
  for (let round = 0; splits.length > 0; round++) {
    for (let start = 0; start < splits.length; start += SPLITS_PER_QUERY) {
      const some = splits.slice(start, start + SPLITS_PER_QUERY);
      const parts = await splitRanges(database, rows, some, round === 0);
      for (const list of new Set(some.map((split) => split.list))) {
        list.ranges = list.ranges.flatMap((range) => parts.get(range) ?? range);
      }
    }
    const next: Split[][] = [];
    for (const list of new Set(splits.map((split) => split.list))) {
      next.push(await splitsOf(list, (spans, slope) => peaksOf(database, rows, list, spans, slope)));
    }
    splits = next.flat();
  }
}

function sweptOf(list: RangedList): Swept {
  const { ranges, request, calibration } = list;
  const sweep = new Sweep({ ...request.plan, probabilities: false });
  for (let start = 0; start < ranges.length; start += WINDOW_SIZE) {
    sweep.add(blocksFrom(ranges.slice(start, start + WINDOW_SIZE)));
  }
  const { sums, outline } = sweep.finish();
  const bound = ranges.every(isTie) ? {} : { errorBound: errorsOf(list, listFrom(ranges)).bound };
  return { sums: request.plan.probabilities ? { ...sums, ...calibration } : sums, outline, ...bound };
}
