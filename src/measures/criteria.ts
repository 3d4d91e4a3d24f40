import { type Amounts, weightOf } from "./blocks.js";
import { amountsOf, type RankedList, type Top } from "./list.js";
import { ratio } from "./ratio.js";

/** A number is the amount per row; `"column"` means that the blocks hold the sums. */
export interface Money {
  revenue: number | "column";
  cost: number | "column";
  fixedCost: number;
  budget: number | null;
}

/** The figures of some rows. The money fields are null when no money was given. */
export interface Criteria {
  weight: number;
  hits: number;
  /** Their share of all hits. */
  gain: number | null;
  /** Their response over that of all rows. */
  lift: number | null;
  /** The share of them that are hits. */
  response: number | null;
  revenue: number | null;
  cost: number | null;
  profit: number | null;
  roi: number | null;
  /** Their share of all revenue. */
  revenueGain: number | null;
}

/** The rows with `score >= threshold`. A null threshold selects nobody. */
export interface Cut extends Criteria {
  threshold: number | null;
  /** The share of all weight that is selected. */
  depth: number;
  /** How much of the block at the threshold is taken: 1 unless a limit ends inside it. */
  tieShare: number;
  falsePositiveRate: number | null;
}

export const revenueOf = (rows: Amounts, money: Money): number =>
  money.revenue === "column" ? rows.revenue : money.revenue * rows.hits;

export const costOf = (rows: Amounts, money: Money): number =>
  money.cost === "column" ? rows.cost : money.cost * weightOf(rows);

/** The cost of a campaign to these rows: the fixed cost is paid once anybody is selected. */
export const campaignCost = (rows: Amounts, money: Money): number =>
  costOf(rows, money) + (weightOf(rows) > 0 ? money.fixedCost : 0);

/** `costing` is `campaignCost` for the top of a list, and `costOf` for a slice further down. */
export function criteria(rows: Amounts, total: Amounts, money: Money | null, costing = campaignCost): Criteria {
  const weight = weightOf(rows);
  const revenue = money ? revenueOf(rows, money) : 0;
  const cost = money ? costing(rows, money) : 0;
  return {
    weight,
    hits: rows.hits,
    gain: ratio(rows.hits, total.hits),
    lift: ratio(rows.hits / weight, total.hits / weightOf(total)),
    response: ratio(rows.hits, weight),
    revenue: money && revenue + 0,
    cost: money && cost,
    profit: money && revenue - cost + 0,
    roi: money && ratio(revenue - cost, cost),
    revenueGain: money && ratio(revenue, revenueOf(total, money)),
  };
}

export function cutAt(list: RankedList, top: Top, money: Money | null): Cut {
  const rows = amountsOf(list, top);
  // A result may hold a million cuts, and spreading these would make each slower to build and larger.
  const { weight, hits, gain, lift, response, revenue, cost, profit, roi, revenueGain } = criteria(
    rows,
    list.total,
    money,
  );
  return {
    threshold: top.blocks === 0 ? null : list.blocks.minScore[top.blocks - 1],
    depth: weightOf(rows) / weightOf(list.total),
    tieShare: top.share,
    falsePositiveRate: ratio(rows.others, list.total.others),
    weight,
    hits,
    gain,
    lift,
    response,
    revenue,
    cost,
    profit,
    roi,
    revenueGain,
  };
}

/** The response at which these rows would just pay for themselves, at their mean revenue per hit. */
export function breakEvenResponse(rows: Amounts, money: Money): number | null {
  const revenuePerHit = money.revenue === "column" ? rows.revenue / rows.hits : money.revenue;
  return revenuePerHit > 0 ? ratio(campaignCost(rows, money) / weightOf(rows), revenuePerHit) : null;
}

/** Hits gained per row, less false alarms at the odds that acting on probability `threshold` implies. */
export function netBenefit(rows: Amounts, total: Amounts, threshold: number): number | null {
  return ratio(rows.hits - (rows.others * threshold) / (1 - threshold), weightOf(total));
}
