import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { clamp } from "../../measures/ratio.js";
import type { Chart, Marker, Series } from "../charts/chart.js";
import { frameOf, PLOT } from "../charts/frame.js";
import { THEMED } from "../charts/palette.js";
import { chartsPicture } from "../charts/picture.js";
import { KEY, KeySample, MarkerLine, Plot } from "../charts/plot.js";
import { saveFile, savePng } from "./save.js";

/** How a chart's marker is moved. */
export interface Slider {
  label: string;
  /** From 0 to `most`. */
  value: number;
  most: number;
  text: string;
  moveTo(x: number): void;
  step(direction: 1 | -1, size: "fine" | "usual" | "large" | "end"): void;
}

const KEYS: Record<string, Parameters<Slider["step"]>> = {
  ArrowRight: [1, "usual"],
  ArrowUp: [1, "usual"],
  ArrowLeft: [-1, "usual"],
  ArrowDown: [-1, "usual"],
  PageUp: [1, "large"],
  PageDown: [-1, "large"],
  End: [1, "end"],
  Home: [-1, "end"],
};

const VIEW_BOX = `0 0 ${PLOT.width} ${PLOT.height}`;

interface FigureProps {
  chart: Chart;
  /** Says, in a saved picture, whose figures these are. */
  caption: string;
  marker?: Marker;
  slider?: Slider;
  /** Goes under the plot. */
  children?: ComponentChildren;
}

export function Figure({ chart, caption, marker, slider, children }: FigureProps) {
  const frame = useMemo(() => frameOf(chart), [chart]);
  // Preact skips an element that it has seen, so a drag redraws only the layer that holds the marker.
  const plot = useMemo(
    () => (
      <svg viewBox={VIEW_BOX} role="img" aria-label={`${chart.title}: ${chart.y.label}, against ${chart.x.label}`}>
        <Plot chart={chart} frame={frame} palette={THEMED} />
      </svg>
    ),
    [chart, frame],
  );
  const follow = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    slider?.moveTo(frame.x.scale.invert(clamp(((event.clientX - left) / width) * PLOT.width, frame.left, frame.right)));
  };
  return (
    <figure class="card" data-chart={chart.name}>
      <div class="card-head">
        <h3>{chart.title}</h3>
        {!chart.absence && (
          <SaveButtons name={chart.name} title={chart.title} svg={() => chartsPicture(caption, [{ chart, marker }])} />
        )}
      </div>
      <div class="plot">
        {chart.absence ? <p class="absence">{chart.absence}</p> : plot}
        {!chart.absence && marker && slider && (
          <div
            class="overlay"
            role="slider"
            tabIndex={0}
            aria-label={slider.label}
            aria-valuemin={0}
            aria-valuemax={slider.most}
            aria-valuenow={slider.value}
            aria-valuetext={slider.text}
            onPointerDown={(event) => {
              if (event.button !== 0) return;
              event.currentTarget.setPointerCapture(event.pointerId);
              // A finger may have come down only to scroll the page.
              if (event.pointerType !== "touch") follow(event);
            }}
            onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)}
            onPointerUp={(event) => event.pointerType === "touch" && follow(event)}
            onKeyDown={(event) => {
              if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.metaKey) return;
              event.preventDefault();
              const [direction, size] = KEYS[event.key];
              slider.step(direction, event.shiftKey ? "fine" : size);
            }}
          >
            <svg viewBox={VIEW_BOX} aria-hidden="true">
              <MarkerLine marker={marker} frame={frame} palette={THEMED} />
            </svg>
          </div>
        )}
      </div>
      {children}
      <figcaption>{chart.reading}</figcaption>
    </figure>
  );
}

export function SaveButtons({ name, title, svg }: { name: string; title: string; svg(): string }) {
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label={`Save ${title} as SVG`}
        onClick={() => saveFile(`${name}.svg`, svg(), "image/svg+xml")}
      >
        SVG
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={`Save ${title} as PNG`}
        onClick={() => savePng(`${name}.png`, svg())}
      >
        PNG
      </button>
    </>
  );
}

export function Key({ series }: { series: Pick<Series, "ink" | "dashed"> }) {
  return (
    <svg class="key" {...KEY} aria-hidden="true">
      <KeySample series={series} palette={THEMED} />
    </svg>
  );
}

export function Legend({ series }: { series: Series[] }) {
  return (
    <ul class="legend">
      {series.map((own) => (
        <li>
          <Key series={own} />
          {own.label}
        </li>
      ))}
    </ul>
  );
}
