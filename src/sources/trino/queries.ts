import type { Amounts } from "../../measures/blocks.js";
import { LEAST_PROBABILITY } from "../../measures/calibration.js";
import { clamp, sum } from "../../measures/ratio.js";
import { type Database, selectNumbers, sqlDouble } from "../sql/database.js";
import type { ScoredTable } from "../sql/sample.js";
import { constantSql } from "./database.js";
import type { Range, RangedList, Split } from "./ranges.js";

const bits = new DataView(new ArrayBuffer(8));
const ALL_BUT_SIGN = 2n ** 63n - 1n;

/**
 * A whole number that rises with the score. Ranges are split evenly by it, which is evenly by score between two powers
 * of two and evenly by logarithm beyond, so that no spread of scores takes more than a few rounds.
 */
function keyOf(score: number): bigint {
  bits.setFloat64(0, score);
  return score < 0 ? -(bits.getBigInt64(0) & ALL_BUT_SIGN) : bits.getBigInt64(0);
}

const KEY_SQL = "IF(s < 0, -1, 1) * from_big_endian_64(to_ieee754_64(abs(s)))";

/** At most half of the range, so that its ends are sure to part. With a part for every row, each score is one. */
function stepOf({ range, parts }: Split): bigint {
  const step = parts >= range.rows ? 1n : (keyOf(range.maxScore) - keyOf(range.minScore)) / BigInt(Math.max(parts, 2));
  return step > 1n ? step : 1n;
}

/**
 * The rows that lie in some ranges, each list's being in descending order. Adds the columns `list` and `slot`, which
 * number the lists and their ranges, the score `s`, and `balanced`: the weight, in units of a hit's scale.
 */
function rowsIn({ table, scoreRanges }: ScoredTable, byList: Map<RangedList, Pick<Range, "minScore" | "maxScore">[]>) {
  const lists = [...byList.keys()];
  const models = [...new Set(lists.map(({ request }) => request.model))];
  const scored =
    models.length === 1
      ? `(SELECT *, s${models[0]} AS s, ${models[0]} AS model FROM ${table})`
      : `${table} CROSS JOIN UNNEST(ARRAY[${models.map((model) => `s${model}`)}], ARRAY[${models}]) AS scores (s, model)`;
  const listOfKey = lists.map(({ request }, index) => [request.group * scoreRanges.length + request.model, index + 1]);
  const list = `element_at(${constantSql(JSON.stringify(Object.fromEntries(listOfKey)), "map(bigint, bigint)")},
    CAST(g AS BIGINT) * ${scoreRanges.length} + model)`;
  const ends = (end: "minScore" | "maxScore") =>
    constantSql(
      JSON.stringify([...byList.values()].map((ranges) => ranges.map((range) => range[end]).reverse())),
      "array(array(double))",
    );
  const ratios = lists.map(({ scale }) => scale.other / scale.hit);
  const balanced = ratios.every((ratio) => ratio === 1)
    ? "weight"
    : `weight * IF(hit = 1, 1e0, ${constantSql(JSON.stringify(ratios), "array(double)")}[list])`;
  return {
    lists,
    /** How much `balanced` can exceed the weight. */
    stretch: ratios.reduce((most, ratio) => Math.max(most, ratio), 1),
    from: `(
      SELECT * FROM (
        SELECT *, ${balanced} AS balanced, nullif(width_bucket(s, ${ends("minScore")}[list]), 0) AS slot
        FROM (SELECT hit, weight, revenue, cost, s, ${list} AS list FROM ${scored}))
      WHERE s <= ${ends("maxScore")}[list][slot])`,
  };
}

const CLIPPED = `least(greatest(s, ${sqlDouble(LEAST_PROBABILITY)}), ${sqlDouble(1 - LEAST_PROBABILITY)})`;
/** `calibrationSums` needs every score, so the cluster adds these up. */
const CALIBRATION = [
  "sum(balanced * (hit - s) * (hit - s))",
  `-sum(balanced * ln(IF(hit = 1, ${CLIPPED}, 1 - ${CLIPPED})))`,
];

/**
 * The parts of each split, in descending order. The cluster holds one line of sums per part, and sorts nothing.
 * `whole` says that the splits cover their lists, whose calibration is then summed as well.
 */
export async function splitRanges(database: Database, rows: ScoredTable, splits: Split[], whole: boolean) {
  const { plan, bounds } = rows;
  const byList = new Map<RangedList, Split[]>();
  for (const split of splits) byList.get(split.list)?.push(split) ?? byList.set(split.list, [split]);
  const ranges = new Map([...byList].map(([list, own]) => [list, own.map((split) => split.range)]));
  const { lists, stretch, from } = rowsIn(rows, ranges);
  const steps = `[${[...byList.values()].map((own) => `[${own.map(stepOf).reverse()}]`)}]`;
  const weighted = plan.weight !== null;
  const squared = weighted && !plan.options.frequencyWeights;
  const share = `(balanced * ${sqlDouble(1 / (stretch * bounds.weight))})`;
  // Whatever would be the same in every line is left out, as these lines are nearly all that comes back.
  const wanted = {
    list: "list",
    slot: "slot",
    rows: "count(*)",
    minScore: "min(s)",
    maxScore: "nullif(max(s), min(s))",
    meanScore: `IF(max(s) > min(s), sum(${share} * s) / sum(${share}))`,
    hits: weighted ? database.sum("weight * hit", bounds.weight) : "count_if(hit = 1)",
    others: weighted && database.sum("weight * (1 - hit)", bounds.weight),
    hitSquares: squared && "sum(weight * weight * hit)",
    otherSquares: squared && "sum(weight * weight * (1 - hit))",
    revenue: plan.revenue && database.sum("weight * revenue", bounds.revenue),
    losses: plan.revenue && "sum(weight * least(revenue, 0))",
    cost: plan.cost && database.sum("balanced * cost", stretch * bounds.cost),
    squaredError: whole && CALIBRATION[0],
    logLoss: whole && CALIBRATION[1],
  };
  const names = (Object.keys(wanted) as (keyof typeof wanted)[]).filter((name) => wanted[name]);
  const lines = await selectNumbers(
    database,
    names.map((name) => wanted[name] as string),
    `${from} GROUP BY list, slot, ${KEY_SQL} / ${constantSql(steps, "array(array(bigint))")}[list][slot]`,
    "Ranking",
  );

  const parts = new Map(splits.map(({ range }): [Range, Range[]] => [range, []]));
  for (const line of lines) {
    const value = (name: keyof typeof wanted, otherwise = 0) => {
      const found = line[names.indexOf(name)];
      return found === undefined || Number.isNaN(found) ? otherwise : found;
    };
    const list = lists[value("list") - 1];
    const parent = ranges.get(list)?.at(-value("slot")) as Range;
    const { hit, other } = list.scale;
    const [minScore, hits] = [value("minScore"), value("hits")];
    const [maxScore, others] = [value("maxScore", minScore), value("others", value("rows") - hits)];
    parts.get(parent)?.push({
      rows: value("rows"),
      minScore,
      maxScore,
      meanScore: clamp(value("meanScore", minScore), minScore, maxScore),
      hits: hit * hits,
      others: other * others,
      hitSquares: hit * hit * value("hitSquares", hits),
      otherSquares: other * other * value("otherSquares", others),
      revenue: hit * value("revenue"),
      gains: hit * (value("revenue") - value("losses")),
      cost: hit * value("cost"),
      cleared: parent.cleared,
    });
    list.calibration.squaredError += hit * value("squaredError");
    list.calibration.logLoss += hit * value("logLoss");
  }
  for (const [parent, own] of parts) {
    if (sum(own.map((part) => part.rows)) !== parent.rows) throw database.changed();
    own.sort((a, b) => b.minScore - a.minScore);
  }
  return parts;
}

/**
 * For each span of a list, the highest that a merit rises from the span's top. Each span is sorted on its own, on
 * whichever node gets it.
 */
export async function peaksOf(
  database: Database,
  rows: ScoredTable,
  list: RangedList,
  spans: Pick<Range, "minScore" | "maxScore" | "rows">[],
  slope: Amounts,
): Promise<number[]> {
  const { from } = rowsIn(rows, new Map([[list, spans]]));
  const terms = [
    [slope.hits * list.scale.hit, "weight * hit"],
    [slope.others * list.scale.other, "weight * (1 - hit)"],
    [slope.revenue * list.scale.hit, "weight * revenue"],
    [slope.cost * list.scale.hit, "balanced * cost"],
  ] as const;
  const merit = terms
    .filter(([factor]) => factor !== 0)
    .map(([factor, term]) => `${sqlDouble(factor)} * sum(sum(${term})) OVER (PARTITION BY slot ORDER BY s DESC)`);
  const lines = await selectNumbers(
    database,
    ["slot", "sum(tied)", "max(merit)"],
    `(SELECT slot, count(*) AS tied, ${merit.join(" + ") || "0e0"} AS merit FROM ${from} GROUP BY slot, s) GROUP BY slot`,
    "Searching",
  );
  lines.sort(([a], [b]) => b - a);
  if (spans.some((span, index) => span.rows !== lines[index]?.[1])) throw database.changed();
  return lines.map(([, , peak]) => peak);
}
