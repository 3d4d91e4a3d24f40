import { sum } from "../measures/ratio.js";
import { allocateLike } from "../work/parts.js";
import { reusable } from "../work/reuse.js";
import { spread, type Task, type Work } from "../work/work.js";
import { type Bud, Grower, type Plot, scratchFor } from "./grower.js";
import { addNode, cutting, graft, type Nodes, noNodes, weightsOf } from "./nodes.js";
import { partitionOf } from "./partition.js";
import { Pricing } from "./pricing.js";
import { type Problem, slotStart } from "./problem.js";
import { complexitiesOf } from "./pruning.js";

/** A tree grown to its full size. */
export interface Grown {
  nodes: Nodes;
  /** For each node, the cost per leaf from which pruning makes it a leaf. */
  complexities: Float64Array;
  /** The rows, each within its leaf's spans, from position `firstPlaced` on. */
  placed: Int32Array;
  firstPlaced: number;
}

/** Rows times predictors: with more than this, one task takes so long that it could not be cancelled in time. */
const LONG_WORK = 5e6;
/** A smaller branch is not worth a task of its own, nor is one with less than this share of the rows. */
const LEAST_BRANCH = { rows: 4000, share: 1 / 32 };

const foldScratch = reusable((slots: number, rows: number) => ({
  entries: new Int32Array(slots * rows),
  placed: new Int32Array(rows),
}));

/** Grows the tree that leaves out one fold. It reads the sorted lists, so it must run before `growTree`. */
export const foldTask: Task<{ problem: Problem; foldOf: Int32Array; fold: number }, Grown> = {
  name: "fold",
  run({ problem, foldOf, fold }) {
    const { entries, placed } = foldScratch(problem.lists.slots, problem.rows);
    entries.set(problem.lists.entries);
    const { nodes, plot } = plant(problem, flagsOf(problem, foldOf, fold), entries, placed);
    new Grower(problem, plot, nodes).grow(0, 0, rootOf(problem).predictors);
    const firstPlaced = nodes.spans[2];
    return { ...pruned(problem, nodes), placed: placed.slice(firstPlaced), firstPlaced };
  },
};

/** Which branches are left for other tasks depends on the rows alone, and the tree does not depend on it at all. */
export const branchTask: Task<{ problem: Problem; plot: Plot; nodes: Nodes; bud: Bud }, { nodes: Nodes; buds: Bud[] }> =
  {
    name: "branch",
    run({ problem, plot, nodes: root, bud }) {
      const least = Math.max(LEAST_BRANCH.rows, Math.ceil(LEAST_BRANCH.share * problem.rows));
      const most = (root.spans[1] - root.spans[0]) >> 1;
      // Objects from another thread differ in shape from this one's own, so the growing code would be compiled again.
      const nodes = cutting(root, 0);
      const grower = new Grower(problem, plot, nodes, { least, most });
      grower.grow(0, bud.depth, [...bud.predictors]);
      return { nodes, buds: grower.buds };
    },
  };

/**
 * Grows the tree itself, in the sorted lists, with its branches shared among threads. Fold 1 of `testOf` is held out.
 * Workers that have grown folds have compiled this code already, so the branches are then left to them.
 */
export function* growTree(problem: Problem, testOf: Int32Array | null, workersAreWarm: boolean): Work<Grown> {
  const { rows, columns, lists, classOf } = problem;
  const placed = allocateLike(classOf, Int32Array, rows);
  const { nodes, ...planted } = plant(problem, testOf && flagsOf(problem, testOf, 1), lists.entries, placed);
  const plot = { ...planted.plot, keepsSplits: true };
  const task = { ...branchTask, long: workersAreWarm || rows * columns.length > LONG_WORK };
  for (let buds = [rootOf(problem)]; buds.length > 0; ) {
    yield { stage: "Growing the tree", fraction: null };
    const round = buds.toSorted((a, b) => nodes.size[b.node] - nodes.size[a.node]);
    const inputs = round.map((bud) => ({ problem, plot, nodes: cutting(nodes, bud.node), bud }));
    buds = (yield* spread(task, inputs)).flatMap((branch, index) => {
      const shift = graft(nodes, round[index].node, branch.nodes);
      return branch.buds.map((bud) => ({ ...bud, node: bud.node + shift }));
    });
  }
  return { ...pruned(problem, nodes), placed, firstPlaced: 0 };
}

const rootOf = ({ columns }: Problem): Bud => ({ node: 0, depth: 0, predictors: [...columns.keys()] });

const pruned = (problem: Problem, nodes: Nodes) => ({
  nodes,
  complexities: complexitiesOf(nodes, new Pricing(problem, weightsOf(nodes, 0))),
});

/** Marks a fold's rows where the grower will mark sides, so that one partition serves both. */
function flagsOf(problem: Problem, foldOf: Int32Array, fold: number): Uint8Array {
  const flags = scratchFor(problem).placer.side;
  for (let row = 0; row < flags.length; row++) flags[row] = +(foldOf[row] === fold);
  return flags;
}

/** Makes a root of the rows that are not held out. Moving the others to the end of each list keeps it sorted. */
function plant(problem: Problem, held: Uint8Array | null, entries: Int32Array, placed: Int32Array) {
  const { rows, classOf, weight, lists } = problem;
  const totals = problem.priors.map(() => 0);
  let kept = 0;
  for (let row = 0; row < rows; row++) {
    if (held?.[row]) continue;
    totals[classOf[row]] += weight === null ? 1 : weight[row];
    kept++;
  }
  for (let list = 0; held && list < lists.slots - 1; list++) {
    const [from, into] = [slotStart(problem, list, 0), slotStart(problem, list, 1)];
    partitionOf(entries, held)(from, from + rows, into, into + kept);
  }
  const nodes = noNodes();
  addNode(nodes, [0, kept, kept, rows], problem.countsWeight ? sum(totals) : kept, totals);
  const plot: Plot = { entries, turns: held ? 1 : 0, totals, placed, keepsSplits: false };
  return { nodes, plot };
}
