import { partsOf, type Span } from "../work/parts.js";
import { spread, type Task, type Work } from "../work/work.js";

/** A number column's extremes, and how many of its values are missing. */
export interface Survey {
  min: number;
  max: number;
  missing: number;
}

export const surveyTask: Task<Span & { values: Float64Array }, Survey> = {
  name: "survey",
  run({ values, start, end }) {
    let min = Infinity;
    let max = -Infinity;
    let missing = 0;
    for (let row = start; row < end; row++) {
      const value = values[row];
      if (value >= min && value <= max) continue;
      if (value < min) min = value;
      if (value > max) max = value;
      if (Number.isNaN(value)) missing++;
    }
    return { min, max, missing };
  },
};

export function* survey(values: Float64Array): Work<Survey> {
  const parts = partsOf(values.length).map((part) => ({ ...part, values }));
  return (yield* spread(surveyTask, parts)).reduce((all, part) => ({
    min: Math.min(all.min, part.min),
    max: Math.max(all.max, part.max),
    missing: all.missing + part.missing,
  }));
}
