import { sum, TOLERANCE } from "../measures/ratio.js";
import type { Grown } from "./growth.js";
import { weightsOf } from "./nodes.js";
import { Pricing } from "./pricing.js";
import type { Problem } from "./problem.js";
import { SAME_COMPLEXITY, type Sequence } from "./pruning.js";

/** A grown tree with held-out rows, and for each of its nodes the first size of the sequence at which it is split. */
export interface Trial extends Grown {
  splitFrom: Int32Array;
}

/** A fold's tree is pruned at the geometric mean of neighbouring complexities, and to its root for the root. */
export function trialOf(fold: Grown, { sizes }: Sequence): Trial {
  const limits = sizes.map(({ complexity }, size) =>
    size === 0 ? Infinity : Math.sqrt(complexity) * Math.sqrt(sizes[size - 1].complexity) * (1 + SAME_COMPLEXITY),
  );
  const firstBelow = (complexity: number) => {
    let first = 0;
    for (let high = complexity > 0 ? limits.length : 0; first < high; ) {
      const middle = (first + high) >> 1;
      if (limits[middle] < complexity) high = middle;
      else first = middle + 1;
    }
    return first || limits.length;
  };
  const splitFrom = new Int32Array(fold.complexities.length);
  for (let node = 0; node < splitFrom.length; node++) splitFrom[node] = firstBelow(fold.complexities[node]);
  return { ...fold, splitFrom };
}

/** For each node and class, the held-out rows' weight and then their evidence: the sum that a variance is made of. */
function heldOutSums({ nodes, placed, firstPlaced }: Trial, problem: Problem): Float64Array {
  const { left, spans } = nodes;
  const { classOf, weight, countsWeight } = problem;
  const width = 2 * problem.priors.length;
  const sums = new Float64Array(left.length * width);
  for (let node = left.length - 1; node >= 0; node--) {
    const [own, child] = [node * width, left[node] * width];
    if (child > 0) {
      for (let i = 0; i < width; i++) sums[own + i] = sums[child + i] + sums[child + width + i];
      continue;
    }
    for (let at = spans[4 * node + 2]; at < spans[4 * node + 3]; at++) {
      const row = placed[at - firstPlaced];
      const amount = weight === null ? 1 : weight[row];
      sums[own + 2 * classOf[row]] += amount;
      sums[own + 2 * classOf[row] + 1] += countsWeight ? amount : amount * amount;
    }
  }
  return sums;
}

/**
 * Adds a trial's losses to `steps`, which holds for each size and class how three sums change there: weight × loss,
 * evidence × loss and evidence × loss². A node is a leaf over one run of sizes, so it is entered just twice.
 */
function addLosses(trial: Trial, sums: Float64Array, problem: Problem, steps: Float64Array): void {
  const { nodes, splitFrom } = trial;
  const pricing = new Pricing(problem, weightsOf(nodes, 0));
  const { classes } = pricing;
  const losses = new Float64Array(classes);
  const enter = (node: number, size: number, sign: number) => {
    for (let j = 0, at = 3 * size * classes; j < classes; j++, at += 3) {
      const own = 2 * (node * classes + j);
      steps[at] += sign * sums[own] * losses[j];
      steps[at + 1] += sign * sums[own + 1] * losses[j];
      steps[at + 2] += sign * sums[own + 1] * losses[j] * losses[j];
    }
  };
  const leafFrom = new Int32Array(splitFrom.length);
  for (let node = 0; node < splitFrom.length; node++) {
    const child = nodes.left[node];
    if (child > 0) leafFrom[child] = leafFrom[child + 1] = splitFrom[node];
    if (leafFrom[node] === splitFrom[node]) continue;
    pricing.lossesOf(nodes.weights, node, losses);
    enter(node, leafFrom[node], 1);
    enter(node, splitFrom[node], -1);
  }
}

/** The pooled held-out rows' relative cost at each size of the sequence. */
export function validationCosts(trials: Trial[], { sizes }: Sequence, problem: Problem) {
  const classes = problem.priors.length;
  const steps = new Float64Array(3 * (sizes.length + 1) * classes);
  const totals = new Float64Array(2 * classes);
  for (const trial of trials) {
    const sums = heldOutSums(trial, problem);
    addLosses(trial, sums, problem, steps);
    for (let i = 0; i < totals.length; i++) totals[i] += sums[i];
  }
  const weights = problem.priors.map((_, j) => totals[2 * j]);
  // A test set may lack a class. The root's risk is then taken over the same classes as every other tree's.
  const pricing = new Pricing(problem, weights);
  const rootRisk = pricing.ownRisk(weights, 0) || sizes[0].risk;
  const running = new Float64Array(3 * classes);
  return sizes.map((_, size) => {
    for (let i = 0; i < running.length; i++) running[i] += steps[size * running.length + i];
    const cost = sum(pricing.perWeight.map((perWeight, j) => perWeight * running[3 * j])) / rootRisk;
    const variances = pricing.perWeight.map((perWeight, j) => {
      const mean = perWeight > 0 ? running[3 * j] / weights[j] : 0;
      const squares = running[3 * j + 2] - mean * (2 * running[3 * j + 1] - mean * totals[2 * j + 1]);
      return squares > TOLERANCE * running[3 * j + 2] ? perWeight * perWeight * squares : 0;
    });
    if (cost < TOLERANCE) return { validationCost: 0, standardError: 0 };
    return { validationCost: cost, standardError: Math.sqrt(sum(variances)) / rootRisk };
  });
}
