import type { EvaluateOptions } from "../../evaluation/options.js";
import type { SelectOptions } from "../../evaluation/selection.js";
import type { ReadOptions } from "../../sources/relation.js";
import { TREE_DEFAULTS, type TreeOptions } from "../../tree/options.js";

export type OptionName =
  | keyof EvaluateOptions
  | keyof TreeOptions
  | keyof ReadOptions
  | Exclude<keyof SelectOptions, "from" | "score">
  | "threads"
  | "memoryLimit";

/** An `amount` is a column, a number or an expression. A kind named after an option serves that option alone. */
export type ControlKind =
  | ("text" | "number" | "words" | "numbers" | "check" | "choice" | "column" | "columns" | "amount" | "condition")
  | ("hit" | "by" | "models" | "rules" | "errorCosts" | "priors" | "cutoff");

export interface Control {
  kind: ControlKind;
  label: string;
  hint?: string;
  /** What holds when it is left empty. */
  unset?: string;
  /** Each value with its label. Without them, a choice is among the groups or models of the report. */
  choices?: Record<string, string>;
}

const control = (kind: ControlKind, label: string, unset?: string | number, hint?: string): Control => ({
  ...{ kind, label, hint },
  unset: unset === undefined ? undefined : String(unset),
});
const choice = (label: string, unset: string, choices?: Record<string, string>, hint?: string): Control => ({
  ...control("choice", label, unset, hint),
  choices,
});

/** How each option of the library is set on the page. */
export const CONTROLS: Record<OptionName, Control> = {
  target: control("column", "Target", "Choose a column", "The column of actual outcomes."),
  hit: control("hit", "Hit", undefined, "The outcome that you want to find."),
  hitWhen: control("condition", "Hit condition", "", "In place of a class, as in @TARGET > 100."),
  targetType: choice("Target type", "Automatic", {
    flag: "Flag: two classes",
    nominal: "Nominal: several classes",
    continuous: "Continuous: amounts",
  }),
  eachClass: control("check", "Judge each class against the rest"),
  models: control("models", "Models"),
  rules: control("rules", "Business rules", "", "A rule is compared as one more model, as in age < 30 and debt > 0."),
  by: control("by", "Split by", undefined, "A partition, segment or period."),
  compare: control("check", "Paired comparison", undefined, "Whether the models really differ."),
  reference: choice("Measure stability against", "The first group"),
  revenue: control("amount", "Revenue per hit", "Amount"),
  cost: control("amount", "Cost per row", "Amount"),
  fixedCost: control("number", "Fixed cost", "None"),
  budget: control("number", "Budget", "None"),
  errorCosts: control("errorCosts", "Error costs", "1", "What each kind of wrong prediction costs."),
  priors: control("priors", "Priors", undefined, "How common each class is taken to be."),
  cutoff: control("cutoff", "Cut-off"),
  cutoffFrom: choice("Choose the cut on", "Each group by itself", undefined, "Its cut is then applied to every group."),
  quantiles: control("number", "Quantiles", 10, "How many equal groups: 4 for quartiles, 10 for deciles."),
  depths: control("numbers", "Own depths", "", "In place of equal groups, edges in percent, as in 0.5, 1, 5."),
  where: control("condition", "Row filter", "All rows", 'Keeps the rows where it holds, as in region = "North".'),
  weight: control("amount", "Weight", "1"),
  frequencyWeights: control("check", "The weights count repeated records"),
  populationRate: control("number", "Real hit rate", "As in the file", "For an oversampled file, as in 2%."),
  populationSize: control("number", "Real number of rows", "As in the file", "For a sample."),
  ignore: control(
    "columns",
    "Columns to leave out",
    undefined,
    "Tick identifiers, and whatever gives the outcome away.",
  ),
  predictors: control(
    "columns",
    "Predictors",
    undefined,
    "Only these. With none ticked, every column that nothing else uses.",
  ),
  categorical: control("columns", "Numbers that are codes", undefined, "They are split as categories, as text is."),
  split: choice("Splitting method", "Gini", {
    entropy: "Entropy",
    twoing: "Twoing",
    "class-probability": "Class probability",
  }),
  leaves: control("number", "Most leaves", "Chosen by validation"),
  seRule: control(
    "number",
    "Standard error rule",
    TREE_DEFAULTS.seRule,
    "The smallest tree within this many of the best.",
  ),
  minSplit: control("number", "Fewest rows to split", TREE_DEFAULTS.minSplit),
  minLeaf: control("number", "Fewest rows in a leaf", TREE_DEFAULTS.minLeaf),
  maxDepth: control("number", "Greatest depth", TREE_DEFAULTS.maxDepth),
  surrogates: control("number", "Surrogates", TREE_DEFAULTS.surrogates, "Splits that stand in for a missing value."),
  missingPenalty: control("number", "Missing value penalty", TREE_DEFAULTS.missingPenalty, "From 0 to 2."),
  levelPenalty: control("number", "Many levels penalty", TREE_DEFAULTS.levelPenalty, "From 0 to 5."),
  folds: control("number", "Folds", TREE_DEFAULTS.folds, "For cross-validation. 0 validates nothing."),
  foldColumn: control("column", "Fold column", "None"),
  testShare: control("number", "Test share", "None", "In place of folds, a random test set, as in 30%."),
  testWhen: control("condition", "Test rows", "None", 'In place of folds, as in Partition = "2_Testing".'),
  seed: control("number", "Random seed", TREE_DEFAULTS.seed),
  sheet: control("text", "Sheet", "Automatic", "A workbook's sheet, by name or number."),
  encoding: control("text", "Encoding", "Automatic", "As in utf-8, windows-1252 or shift_jis."),
  decimal: choice("Decimal mark", "Automatic", { point: "Point, as in 1,234.5", comma: "Comma, as in 1.234,5" }),
  missing: control("words", "Words for missing", "NA, null, ? and the like", "With commas between them."),
  letterCase: choice("Letter case", "Ask if it matters", {
    ignore: "The same: ignore case",
    keep: "Different: keep case",
  }),
  threads: control("number", "Cores to use", "All"),
  memoryLimit: control("text", "Memory limit", "Half of what there is", "As in 2GB."),
  model: choice("Model", "The best"),
  group: choice("Take the cut from", "The report's leading group"),
  top: control("text", "Best rows", undefined, "A number, or a share such as 20%."),
  threshold: control("number", "Lowest score", "", "Rows that score this or more."),
};

/** These apply to every job, whatever its own schema holds. */
export const READING: OptionName[] = ["sheet", "encoding", "decimal", "missing", "letterCase"];
export const RUNNING: OptionName[] = ["threads", "memoryLimit"];

export interface Section {
  title: string;
  isFolded?: boolean;
  options: OptionName[];
}

/** A section shows those of its options that the chosen analysis has. */
export const SECTIONS: Section[] = [
  { title: "Outcome", options: ["target", "hit"] },
  { title: "What to compare", options: ["models", "by"] },
  { title: "Tree", options: ["ignore", "leaves"] },
  { title: "Money", options: ["revenue", "cost", "fixedCost", "budget"] },
  { title: "Rules and tests", isFolded: true, options: ["rules", "compare", "reference"] },
  { title: "Error costs and priors", isFolded: true, options: ["errorCosts", "priors"] },
  { title: "Cut-off and quantiles", isFolded: true, options: ["cutoff", "cutoffFrom", "quantiles", "depths"] },
  { title: "Validation", isFolded: true, options: ["folds", "testShare", "testWhen", "foldColumn", "seRule"] },
  {
    title: "More on predictors",
    isFolded: true,
    options: ["predictors", "categorical", "missingPenalty", "levelPenalty"],
  },
  { title: "Growing", isFolded: true, options: ["split", "minSplit", "minLeaf", "maxDepth", "surrogates", "seed"] },
  {
    title: "Rows and weights",
    isFolded: true,
    options: ["where", "weight", "frequencyWeights", "populationRate", "populationSize"],
  },
  { title: "Other kinds of hit", isFolded: true, options: ["hitWhen", "eachClass", "targetType"] },
  { title: "Reading and running", isFolded: true, options: [...READING, ...RUNNING] },
];
