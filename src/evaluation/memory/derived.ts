import { type ClassColumn, lookUp } from "../../data/vocabulary.js";
import { clamp } from "../../measures/ratio.js";
import type { ByClass } from "../../measures/uncertainty.js";
import { allocateLike, type Span } from "../../work/parts.js";
import type { Prediction } from "../predictions.js";

export function flagsOfClass({ codes, classOfCode }: ClassColumn, wanted: number): Uint8Array {
  const flagOfCode = Uint8Array.from(classOfCode, (index) => Number(index >= 0 && index === wanted));
  return lookUp(codes, flagOfCode, allocateLike(codes, Uint8Array, codes.length));
}

export function flagsAbove(values: Float64Array, limit: number): Uint8Array {
  const flags = allocateLike(values, Uint8Array, values.length);
  for (let row = 0; row < flags.length; row++) flags[row] = +(values[row] > limit);
  return flags;
}

/** `offset + sign × value`, where an infinite score counts as the largest finite number of its sign. */
export function finiteScores(values: Float64Array, offset: number, sign: number): Float64Array {
  const scores = allocateLike(values, Float64Array, values.length);
  for (let row = 0; row < scores.length; row++) {
    scores[row] = clamp(offset + sign * values[row], -Number.MAX_VALUE, Number.MAX_VALUE);
  }
  return scores;
}

/** SPSS Modeler's score for a predicted class with its confidence. */
export function confidenceScores(
  confidence: Float64Array,
  predicted: ClassColumn,
  prediction: Prediction,
  hit: number,
): Float64Array {
  const halfOfCode = Float64Array.from(predicted.classOfCode, (own) =>
    prediction.columnOfClass[own] === hit ? 0.5 : -0.5,
  );
  const scores = allocateLike(confidence, Float64Array, confidence.length);
  for (let row = 0; row < scores.length; row++)
    scores[row] = 0.5 + halfOfCode[predicted.codes[row] + 1] * confidence[row];
  return scores;
}

/** The weights of a group's rows, as `[actual][predicted]`. */
export function confusionOf(
  {
    actual,
    predicted,
    hit,
    weight,
  }: { actual: ClassColumn; predicted: ClassColumn; hit: Uint8Array; weight: Float64Array | null },
  { classes, rowOfClass, columnOfClass }: Prediction,
  { start, end }: Span,
  scale: ByClass<number>,
): number[][] {
  const size = classes.length;
  const rowOfCode = actual.classOfCode.map((own) => rowOfClass[own] * size);
  const columnOfCode = predicted.classOfCode.map((own) => columnOfClass[own]);
  const factors = Float64Array.of(scale.other, scale.hit);
  const cells = new Float64Array(size * size);
  for (let row = start; row < end; row++) {
    const cell = rowOfCode[actual.codes[row] + 1] + columnOfCode[predicted.codes[row] + 1];
    cells[cell] += factors[hit[row]] * (weight === null ? 1 : weight[row]);
  }
  return classes.map((_, row) => Array.from(cells.subarray(row * size, (row + 1) * size)));
}
