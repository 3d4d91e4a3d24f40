export type Point = [x: number, y: number];

export interface Axis {
  label: string;
  unit: "percent" | "number" | "whole";
  /** By default, round figures that hold the points and zero. */
  domain?: [number, number];
  log?: boolean;
}

/** A number is a place in the palette, such as a model's; the others are the two lines that models are judged by. */
export type Ink = number | "baseline" | "best";

export interface Series {
  label: string;
  ink: Ink;
  dashed?: boolean;
  line: Point[];
  /** Shades what lies under the line. */
  filled?: boolean;
  dots?: Point[];
  intervals?: [x: number, low: number, high: number][];
}

/** What a chart shows, apart from how and where it is drawn. */
export interface Chart {
  name: string;
  title: string;
  /** How to read it. */
  reading: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Why there is nothing to draw, if that is so. */
  absence?: string;
}

/** A place on a chart to point out. Without `y`, only the vertical line is drawn. */
export interface Marker {
  x: number;
  y: number | null;
  label: string;
  ink: Ink;
  /** The lines rise here, which decides where the label can go without hiding them. */
  rising?: boolean;
}

/** Leaves out the points whose figure is undefined. */
export const definedPoints = (points: [number | null, number | null][]): Point[] =>
  points.filter((point): point is Point => point[0] !== null && point[1] !== null);
