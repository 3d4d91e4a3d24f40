import { type Amounts, amountsAbove, boundaryAt, lastAtMost, weightOf } from "./blocks.js";
import { campaignCost, type Money, revenueOf } from "./criteria.js";
import { amountsOf, type RankedList, type Top, topAtDepth, topWithin, wholeBlocks } from "./list.js";
import { priorsOf, type Stakes } from "./misclassification.js";
import { TOLERANCE } from "./ratio.js";

export type CutoffRule =
  | { kind: "threshold"; threshold: number | null; tieShare: number }
  | { kind: "profit" | "cost" | "ks" | "f1" }
  | { kind: "top" | "recall" | "precision"; level: number };

/** The two classes that a cut predicts, and which of them is the hit. */
export interface CutStakes extends Stakes {
  hit: number;
}

/** The top that a rule selects, or null when the rule means nothing for these rows. */
export function chooseTop(list: RankedList, rule: CutoffRule, money: Money | null, stakes: CutStakes): Top | null {
  const { total, running, blocks } = list;
  switch (rule.kind) {
    case "threshold": {
      if (rule.threshold === null) return wholeBlocks(0);
      const boundary = boundaryAt(blocks, rule.threshold);
      return { blocks: boundary, share: blocks.minScore[boundary - 1] === rule.threshold ? rule.tieShare : 1 };
    }
    case "top":
      return topAtDepth(list, rule.level);
    case "profit":
      return money && mostProfitable(list, money);
    case "cost":
      return cheapest(list, stakes);
    case "ks":
      if (total.hits === 0 || total.others === 0) return null;
      return best(list, { gained: (rows) => rows.hits / total.hits, lost: (rows) => rows.others / total.others });
    case "f1":
      return total.hits > 0
        ? best(list, { gained: (rows) => (2 * rows.hits) / (weightOf(rows) + total.hits), lost: () => 0 })
        : null;
    case "recall":
      if (total.hits === 0) return null;
      return wholeBlocks(lastAtMost(running.hits, blocks.length, rule.level * total.hits * (1 - TOLERANCE)) + 1);
    case "precision":
      return wholeBlocks(running.hits.findLastIndex((hits, i) => holdsPrecision(hits, running.weight[i], rule.level)));
  }
}

export const holdsPrecision = (hits: number, weight: number, level: number): boolean =>
  hits >= level * weight * (1 - TOLERANCE);

/** A cut's merit is what it gains less what it loses. Their sizes say how much of a difference is rounding. */
interface Merit {
  gained(rows: Amounts): number;
  lost(rows: Amounts): number;
}

/** Among equally good cuts, the smallest. */
function best(list: RankedList, { gained, lost }: Merit, reach: Top = wholeBlocks(list.blocks.length)): Top {
  let winner = 0;
  let most = 0;
  for (let blocks = 1; blocks <= reach.blocks; blocks++) {
    // A block without hits can only make a cut worse.
    if (list.blocks.hits[blocks - 1] === 0) continue;
    const rows = blocks === reach.blocks ? amountsOf(list, reach) : amountsAbove(list.running, blocks);
    const gain = gained(rows);
    const loss = lost(rows);
    if (gain - loss > most + TOLERANCE * Math.max(Math.abs(gain), loss)) {
      winner = blocks;
      most = gain - loss;
    }
  }
  return winner === reach.blocks ? reach : wholeBlocks(winner);
}

/** What a budget leaves for the rows, measured on the running sum that their cost follows. */
export function budgetLimit(money: Money): { on: "cost" | "weight"; limit: number } | null {
  if (money.budget === null) return null;
  const spare = money.budget - money.fixedCost;
  if (money.cost === "column" || spare < 0) return { on: "cost", limit: spare };
  return money.cost > 0 ? { on: "weight", limit: spare / money.cost } : null;
}

export function mostProfitable(list: RankedList, money: Money): Top {
  const budget = budgetLimit(money);
  if (budget && budget.limit < 0) return wholeBlocks(0);
  let reach = budget ? topWithin(list.running[budget.on], budget.limit) : undefined;
  // Only a true tie can be taken in proportion.
  if (reach && reach.share < 1 && list.blocks.maxScore[reach.blocks - 1] > list.blocks.minScore[reach.blocks - 1]) {
    reach = wholeBlocks(reach.blocks - 1);
  }
  return best(list, { gained: (rows) => revenueOf(rows, money), lost: (rows) => campaignCost(rows, money) }, reach);
}

function cheapest(list: RankedList, stakes: CutStakes): Top {
  const { hit, costs } = stakes;
  const other = 1 - hit;
  const { hits, others } = list.total;
  const priors = priorsOf(stakes, hit === 0 ? [hits, others] : [others, hits]);
  const perMiss = hits > 0 ? (priors[hit] * costs[hit][other]) / hits : 0;
  const perFalseAlarm = others > 0 ? (priors[other] * costs[other][hit]) / others : 0;
  return best(list, { gained: (rows) => perMiss * rows.hits, lost: (rows) => perFalseAlarm * rows.others });
}

/** Kolmogorov and Smirnov's statistic: the largest gap, either way, between the true and false positive rates. */
export function ksOf({ running, blocks, total }: RankedList): number | null {
  if (total.hits === 0 || total.others === 0) return null;
  let largest = 0;
  for (let boundary = 1; boundary <= blocks.length; boundary++) {
    const gap = running.hits[boundary] / total.hits - running.others[boundary] / total.others;
    largest = Math.max(largest, Math.abs(gap));
  }
  return largest;
}
