import type { SVGAttributes } from "preact";
import { sum } from "../../measures/ratio.js";
import type { TreeFit, TreeNode } from "../../tree/result.js";
import { count, percent, plural } from "../format.js";
import type { Ink } from "./chart.js";
import { colorOf, LIGHT, type Palette } from "./palette.js";
import { fitText, pictureOf } from "./picture.js";
import { CARD, type PlacedNode, type TreeLayout } from "./tree-layout.js";

const PADDING = 10;
const INNER = CARD.width - 2 * PADDING;
const WIDEST_BRANCH = 14;
const CLASS_WIDTH = 70;

/** Of two classes, only the hit is coloured. */
export function inkOfClass({ model: { classes, hit } }: TreeFit, name: string): Ink {
  return classes.length > 2 ? classes.indexOf(name) : name === hit ? 0 : "best";
}

/** A node in words. With two classes its share is always the hit's, so that nodes can be compared. */
function describe({ model: { classes, hit } }: TreeFit, node: TreeNode) {
  const named = classes.length > 2 ? node.class : hit;
  const share = percent(node.weights[classes.indexOf(named)] / sum(node.weights));
  return { heading: node.condition || "All rows", share, named, rows: plural(node.rows, "row") };
}

interface DiagramProps {
  fit: TreeFit;
  layout: TreeLayout;
  palette: Palette;
  /** The nodes from the root to the one that is pointed out. */
  path?: ReadonlySet<number>;
  /** What makes a card, and the knob that folds it, answer a reader. */
  controls?(placed: PlacedNode, name: string): Record<"card" | "knob", SVGAttributes<SVGGElement>>;
}

export function TreeDiagram({ fit, layout, palette, path, controls }: DiagramProps) {
  return (
    <g font-size="12" fill={palette.text}>
      {layout.nodes.map(({ index, node, x, y, parent }) => {
        if (!parent) return null;
        const [from, middle] = [parent.x + CARD.width, CARD.height / 2];
        return (
          <path
            d={`M${from},${parent.y + middle}C${(from + x) / 2},${parent.y + middle} ${(from + x) / 2},${y + middle} ${x},${y + middle}`}
            fill="none"
            stroke={path?.has(index) ? palette.inks[0] : palette.best}
            stroke-opacity="0.6"
            stroke-width={1.2 + (WIDEST_BRANCH * node.rows) / fit.nodes[0].rows}
          />
        );
      })}
      {layout.nodes.map((placed) => {
        const { heading, share, named, rows } = describe(fit, placed.node);
        const own = controls?.(placed, `${heading}: ${share} ${named}, ${rows}`);
        return (
          <g key={placed.index} transform={`translate(${placed.x},${placed.y})`}>
            <g {...own?.card}>
              <Card fit={fit} placed={placed} palette={palette} isOnPath={path?.has(placed.index)} />
            </g>
            {(placed.isFolded || (own && placed.leaves > 1)) && (
              <g {...own?.knob} transform={`translate(${CARD.width},${CARD.height / 2})`}>
                <Knob label={placed.isFolded ? `+${count(placed.leaves)}` : "–"} palette={palette} />
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}

function Card({
  fit,
  placed: { node, leaves },
  palette,
  isOnPath,
}: Pick<DiagramProps, "fit" | "palette"> & { placed: PlacedNode; isOnPath?: boolean }) {
  const { heading, share, named, rows } = describe(fit, node);
  const { classes, hit } = fit.model;
  const color = colorOf(palette, inkOfClass(fit, node.class));
  const order = [...classes.keys()].sort((a, b) => +(classes[b] === hit) - +(classes[a] === hit));
  const widths = order.map((own) => (INNER * node.weights[own]) / sum(node.weights));
  return (
    <>
      <title>{heading}</title>
      <rect width={CARD.width} height={CARD.height} rx="7" fill={palette.paper} />
      <rect
        width={CARD.width}
        height={CARD.height}
        rx="7"
        fill={color}
        fill-opacity={leaves === 1 ? 0.14 : 0}
        stroke={isOnPath ? palette.text : leaves === 1 ? color : palette.best}
        stroke-width={isOnPath ? 1.6 : 1}
      />
      <text x={PADDING} y="18" font-weight="bold">
        {fitText(heading, 11.5, INNER)}
      </text>
      <text x={PADDING} y="34" font-size="11.5">
        {share} {fitText(named, 11.5, CLASS_WIDTH)}
      </text>
      <text x={CARD.width - PADDING - 2} y="34" font-size="11.5" text-anchor="end" fill={palette.faint}>
        {rows}
      </text>
      {order.map(
        (own, place) =>
          widths[place] > 0 && (
            <rect
              x={PADDING + sum(widths.slice(0, place))}
              y="40"
              width={widths[place]}
              height="5"
              fill={colorOf(palette, inkOfClass(fit, classes[own]))}
            />
          ),
      )}
    </>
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
