import type { SVGAttributes } from "preact";
import { sum } from "../../measures/ratio.js";
import type { TreeFit, TreeNode } from "../../tree/result.js";
import { count, percent, plural } from "../format.js";
import { printable } from "../terminal.js";
import type { Ink } from "./chart.js";
import { colorOf, LIGHT, type Palette } from "./palette.js";
import { fitText, pictureOf, textWidth } from "./picture.js";
import { CARD, type PlacedNode, type TreeLayout } from "./tree-layout.js";

const INNER = CARD.width - 2 * CARD.padding;
const WIDEST_BRANCH = 14;

/** Of two classes, only the hit is coloured. */
export function inkOfClass({ model: { classes, hit } }: TreeFit, name: string): Ink {
  return classes.length > 2 ? classes.indexOf(name) : name === hit ? 0 : "best";
}

/** A node in words. With two classes its share is always the hit's, so that nodes can be compared. */
function describe({ model: { classes, hit } }: TreeFit, node: TreeNode) {
  const named = classes.length > 2 ? node.class : hit;
  const share = percent(node.weights[classes.indexOf(named)] / sum(node.weights));
  return { share, named, rows: plural(node.rows, "row") };
}

interface DiagramProps {
  fit: TreeFit;
  layout: TreeLayout;
  palette: Palette;
  /** The nodes from the root to the one that is pointed out. */
  path?: ReadonlySet<number>;
  /** What makes a card, and the knob that folds it, answer a reader. */
  controls?(placed: PlacedNode): Record<"card" | "knob", SVGAttributes<SVGGElement>>;
}

export function TreeDiagram({ fit, layout, palette, path, controls }: DiagramProps) {
  return (
    <g font-size="11.5" fill={palette.text}>
      {layout.nodes.map(({ index, node, x, y, parent }) => {
        if (!parent) return null;
        const [from, middle] = [parent.x + CARD.width, x - CARD.across / 2];
        return (
          <path
            d={`M${from},${parent.y}C${middle},${parent.y} ${middle},${y} ${x},${y}`}
            fill="none"
            stroke={path?.has(index) ? palette.inks[0] : palette.best}
            stroke-opacity="0.6"
            stroke-width={1.2 + (WIDEST_BRANCH * node.rows) / fit.nodes[0].rows}
          />
        );
      })}
      {layout.nodes.map((placed) => {
        const own = controls?.(placed);
        return (
          <g key={placed.index} transform={`translate(${placed.x},${placed.y})`}>
            <g {...own?.card}>
              <Card fit={fit} placed={placed} palette={palette} isOnPath={path?.has(placed.index)} />
            </g>
            {(placed.isFolded || (own && placed.leaves > 1)) && (
              <g {...own?.knob} transform={`translate(${CARD.width},0)`}>
                <Knob label={placed.isFolded ? `+${count(placed.leaves)}` : "–"} palette={palette} />
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}

interface CardProps extends Pick<DiagramProps, "fit" | "palette"> {
  placed: PlacedNode;
  isOnPath?: boolean;
}

function Card({ fit, placed: { node, leaves, heading, height }, palette, isOnPath }: CardProps) {
  const { share, named, rows } = describe(fit, node);
  const { classes, hit } = fit.model;
  const color = colorOf(palette, inkOfClass(fit, node.class));
  const order = [...classes.keys()].sort((a, b) => +(classes[b] === hit) - +(classes[a] === hit));
  const widths = order.map((own) => (INNER * node.weights[own]) / sum(node.weights));
  const box = { width: CARD.width, height, rx: 7 };
  const figures = 4 + CARD.line * (heading.length + 1);
  return (
    <g transform={`translate(0,${-height / 2})`}>
      <rect {...box} fill={palette.paper} />
      <rect
        {...box}
        fill={color}
        fill-opacity={leaves === 1 ? 0.14 : 0}
        stroke={isOnPath ? palette.text : leaves === 1 ? color : palette.best}
        stroke-width={isOnPath ? 1.6 : 1}
      >
        <title>{printable(node.rule || "All rows")}</title>
      </rect>
      {heading.map((line, index) => (
        <text x={CARD.padding} y={3 + CARD.line * (index + 1)} font-size="12" font-weight="bold">
          {line}
        </text>
      ))}
      <text x={CARD.padding} y={figures}>
        {share} {fitText(named, 12, Math.max(INNER / 6, INNER - textWidth(`${share} ${rows} `, 11.5)))}
      </text>
      <text x={CARD.width - CARD.padding - 2} y={figures} text-anchor="end" fill={palette.faint}>
        {rows}
      </text>
      {order.map(
        (own, place) =>
          widths[place] > 0 && (
            <rect
              x={CARD.padding + sum(widths.slice(0, place))}
              y={figures + 6}
              width={widths[place]}
              height="5"
              fill={colorOf(palette, inkOfClass(fit, classes[own]))}
            />
          ),
      )}
      {leaves === 1 && (
        <text x={CARD.padding} y={figures + 11 + CARD.line}>
          {fitText(`Predicts ${node.class}`, 11.5, INNER)}
        </text>
      )}
    </g>
  );
}

function Knob({ label, palette }: { label: string; palette: Palette }) {
  const width = Math.max(18, 10 + 6.5 * label.length);
  return (
    <>
      <rect x="-12" y="-14" width={width + 8} height="28" fill="none" pointer-events="all" />
      <rect x="-8" y="-9" width={width} height="18" rx="9" fill={palette.paper} stroke={palette.baseline} />
      <text x={width / 2 - 8} y="4" font-size="11" text-anchor="middle">
        {label}
      </text>
    </>
  );
}

export const treePicture = (fit: TreeFit, layout: TreeLayout): string =>
  pictureOf(
    `A tree for ${fit.model.target} with ${plural(layout.nodes[0].leaves, "leaf", "leaves")}, on its training rows`,
    Math.max(layout.width, 2 * CARD.width),
    layout.height,
    <TreeDiagram fit={fit} layout={layout} palette={LIGHT} />,
  );
