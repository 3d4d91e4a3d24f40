import { TOLERANCE } from "../measures/ratio.js";
import { Criterion, NEGLIGIBLE } from "./criterion.js";
import { LevelSplitter } from "./level-splitter.js";
import { NumberSplitter } from "./number-splitter.js";
import { type Division, type Found, type Problem, type Splitter, slotStart, type Tally } from "./problem.js";

/** Compares the predictors at one node after another. */
export class NodeSearch {
  private readonly problem: Problem;
  private readonly criterion: Criterion;
  private readonly numbers: NumberSplitter;
  private readonly levels: LevelSplitter;
  private readonly node: Tally;
  private start = 0;
  private end = 0;
  private turns = 0;

  constructor(problem: Problem, entries: Int32Array, massPerWeight: number[]) {
    this.problem = problem;
    this.criterion = new Criterion(problem.split, massPerWeight);
    this.numbers = new NumberSplitter(problem, entries, this.criterion);
    this.levels = new LevelSplitter(problem, entries, this.criterion);
    this.node = { size: 0, weights: new Float64Array(massPerWeight.length) };
  }

  moveTo(start: number, end: number, turns: number, size: number, weights: number[]): void {
    this.start = start;
    this.end = end;
    this.turns = turns;
    this.node.size = size;
    this.node.weights.set(weights);
  }

  /** The best split. The predictors that still vary in this node are added to `varying`. */
  primary(predictors: readonly number[], varying: number[]): Found | null {
    this.criterion.begin(this.node.weights);
    let bar = NEGLIGIBLE * this.criterion.mass;
    let best: Found | null = null;
    for (const predictor of predictors) {
      const splitter = this.open(predictor);
      if (!splitter) continue;
      varying.push(predictor);
      const split = splitter.split(bar);
      if (!split) continue;
      best = split;
      bar = split.improvement * (1 + TOLERANCE);
    }
    if (best && this.open(best.predictor) === this.numbers) best.threshold = this.numbers.thresholdOf(best);
    return best;
  }

  /** Sets the sides of the node's training rows, if its sorted list can tell them all. */
  place(primary: Found, side: Uint8Array): boolean {
    return this.open(primary.predictor) === this.numbers && this.numbers.place(primary, side);
  }

  /** Best first; of equally good ones, the first predictor. */
  surrogates(predictors: readonly number[], primary: Found, division: Division): Found[] {
    const kept: Found[] = [];
    if (this.problem.surrogates === 0) return kept;
    for (const predictor of predictors) {
      const surrogate = predictor !== primary.predictor && this.open(predictor)?.surrogate(division);
      if (!surrogate) continue;
      let place = kept.length;
      for (; place > 0 && surrogate.association > kept[place - 1].association + TOLERANCE; place--) {
        kept[place] = kept[place - 1];
      }
      kept[place] = surrogate;
      if (kept.length > this.problem.surrogates) kept.pop();
    }
    return kept;
  }

  /**
   * Finds what is needed only of a surrogate that is kept: its threshold and, if it `isWeighed`, what it would improve as a
   * split of its own, which counts towards its predictor's importance.
   */
  complete(surrogate: Found, division: Division, isWeighed: boolean): void {
    const splitter = this.open(surrogate.predictor) as Splitter;
    if (splitter === this.numbers) this.numbers.settle(surrogate, division);
    if (isWeighed) surrogate.improvement = splitter.improvementOf(surrogate);
  }

  private open(predictor: number): Splitter | null {
    const list = this.problem.lists.listOf[predictor];
    const splitter = list === 0 ? this.levels : this.numbers;
    const slot = slotStart(this.problem, list, this.turns);
    return splitter.open(predictor, slot + this.start, slot + this.end, this.node) ? splitter : null;
  }
}
