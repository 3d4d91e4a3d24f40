import { inRuns, partsOf, type Span } from "../work/parts.js";
import { spread, type Task, type Work } from "../work/work.js";

/** A number column's extremes, and how many of its values are missing. */
export interface Survey {
  min: number;
  max: number;
  missing: number;
}

export function* survey(values: Float64Array): Work<Survey> {
  const parts = partsOf(values.length).map((part) => ({ ...part, values }));
  return (yield* spread(surveyTask, parts)).reduce(addSurveys);
}

export const surveyTask: Task<Span & { values: Float64Array }, Survey> = {
  name: "survey",
  run({ values, ...part }) {
    let all = { min: Infinity, max: -Infinity, missing: 0 };
    inRuns(part, (start, end) => {
      all = addSurveys(all, surveyRun(values, start, end, all));
    });
    return all;
  },
};

const addSurveys = (first: Survey, second: Survey): Survey => ({
  min: Math.min(first.min, second.min),
  max: Math.max(first.max, second.max),
  missing: first.missing + second.missing,
});

function surveyRun(values: Float64Array, start: number, end: number, before: Survey): Survey {
  // The plus signs tell V8 that these are numbers, so that it keeps them in registers.
  let min = +before.min;
  let max = +before.max;
  let missing = 0;
  for (let row = start | 0, stop = end | 0; row < stop; row++) {
    const value = values[row];
    if (value >= min && value <= max) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) missing++;
  }
  return { min, max, missing };
}
