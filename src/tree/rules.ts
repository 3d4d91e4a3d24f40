import { counted } from "../data/error.js";
import { LEFT, type Test } from "./placing.js";
import type { Predictor } from "./predictors.js";

const MOST_LEVELS_NAMED = 20;

/** What the splits above a node require of one predictor. */
interface Clause {
  predictor: number;
  above: number;
  atMost: number;
  words: string;
}

/** One clause per predictor, in the order in which they are first split on. */
export type Rule = readonly Clause[];

export const wordsOf = (rule: Rule): string => rule.map(({ words }) => words).join(" and ") || "every row";

export function levelsOn({ levels }: Test, side: number, predictor: Predictor): string[] {
  return (levels as number[]).filter((level) => (level & 1) === side).map((level) => predictor.levels[level >> 1]);
}

/** What sends a row to one side, as in `tenure <= 5.5` or `contract is One year or Two year`. */
export const conditionOf = (test: Test, side: number, predictors: Predictor[]): string =>
  narrowed([], test, side, predictors)[0].words;

export const leftConditionOf = (test: Test, predictors: Predictor[]): string => conditionOf(test, LEFT, predictors);

/** The rule of one side of a split. A later split of a predictor lies within the earlier ones, so it replaces them. */
export function narrowed(rule: Rule, test: Test, side: number, predictors: Predictor[]): Rule {
  const { predictor } = test;
  const { name } = predictors[predictor];
  const place = rule.findIndex((clause) => clause.predictor === predictor);
  let { above, atMost } = place < 0 ? { above: -Infinity, atMost: Infinity } : rule[place];
  if (side === test.low) atMost = test.threshold;
  else above = test.threshold;
  const words = test.levels
    ? `${name} is ${anyOf(levelsOn(test, side, predictors[predictor]))}`
    : rangeOf(name, above, atMost);
  const clause = { predictor, above, atMost, words };
  return place < 0 ? [...rule, clause] : rule.with(place, clause);
}

function rangeOf(name: string, above: number, atMost: number): string {
  if (atMost === Infinity) return `${name} > ${above}`;
  return above === -Infinity ? `${name} <= ${atMost}` : `${above} < ${name} <= ${atMost}`;
}

function anyOf(levels: string[]): string {
  if (levels.length === 1) return levels[0];
  if (levels.length <= MOST_LEVELS_NAMED) return `${levels.slice(0, -1).join(", ")} or ${levels.at(-1)}`;
  return `${levels.slice(0, 5).join(", ")} or one of ${counted(levels.length - 5)} more`;
}
