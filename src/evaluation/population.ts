import { CutlineError, quote } from "../data/error.js";
import type { Amounts, Blocks } from "../measures/blocks.js";
import type { ByClass, Evidence } from "../measures/uncertainty.js";
import { addTotals, type Totals } from "../ranking/totals.js";
import type { EvaluateOptions } from "./options.js";
import type { Grouping } from "./source.js";

/**
 * Each group's factors for the weights of its hits and its other rows. A partition is a sample of the whole list and
 * is scaled on its own; segments are parts of one list and share the factors of the whole.
 */
export function scalesOf(totals: Totals[], grouping: Grouping, options: EvaluateOptions): ByClass<number>[] {
  if (grouping.partitioned) {
    return totals.map((own, group) => scaleOf(own, options, `partition ${quote(grouping.names[group])}`));
  }
  const shared = scaleOf(totals.reduce(addTotals), options, "the data");
  return totals.map(() => shared);
}

function scaleOf({ hit, other }: Totals, { populationRate: rate, populationSize }: EvaluateOptions, name: string) {
  const weight = hit.weight + other.weight;
  const size = populationSize ?? weight;
  if (rate === undefined) return { hit: size / weight, other: size / weight };
  if (hit.rows === 0 || other.rows === 0) {
    throw new CutlineError(
      "bad-option",
      `--population-rate needs both hits and other rows, and ${name} has ${hit.rows === 0 ? "no hits" : "only hits"}. ` +
        "Check the hit, or leave the option out.",
    );
  }
  return { hit: (rate * size) / hit.weight, other: ((1 - rate) * size) / other.weight };
}

/** A group's rows as scaled to the population. */
export interface Population {
  total: Amounts;
  evidence: ByClass<Evidence>;
  /** The ranking that puts all hits first, and the ranking that cannot tell any rows apart. */
  bestLine: Blocks<number[]>;
  baseline: Blocks<number[]>;
}

export function populationOf({ hit, other }: Totals, scale: ByClass<number>, frequencyWeights: boolean): Population {
  const evidence = {
    hit: { weight: scale.hit * hit.weight, records: frequencyWeights ? hit.weight : hit.rows },
    other: { weight: scale.other * other.weight, records: frequencyWeights ? other.weight : other.rows },
  };
  const hits = { hits: evidence.hit.weight, others: 0, revenue: scale.hit * hit.revenue, cost: scale.hit * hit.cost };
  const others = { hits: 0, others: evidence.other.weight, revenue: 0, cost: scale.other * other.cost };
  const total = { ...hits, others: others.others, cost: hits.cost + others.cost };
  const blocks = (all: Amounts[]): Blocks<number[]> => {
    const list = all.filter((rows) => rows.hits + rows.others > 0);
    const response = list.map((rows) => rows.hits / (rows.hits + rows.others));
    const squares = (weight: number, { records }: Evidence) => (weight > 0 ? (weight * weight) / records : 0);
    return {
      length: list.length,
      ...{ maxScore: response, minScore: response, meanScore: response },
      hits: list.map((rows) => rows.hits),
      others: list.map((rows) => rows.others),
      revenue: list.map((rows) => rows.revenue),
      cost: list.map((rows) => rows.cost),
      hitSquares: list.map((rows) => squares(rows.hits, evidence.hit)),
      otherSquares: list.map((rows) => squares(rows.others, evidence.other)),
    };
  };
  return { total, evidence, bestLine: blocks([hits, others]), baseline: blocks([total]) };
}
