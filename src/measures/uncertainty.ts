import { clamp } from "./ratio.js";

export type Interval = [number, number];

const Z_95 = 1.959963984540054;

export interface ByClass<Value> {
  hit: Value;
  other: Value;
}

/** How much a class weighs, and how many independent records that weight stands for. */
export interface Evidence {
  weight: number;
  records: number;
}

/**
 * DeLong's variance, from each class's sum of squared weight times squared deviation of placement.
 * Null when a class has too few records to show any spread.
 */
export function placementVariance(deviations: ByClass<number>, evidence: ByClass<Evidence>): number | null {
  if (!(evidence.hit.records > 1 && evidence.other.records > 1)) return null;
  const part = (squares: number, { weight, records }: Evidence) =>
    (squares / weight / weight) * (records / (records - 1));
  return part(deviations.hit, evidence.hit) + part(deviations.other, evidence.other);
}

export function normalInterval(estimate: number, variance: number): Interval {
  const margin = Z_95 * Math.sqrt(variance);
  return [estimate - margin, estimate + margin];
}

export const clipToUnit = ([low, high]: Interval): Interval => [clamp(low, 0, 1), clamp(high, 0, 1)];

export function wilsonInterval(rate: number, records: number): Interval {
  if (!(records > 0)) return [0, 1];
  const prior = (Z_95 * Z_95) / records;
  const variance = (rate * (1 - rate) + prior / 4) / records / (1 + prior) ** 2;
  const [low, high] = clipToUnit(normalInterval((rate + prior / 2) / (1 + prior), variance));
  return [Math.min(low, rate), Math.max(high, rate)];
}

/** The chance that a normal estimate lies at least this far from zero. */
export function twoSidedPValue(estimate: number, variance: number): number {
  if (estimate === 0) return 1;
  const z = Math.abs(estimate) / Math.sqrt(variance);
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z < 2) {
    // The area from 0 to z is the density times z + z³/3 + z⁵/(3·5) + …
    let series = 0;
    for (let term = z, k = 3; series + term !== series; term *= (z * z) / k, k += 2) series += term;
    return 1 - 2 * density * series;
  }
  // Laplace's continued fraction keeps its relative precision far into the tail.
  let fraction = z;
  for (let k = 200; k > 0; k--) fraction = z + k / fraction;
  return (2 * density) / fraction;
}
