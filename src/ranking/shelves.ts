import { allocateLike, type Span } from "../work/parts.js";
import type { Outcomes, ScoredRows } from "./rows.js";

/** Each range has two shelves: one for its other rows, and one for its hits. */
export const shelfOf = (range: number, hit: number): number => (range << 1) | hit;

/** A list's columns with the rows shelf after shelf, so that measuring a range never reaches back into the list. */
export type Shelved = Pick<ScoredRows, "score" | "weight" | "revenue" | "cost">;

/** Room for one list at a time. Fresh memory costs as much to touch as the rows do to scatter, so it is reused. */
export interface Workspace {
  shelfOfRow: Uint16Array;
  shelved: Shelved;
}

/** How many rows each column needs room for. */
export type Room = [score: number, weight: number, revenue: number, cost: number];

export const roomFor = ({ weight, revenue, cost }: Outcomes, rows: number): Room => [
  rows,
  weight ? rows : 0,
  revenue ? rows : 0,
  cost ? rows : 0,
];

export function workspaceIn(like: ArrayBufferView, ...room: Room): Workspace {
  const [score, weight, revenue, cost] = room.map((rows) => (rows > 0 ? allocateLike(like, Float64Array, rows) : null));
  return {
    shelfOfRow: allocateLike(like, Uint16Array, room[0]),
    shelved: { score: score as Float64Array, weight, revenue, cost },
  };
}

/** Where each shelf's rows begin and end. */
export interface Layout {
  starts: Int32Array;
  ends: Int32Array;
}

export const spanOf = ({ starts, ends }: Layout, shelf: number): Span => ({ start: starts[shelf], end: ends[shelf] });

export function rowsIn({ starts, ends }: Layout, range: number): number {
  const [others, hits] = [shelfOf(range, 0), shelfOf(range, 1)];
  return ends[others] - starts[others] + ends[hits] - starts[hits];
}
