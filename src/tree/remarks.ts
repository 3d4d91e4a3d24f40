import { quote, quoteAll } from "../data/error.js";
import type { Warning } from "../evaluation/result.js";
import { sum } from "../measures/ratio.js";
import { TREE_DEFAULTS } from "./options.js";
import type { Predictor } from "./predictors.js";
import type { TreeFit } from "./result.js";
import { MOST_LEVELS_TRIED_WHOLE } from "./subsets.js";
import type { Training } from "./training.js";

type Fit = Omit<TreeFit, "notes">;

const FEW_ROWS = 50;
const MOST_CODES = 10;
const NAME_OF_CODE = /(?:^|[^a-z])(?:id|code|zip|zipcode|postcode|type|category|region)$/i;

/** `unasked` are the columns that were left out for what they hold. */
export function treeWarnings(fit: Fit, training: Training, unasked: TreeFit["leftOut"]): Warning[] {
  const { options, method, model } = fit;
  const sizes = model.classes.map(() => 0);
  const weight = options.frequencyWeights ? training.weight : null;
  for (let row = 0; row < training.classOf.length; row++) sizes[training.classOf[row]] += weight?.[row] ?? 1;
  const rare = model.classes.filter((_, j) => sizes[j] < FEW_ROWS);
  const warnings: [code: string, message: string | false][] = [
    ["one-leaf", fit.leaves.length === 1 && `The tree has one leaf: ${whyOneLeaf(fit)}`],
    ...unasked.map(({ column, reason }): [string, string] => [
      "identifier",
      `Column ${quote(column)} is left out: it ${reason}, like an identifier. To use it, name it in --predictors.`,
    ]),
    [
      "rare-class",
      rare.length > 0 &&
        `${rare.length === 1 ? "Class" : "Classes"} ${quoteAll(rare, 5)} ${rare.length === 1 ? "has" : "each have"} ` +
          `under ${FEW_ROWS} rows, so the splits and their figures may owe much to chance.`,
    ],
    [
      "costs-ignored",
      method.split === "class-probability" &&
        !!options.errorCosts?.length &&
        "--split class-probability ignores error costs. Use another method if they are to count.",
    ],
  ];
  return warnings.flatMap(([code, message]) => (message ? [{ code, message }] : []));
}

function whyOneLeaf({ sequence, method, options, predictors, leaves }: Fit): string {
  const { minSplit, minLeaf, maxDepth } = { ...TREE_DEFAULTS, ...options };
  if (sequence.length > 1 && method.choice.rule === "leaves") {
    return `the next size that pruning gives has ${sequence[1].leaves}, which is more than --leaves allows.`;
  }
  if (sequence.length > 1) {
    return (
      "no larger tree does clearly better on held-out rows. " +
      `To see one all the same, add --leaves ${sequence[1].leaves}.`
    );
  }
  if (predictors.length === 0) return "there is no predictor to split on. Name some with --predictors.";
  if (maxDepth === 0) return "--max-depth is 0.";
  if (leaves[0].rows < Math.max(minSplit, 2 * minLeaf)) {
    return `${leaves[0].rows} rows are too few to split under --min-split ${minSplit} and --min-leaf ${minLeaf}.`;
  }
  const isUneven = Math.max(...method.priors) > 1.2 * (sum(method.priors) / method.priors.length);
  const remedy = isUneven ? " If a rare class matters most, try --priors equal or --split class-probability." : "";
  return `no split that the size limits allow lowers the cost.${remedy}`;
}

export function treeNotes({ method, options, model, leaves }: Fit, { predictors }: Training): string[] {
  const { validation, choice } = method;
  const names = (holds: (predictor: Predictor) => boolean) => predictors.filter(holds).map(({ name }) => name);
  const codes = names(looksLikeCodes);
  const unsearched = names(({ levels }) => model.classes.length > 2 && levels.length > MOST_LEVELS_TRIED_WHOLE);
  return [
    validation.kind === "none" &&
      "Nothing was validated, so every figure is from the training rows and flatters the tree.",
    choice.rule === "standard-error" &&
      "The validation rows also chose the tree's size, so their figures flatter it a little.",
    validation.kind === "folds" &&
      "Each validation row is ranked by its leaf's place in its own fold's tree. Thresholds are those that cut the " +
        "final tree at about the same depth.",
    options.populationRate !== undefined &&
      "The leaves' probabilities are shares of this file's rows, not of the population.",
    leaves.length > 1 &&
      predictors.some(({ missing }) => missing > 0) &&
      "A row with a missing value follows a surrogate split, so it may be in a leaf whose rule it does not meet.",
    codes.length > 0 &&
      `${quoteAll(codes, 8)} may hold codes but ${codes.length === 1 ? "was" : "were"} split as amounts. ` +
        "If order means nothing there, add --categorical.",
    unsearched.length > 0 &&
      `Where ${quoteAll(unsearched, 5)} had over ${MOST_LEVELS_TRIED_WHOLE} levels in a node, not every subset was tried.`,
  ].filter((note) => typeof note === "string");
}

/** Whole numbers that run from 0 or 1 to a few, without a gap, or any whole numbers under a name that says so. */
function looksLikeCodes({ name, type, values }: Predictor): boolean {
  if (type !== "number") return false;
  const isNamedSo = NAME_OF_CODE.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  const seen = new Set<number>();
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || (!isNamedSo && (value < 0 || value > MOST_CODES))) return false;
    if (seen.add(value).size > MOST_CODES) return isNamedSo;
  }
  const least = Math.min(...seen);
  return seen.size > 2 && (isNamedSo || (least <= 1 && Math.max(...seen) - least === seen.size - 1));
}
