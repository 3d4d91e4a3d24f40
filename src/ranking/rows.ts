import type { ByClass } from "../measures/uncertainty.js";

/** One group's rows, none missing, apart from their scores. */
export interface Outcomes {
  /** 1 for a hit, else 0. */
  hit: Uint8Array;
  weight: Float64Array | null;
  /** Read only for hits, so it may be NaN elsewhere. */
  revenue: Float64Array | null;
  cost: Float64Array | null;
  /** Multiplies each class's weights, to match a real population. */
  scale: ByClass<number>;
  /** A weight counts repeated records, so each of them adds its own square. */
  frequencyWeights: boolean;
}

/** Finite scores with their outcomes. */
export interface ScoredRows extends Outcomes {
  score: Float64Array;
}
