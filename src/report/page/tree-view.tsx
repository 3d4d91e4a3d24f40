import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp, sum } from "../../measures/ratio.js";
import type { TreeFit } from "../../tree/result.js";
import { colorOf, THEMED } from "../charts/palette.js";
import { inkOfClass, TreeDiagram, treePicture } from "../charts/tree-diagram.js";
import { CARD, foldedToFit, layOutTree, type PlacedNode } from "../charts/tree-layout.js";
import { count, formatFigure, percent, plural } from "../format.js";
import { Note } from "./controls.js";
import { SaveButtons } from "./figure.js";
import { PANNING } from "./panning.js";

const FIRST_ENDS = 12;
const ZOOM = { least: 0.05, leastAtFirst: 0.85, most: 2, step: 1.25 };
const PANE = { least: 320, most: 680 };
const LISTED_CLASSES = 20;

const asButton = (act: () => void) => ({
  role: "button" as const,
  tabindex: 0,

  onClick: act,
  onKeyDown: (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  },
});

/** Tree number `size` of the sequence. A large one opens with its smaller branches folded. */
export function TreeView({ fit, size, children }: { fit: TreeFit; size: number; children: ComponentChildren }) {
  const [ownFolds, setFolds] = useState<ReadonlySet<number> | null>(null);
  const folded = useMemo(() => ownFolds ?? foldedToFit(fit, size, FIRST_ENDS), [ownFolds, fit, size]);
  const layout = useMemo(() => layOutTree(fit, size, folded), [fit, size, folded]);
  // Fixed, so that the cost plot below stays under the pointer that drags it.
  const [paneHeight] = useState(() => clamp(layout.height + 2, PANE.least, PANE.most));
  const [zoom, setZoom] = useState(1);
  const [chosen, setChosen] = useState<number | null>(null);
  const pane = useRef<HTMLDivElement>(null);
  /** A node, and where it should be in the pane after the next change, so that the reader does not lose their place. */
  const anchor = useRef<{ index: number; left: number; top: number } | null>(null);

  const zoomToFit = (least: number) => setZoom(clamp(((pane.current?.clientWidth ?? 0) - 2) / layout.width, least, 1));
  useLayoutEffect(() => zoomToFit(ZOOM.leastAtFirst), []);
  useLayoutEffect(() => {
    const { index = 0, left = CARD.margin, top } = anchor.current ?? {};
    const { x, y } = layout.nodes.find((placed) => placed.index === index) ?? layout.nodes[0];
    pane.current?.scrollTo(x * zoom - left, y * zoom - (top ?? pane.current.clientHeight / 2));
    anchor.current = null;
  }, [layout, zoom]);

  const hold = ({ index, x, y }: PlacedNode) => {
    const { scrollLeft, scrollTop } = pane.current as HTMLElement;
    anchor.current = { index, left: x * zoom - scrollLeft, top: y * zoom - scrollTop };
  };
  const zoomBy = (factor: number) => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = pane.current as HTMLElement;
    const offCentre = ({ x, y }: PlacedNode) =>
      Math.hypot(x * zoom - scrollLeft - clientWidth / 2, y * zoom - scrollTop - clientHeight / 2);
    hold(layout.nodes.reduce((nearest, placed) => (offCentre(placed) < offCentre(nearest) ? placed : nearest)));
    setZoom(clamp(zoom * factor, ZOOM.least, ZOOM.most));
  };
  const toggle = (placed: PlacedNode) => {
    hold(placed);
    setFolds(
      new Set(placed.isFolded ? [...folded].filter((index) => index !== placed.index) : [...folded, placed.index]),
    );
  };
  const selected = layout.nodes.find(({ index }) => index === chosen);
  const path = new Set<number>();
  for (let placed: PlacedNode | null | undefined = selected; placed; placed = placed.parent) path.add(placed.index);
  const title = `The tree with ${plural(layout.nodes[0].leaves, "leaf", "leaves")}`;
  const hasFolds = layout.nodes.some(({ isFolded }) => isFolded);

  return (
    <div class="card tree" data-chart="tree">
      <div class="card-head">
        <h3>{title}</h3>
        <span class="tools">
          {children}
          {(hasFolds || layout.nodes[0].leaves > FIRST_ENDS) && (
            <button type="button" onClick={() => setFolds(hasFolds ? new Set() : null)}>
              {hasFolds ? "Unfold all" : "Fold small branches"}
            </button>
          )}
          <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)}>
            –
          </button>
          <button type="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM.step)}>
            +
          </button>
          <button type="button" onClick={() => zoomToFit(ZOOM.least)}>
            Fit
          </button>
          <SaveButtons name="tree" title={title} svg={() => treePicture(fit, layout)} />
        </span>
      </div>
      <ul class="legend">
        {fit.model.classes.slice(0, LISTED_CLASSES).map((name) => (
          <li>
            <span class="swatch" style={{ background: colorOf(THEMED, inkOfClass(fit, name)) }} />
            {name}
          </li>
        ))}
        <li class="faint">Bars show the classes of the training rows.</li>
      </ul>
      <div class="pane" style={{ "--height": `${paneHeight}px` }} ref={pane} {...PANNING}>
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold a drawing */}
        <svg
          role="group"
          aria-label={title}
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          width={layout.width * zoom}
          height={layout.height * zoom}
        >
          <TreeDiagram
            fit={fit}
            layout={layout}
            palette={THEMED}
            path={path}
            controls={(placed) => ({
              card: asButton(() => setChosen(placed.index)),
              knob: {
                ...asButton(() => toggle(placed)),
                "aria-label": `${placed.isFolded ? `Unfold +${count(placed.leaves)} leaves` : "Fold the leaves"} of ${placed.heading.join(" ")}`,
                "aria-expanded": !placed.isFolded,
              },
            })}
          />
        </svg>
      </div>
      <div class="node-facts" aria-live="polite">
        {selected && <NodeFacts fit={fit} placed={selected} size={size} />}
      </div>
    </div>
  );
}

function NodeFacts({ fit, placed: { node, leaves }, size }: { fit: TreeFit; placed: PlacedNode; size: number }) {
  const kind = leaves > 1 ? "Branch" : size === fit.chosen && node.leaf !== null ? `Leaf ${node.leaf}` : "Leaf";
  const shares = fit.model.classes
    .map((name, index) => ({ name, weight: node.weights[index] }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, LISTED_CLASSES)
    .map(({ name, weight }) => `${name} ${count(weight)} (${percent(weight / sum(node.weights))})`);
  const surrogates = (leaves > 1 ? (node.split?.surrogates ?? []) : []).map(
    ({ condition, association }) => `${condition} (${formatFigure(association, "lift")})`,
  );
  return (
    <>
      <p>
        <b>{kind}:</b> <span data-rule>{node.parent === null ? "all rows" : node.rule}</span>
      </p>
      <Note
        of={[
          `${leaves > 1 ? "As a leaf it would predict" : "It predicts"} ${node.class}.`,
          `${plural(node.rows, "row")}: ${shares.join(", ")}.`,
          surrogates.length > 0 &&
            `Where ${node.split?.predictor} is missing, the first of these that applies decides for the upper branch (with its association): ${surrogates.join("; ")}.`,
        ]}
      />
    </>
  );
}
