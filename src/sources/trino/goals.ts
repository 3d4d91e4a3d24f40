import { tableAt } from "../../evaluation/decision.js";
import type { RankRequest } from "../../evaluation/source.js";
import { type Amounts, amountsAbove, NOTHING, weightOf } from "../../measures/blocks.js";
import { costOf, type Money, revenueOf } from "../../measures/criteria.js";
import { budgetLimit, type CutStakes, chooseTop, ksOf, mostProfitable } from "../../measures/cutoffs.js";
import { blocksPassing, MARGIN } from "../../measures/landmarks.js";
import { amountsOf, type RankedList, type Top, wholeBlocks } from "../../measures/list.js";
import { TOLERANCE } from "../../measures/ratio.js";
import { isTie, type Range } from "./ranges.js";

/** A search for the best cut, by a merit that is linear in the sums above the cut. */
export interface Goal {
  name: string;
  /** What one more of each sum adds to the merit. */
  slope: Amounts;
  /** The merit to beat: that of the best cut between ranges. */
  level: number;
  /** The ranges from `start` to `end` are searched. In those before `equalUntil`, it is enough to match the level. */
  start: number;
  end: number;
  equalUntil: number;
}

export const meritOf = (slope: Amounts, { hits, others, revenue, cost }: Amounts): number =>
  slope.hits * hits + slope.others * others + slope.revenue * revenue + slope.cost * cost;

/** The size of the terms in a merit, which says how much of a difference is rounding. */
export const sizeOf = (slope: Amounts, { hits, others, revenue, cost }: Amounts): number =>
  Math.max(...[slope.hits * hits, slope.others * others, slope.revenue * revenue, slope.cost * cost].map(Math.abs));

const slopeOf = (merit: (rows: Amounts) => number): Amounts => ({
  hits: merit({ ...NOTHING, hits: 1 }),
  others: merit({ ...NOTHING, others: 1 }),
  revenue: merit({ ...NOTHING, revenue: 1 }),
  cost: merit({ ...NOTHING, cost: 1 }),
});

/** Of equally good cuts the smallest wins, so one above the winner need only match it. */
const beating = (list: RankedList, name: string, slope: Amounts, winner: Top): Goal => ({
  ...{ name, slope, level: meritOf(slope, amountsOf(list, winner)) },
  ...{ start: 0, end: list.blocks.length, equalUntil: winner.blocks },
});

/** Every optimum that a result holds: KS, the most profitable cut, and the cut that was asked for. */
export function goalsOf(list: RankedList, { plan, cut }: RankRequest): Goal[] {
  const { total } = list;
  const goals: Goal[] = [];
  const ks = ksOf(list);
  if (ks !== null) {
    const gap = (sign: number) => ({ ...NOTHING, hits: sign / total.hits, others: -sign / total.others });
    const largest = (sign: number) => ({ ...beating(list, "KS", gap(sign), wholeBlocks(0)), level: ks });
    goals.push({ ...largest(1), name: "KS above chance" }, { ...largest(-1), name: "KS below chance" });
  }
  if (plan.landmarks.money) goals.push(profitGoal(list, plan.landmarks.money));
  const winner = cut && chooseTop(list, cut.rule, plan.landmarks.money, cut.stakes);
  if (!winner) return goals;
  const { rule, stakes } = cut;
  const name = `--cutoff ${rule.kind}`;
  if (rule.kind === "ks") goals[0] = beating(list, name, goals[0].slope, winner);
  if (rule.kind === "cost") goals.push(beating(list, name, costSlope(list, stakes), winner));
  if (rule.kind === "f1") {
    // A cut has an F1 above F where twice its hits, less F times its weight, are above F times all hits.
    const f1 = tableAt(list, winner, stakes).f1 as number;
    goals.push(beating(list, name, { ...NOTHING, hits: 2 - f1, others: -f1 }, winner));
  }
  if (rule.kind === "precision") {
    const slope = slopeOf((rows) => rows.hits - rule.level * (1 - TOLERANCE) * weightOf(rows));
    goals.push({ name, slope, level: 0, start: winner.blocks, end: list.blocks.length, equalUntil: Infinity });
  }
  return goals;
}

/** The range in which a budget runs out is split anyway, so the search ends above it. */
function profitGoal(list: RankedList, money: Money): Goal {
  const winner = mostProfitable(list, money);
  const slope = slopeOf((rows) => revenueOf(rows, money) - costOf(rows, money));
  const goal = beating(list, "profit", slope, winner);
  const budget = budgetLimit(money);
  return {
    ...goal,
    level: winner.blocks === 0 ? money.fixedCost : goal.level,
    end: budget ? blocksPassing(list.running[budget.on], goal.end, budget.limit).first : goal.end,
  };
}

/** Selecting nobody makes every miss, and selecting everybody makes every false alarm. */
function costSlope(list: RankedList, stakes: CutStakes): Amounts {
  const errorCost = (blocks: number) => tableAt(list, wholeBlocks(blocks), stakes).overall.errorCost ?? 0;
  const { hits, others } = list.total;
  return { ...NOTHING, hits: errorCost(0) / hits || 0, others: -errorCost(list.blocks.length) / others || 0 };
}

/** The positions of the ranges that would hold a better cut if all of their good rows came first. */
export function contenders(ranges: Range[], { running }: RankedList, goal: Goal): number[] {
  const { slope, level } = goal;
  const found: number[] = [];
  for (let index = goal.start; index < goal.end; index++) {
    const range = ranges[index];
    if (isTie(range) || range.cleared.includes(goal.name)) continue;
    const above = amountsAbove(running, index);
    const most =
      meritOf(slope, above) +
      Math.max(slope.hits, 0) * range.hits +
      Math.max(slope.others, 0) * range.others +
      slope.revenue * range.gains;
    const allowance = index < goal.equalUntil ? -MARGIN : TOLERANCE;
    if (most > level + allowance * sizeOf(slope, amountsAbove(running, index + 1))) found.push(index);
  }
  return found;
}
