/** Figures this close, relative to their size, are equal: weights of 0.1 must behave like weights of 1. */
export const TOLERANCE = 1e-12;

/** Null where the figure is undefined. */
export function ratio(numerator: number, denominator: number): number | null {
  const value = numerator / denominator;
  return Number.isFinite(value) ? value + 0 : null;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}
