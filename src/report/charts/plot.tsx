import { line, symbol, symbolsFill } from "d3-shape";
import { clamp } from "../../measures/ratio.js";
import type { Chart, Ink, Marker, Point, Series } from "./chart.js";
import { type Frame, PLOT } from "./frame.js";
import { colorOf, type Palette } from "./palette.js";

interface Drawing {
  frame: Frame;
  palette: Palette;
}

/** Circle, square, triangle, diamond, cross, star and wye: the plainest first. */
const SHAPES = [0, 3, 5, 2, 1, 4, 6].map((index) => symbolsFill[index]);
const OVERHANG = 5;
const MARKER_LETTER_WIDTH = 6.7;

const shapeOf = (ink: Ink, area: number) =>
  symbol(SHAPES[typeof ink === "number" ? ink % SHAPES.length : 0], area).digits(1)() as string;

const strokeOf = ({ ink, dashed }: Pick<Series, "ink" | "dashed">, palette: Palette) => ({
  fill: "none",
  stroke: colorOf(palette, ink),
  "stroke-width": typeof ink === "number" && !dashed ? 2 : 1.4,
  "stroke-dasharray": dashed ? "5 3" : ink === "baseline" ? "2 3" : undefined,
  "stroke-linejoin": "round" as const,
});

/** A chart's axes and series, to go inside an `<svg>` of the size of `PLOT`. */
export function Plot({ chart, frame, palette }: Drawing & { chart: Chart }) {
  const { left, right, top, bottom } = frame;
  const [x, y, width, height] = [
    left - OVERHANG,
    top - OVERHANG,
    right - left + 2 * OVERHANG,
    bottom - top + 2 * OVERHANG,
  ];
  const isModel = (series: Series) => typeof series.ink === "number";
  return (
    <g font-size="11.5" fill={palette.faint}>
      <Axes chart={chart} frame={frame} palette={palette} />
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: it only clips, which an inner svg does without needing an id */}
      <svg x={x} y={y} width={width} height={height} viewBox={`${x} ${y} ${width} ${height}`}>
        {[...chart.series.filter((series) => !isModel(series)), ...chart.series.filter(isModel).reverse()].map(
          (series) => (
            <Trace series={series} frame={frame} palette={palette} />
          ),
        )}
      </svg>
    </g>
  );
}

function Axes({ chart, frame: { x, y, left, right, bottom }, palette }: Drawing & { chart: Chart }) {
  return (
    <>
      <text y="12">{chart.y.label}</text>
      {y.ticks.map(({ at, value, label }) => (
        <>
          <path d={`M${left},${at}H${right}`} stroke={value === 0 ? palette.best : palette.grid} />
          <text x={left - 7} y={at + 4} text-anchor="end">
            {label}
          </text>
        </>
      ))}
      {x.ticks.map(({ at, label }) => (
        <>
          <path d={`M${at},${bottom}v4`} stroke={palette.best} />
          <text x={at} y={bottom + 17} text-anchor="middle">
            {label}
          </text>
        </>
      ))}
      <text x={(left + right) / 2} y={PLOT.height - 5} text-anchor="middle">
        {chart.x.label}
      </text>
    </>
  );
}

function Trace({ series, frame: { x, y }, palette }: Drawing & { series: Series }) {
  const color = colorOf(palette, series.ink);
  // Renderers drop a dashed path that runs far outside the picture.
  const place = ([across, up]: Point): Point => [x.scale(across), clamp(y.scale(up), -1e4, 1e4)];
  const path = line().digits(1)(series.line.map(place));
  const { dots = [], intervals = [] } = series;
  const shape = shapeOf(series.ink, dots.length > 200 ? 4 : dots.length > 25 ? 10 : 24);
  return (
    <g>
      {path && series.filled && <path d={path} fill={color} fill-opacity="0.16" />}
      {path && <path d={path} {...strokeOf(series, palette)} />}
      {intervals.map(([across, low, high]) => (
        <path d={`M${place([across, low])}V${y.scale(high)}`} stroke={color} stroke-opacity="0.55" stroke-width="1.4" />
      ))}
      <g fill={series.dashed ? palette.paper : color} stroke={series.dashed ? color : undefined}>
        {dots.map((dot) => (
          <path d={shape} transform={`translate(${place(dot).map((pixels) => pixels.toFixed(1))})`} />
        ))}
      </g>
    </g>
  );
}

/** The cut, drawn over a plot. */
export function MarkerLine({ marker, frame, palette }: Drawing & { marker: Marker }) {
  const { left, right, top, bottom } = frame;
  const [x, y] = [frame.x.scale(marker.x), marker.y === null ? null : frame.y.scale(marker.y)];
  if (x < left - 0.5 || x > right + 0.5) return null;
  const width = 12 + MARKER_LETTER_WIDTH * marker.label.length;

  const isInView = y !== null && y >= top - 1 && y <= bottom + 1;
  const [fitsLeft, fitsRight] = [x - 8 - width >= left, x + 8 + width <= right];
  const fitsAbove = isInView && y - 28 >= top - 12;
  // Rising lines leave room above on the left and below on the right; falling ones, above on the right.
  const isLeft = !fitsRight || (marker.rising && fitsLeft && fitsAbove);
  const isBelow = isInView && (!fitsAbove || (marker.rising && !isLeft && y + 30 <= bottom));
  const [labelX, labelY] = [isLeft ? x - 8 - width : x + 8, !isInView ? top : isBelow ? y + 10 : y - 28];
  return (
    <g>
      <path d={`M${x},${top - 4}V${bottom}`} stroke={palette.text} stroke-width="1.2" />
      <path d={`M${x},${bottom - 6}l5,7h-10z`} fill={palette.text} />
      {isInView && (
        <circle cx={x} cy={y} r="5" fill={colorOf(palette, marker.ink)} stroke={palette.paper} stroke-width="2" />
      )}
      <rect x={labelX} y={labelY} width={width} height="19" rx="4" fill={palette.text} />
      <text
        x={labelX + width / 2}
        y={labelY + 13.5}
        text-anchor="middle"
        font-size="11.5"
        font-weight="bold"
        fill={palette.paper}
      >
        {marker.label}
      </text>
    </g>
  );
}

export const KEY = { width: 24, height: 12 };

/** A sample of a series' line, for a legend. */
export function KeySample({ series, palette }: { series: Pick<Series, "ink" | "dashed">; palette: Palette }) {
  const color = colorOf(palette, series.ink);
  return (
    <>
      <path d={`M0,${KEY.height / 2}H${KEY.width}`} {...strokeOf(series, palette)} />
      {typeof series.ink === "number" && (
        <path
          d={shapeOf(series.ink, 40)}
          transform={`translate(${KEY.width / 2},${KEY.height / 2})`}
          fill={series.dashed ? palette.paper : color}
          stroke={series.dashed ? color : undefined}
        />
      )}
    </>
  );
}

/** Each series of some charts, once. */
export const legendOf = (charts: Chart[]): Series[] => [
  ...new Map(
    charts.flatMap((chart) => chart.series).map((series) => [`${series.ink} ${series.label}`, series]),
  ).values(),
];
