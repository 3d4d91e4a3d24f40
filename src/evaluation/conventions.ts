// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the names of Modeler start with a dollar sign.

/**
 * How a tool names the columns that it adds when it scores a table. In a template, `{y}` is the target's name, `{v}` a
 * class, `{m}` one of `kinds` and `{n}` the number of a second model of that kind. Of several templates, the first
 * that is there is used.
 */
export interface Convention {
  tool: string;
  predicted?: string[];
  /** In the predicted class, whichever that is. */
  confidence?: string[];
  /** One column per class. */
  probability?: string[];
  /** The probability of a flag's true value. */
  propensity?: string[];
  kinds?: string[];
  /** What stands in the place of `{v}` and is no class. */
  notClasses?: RegExp;
  /** Ordinary columns fit its templates too, so each `{v}` is checked against the target's classes. */
  loose?: boolean;
}

export const CONVENTIONS: Convention[] = [
  {
    tool: "SPSS Modeler",
    kinds: ["R", "C", "N", "L", "S", "B", "D", "G", "E", "KNN", "XF", "XS", "XR", "XGT"],
    predicted: ["${m}{n}-{y}"],
    confidence: ["${m}C{n}-{y}", "${m}P{n}-{y}"],
    probability: ["${m}P{n}-{v}"],
    propensity: ["${m}RP{n}-{y}", "${m}AP{n}-{y}"],
  },
  { tool: "SAS Enterprise Miner", predicted: ["I_{y}"], probability: ["P_{y}{v}"], loose: true },
  { tool: "KNIME", predicted: ["Prediction ({y})"], probability: ["P ({y}={v})"] },
  { tool: "RapidMiner", predicted: ["prediction({y})"], probability: ["confidence({v})"] },
  {
    tool: "tidymodels",
    predicted: [".pred_class", ".pred"],
    probability: [".pred_{v}"],
    notClasses: /^(lower|upper)_/,
  },
  { tool: "H2O", predicted: ["predict"], probability: ["p{v}", "{v}"], loose: true },
  {
    tool: "PyCaret",
    predicted: ["prediction_label"],
    confidence: ["prediction_score"],
    probability: ["prediction_score_{v}"],
  },
  { tool: "JMP", predicted: ["Most Likely {y}"], probability: ["Prob[{v}]"] },
  { tool: "DataRobot", predicted: ["{y}_PREDICTION"], probability: ["{y}_{v}_PREDICTION"] },
  { tool: "Minitab", predicted: ["TClass"], probability: ["PClass({v})"] },
  { tool: "PMML or cutline", predicted: ["predicted"], probability: ["probability({v})"] },
];
