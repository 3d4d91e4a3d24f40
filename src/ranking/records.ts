import type { Outcomes } from "./rows.js";

/**
 * A row travels to its range as one record, so that measuring a range never reaches back into the columns. A record
 * starts with the score. These say where the other fields are, and are 0 for those that are not columns.
 */
export interface Fields {
  weight: number;
  cost: number;
  /** Only a hit's record has this. */
  revenue: number;
  otherSize: number;
  hitSize: number;
}

export function fieldsOf({ weight, cost, revenue }: Outcomes): Fields {
  const otherSize = 1 + (weight ? 1 : 0) + (cost ? 1 : 0);
  return {
    weight: weight ? 1 : 0,
    cost: cost ? otherSize - 1 : 0,
    revenue: revenue ? otherSize : 0,
    otherSize,
    hitSize: otherSize + (revenue ? 1 : 0),
  };
}

/** Each range has two shelves of records: one for its other rows, then one for its hits. */
export const shelfOf = (range: number, hit: number): number => (range << 1) | hit;
