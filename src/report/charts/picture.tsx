import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import stringWidth from "string-width";
import { printable, shorten, wrap } from "../terminal.js";
import type { Chart, Marker, Series } from "./chart.js";
import { frameOf, PLOT } from "./frame.js";
import { FONTS, LIGHT } from "./palette.js";
import { KEY, KeySample, legendOf, MarkerLine, Plot } from "./plot.js";

const MARGIN = 24;
const GAP = 28;
const LINE_HEIGHT = 20;
const TITLE_HEIGHT = 22;
/** Of a narrow letter, as a share of the font's size. Text cannot be measured without a page, so this errs wide. */
const LETTER_WIDTH = 0.56;

export const textWidth = (text: string, size: number): number => stringWidth(text) * size * LETTER_WIDTH;

const lettersIn = (width: number, size: number) => Math.floor(width / (size * LETTER_WIDTH));

export const fitText = (text: string, size: number, width: number): string =>
  shorten(printable(text), lettersIn(width, size));

/** Text in at most `most` lines, the last of which is shortened if it must be. */
export function fitLines(text: string, size: number, width: number, most: number): string[] {
  const lines = wrap(text, "", lettersIn(width, size));
  return lines.length <= most
    ? lines
    : [...lines.slice(0, most - 1), fitText(lines.slice(most - 1).join(" "), size, width)];
}

/** A whole SVG file, in the light colours, with a caption above its content. */
export function pictureOf(caption: string, width: number, height: number, content: ComponentChildren): string {
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN + LINE_HEIGHT };
  const svg = (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      font-family={FONTS}
      role="img"
    >
      <title>{printable(caption)}</title>
      <rect {...size} fill={LIGHT.paper} />
      <text x={MARGIN} y={MARGIN + 6} font-size="12.5" fill={LIGHT.faint}>
        {fitText(caption, 11.5, width)}
      </text>
      <g transform={`translate(${MARGIN},${MARGIN + LINE_HEIGHT})`}>{content}</g>
    </svg>
  );
  // The one place where XML forbids a bare ">".
  return `${renderToString(svg).replaceAll("]]>", "]]&gt;")}\n`;
}

export interface MarkedChart {
  chart: Chart;
  marker?: Marker | null;
}

/** Charts in a grid, over one legend. */
export function chartsPicture(caption: string, charts: MarkedChart[]): string {
  const columns = charts.length === 4 ? 2 : Math.min(charts.length, 3);
  const [across, down] = [PLOT.width + GAP, TITLE_HEIGHT + PLOT.height + GAP];
  const [width, height] = [columns * across - GAP, Math.ceil(charts.length / columns) * down - GAP / 2];
  const keys = placeKeys(legendOf(charts.map(({ chart }) => chart)), width);
  return pictureOf(
    caption,
    width,
    height + (keys.at(-1)?.y ?? 0) + KEY.height,
    <>
      {charts.map(({ chart, marker }, index) => {
        const frame = frameOf(chart);
        return (
          <g
            transform={`translate(${(index % columns) * across},${Math.floor(index / columns) * down + TITLE_HEIGHT})`}
          >
            <text y="-7" font-size="16" font-weight="bold" fill={LIGHT.text}>
              {fitText(chart.title, 16, PLOT.width)}
            </text>
            <Plot chart={chart} frame={frame} palette={LIGHT} />
            {marker && <MarkerLine marker={marker} frame={frame} palette={LIGHT} />}
          </g>
        );
      })}
      {keys.map(({ series, label, x, y }) => (
        <g transform={`translate(${x},${height + y})`}>
          <KeySample series={series} palette={LIGHT} />
          <text x={KEY.width + 6} y="10" font-size="12" fill={LIGHT.text}>
            {label}
          </text>
        </g>
      ))}
    </>,
  );
}

function placeKeys(legend: Series[], width: number) {
  let [next, y] = [0, 0];
  return legend.map((series) => {
    const label = fitText(series.label, 12, PLOT.width - 2 * KEY.width);
    const length = KEY.width + 6 + textWidth(label, 12);
    if (next > 0 && next + length > width) [next, y] = [0, y + LINE_HEIGHT];
    const x = next;
    next += length + 14;
    return { series, label, x, y };
  });
}
