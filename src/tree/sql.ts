import { sqlName, sqlNumber, sqlText } from "../data/formulas.js";
import { flagWords, missingTest, truthOf } from "../data/values.js";
import { checkModel } from "./model.js";
import type { ModelBranch, ModelPredictor, ModelSplit, Side, TreeFit, TreeModel } from "./result.js";

/** Every number is at most this, and NaN is not, whether an engine sorts NaN last or compares it as IEEE does. */
const INFINITY = "CAST('Infinity' AS DOUBLE)";

/** Spaces, tabs, line breaks, and no-break and wide spaces. Left to themselves, engines differ on which they trim. */
const PADDING = "concat(' ', chr(9), chr(10), chr(13), chr(160), chr(12288))";

const HEADING =
  "-- The leaf of each row, as cutline predict gives it. Use it as SELECT *, CASE ... END AS leaf FROM ...";

type Branch = [condition: string, side: Side];

/** One SQL expression that gives each row's leaf, surrogates included. It runs on DuckDB and Trino. */
export function treeToSql(given: TreeModel | TreeFit): string {
  const model = checkModel(given);
  const { nodes } = model;
  const types = new Map(model.predictors.map(({ name, type }) => [name, type]));
  const sizes = nodes.map(() => 1);
  for (const [index, node] of [...nodes.entries()].reverse()) {
    if (!("leaf" in node)) sizes[index] = sizes[node.left] + sizes[node.right];
  }
  const lines = [HEADING];

  /** Whether a row goes to `side`. A CASE of its own names each subtree once, however many surrogates lead to it. */
  function writeTest({ splits, otherwise }: ModelBranch, side: Side, indent: string): void {
    const truth = (own: Side) => (own === side ? "TRUE" : "FALSE");
    lines.push(`${indent}WHEN CASE`);
    for (const split of splits) {
      for (const [condition, own] of branchesOf(split, types.get(split.predictor) as ModelPredictor["type"], model)) {
        lines.push(`${indent}  WHEN ${condition} THEN ${truth(own)}`);
      }
    }
    lines.push(`${indent}  ELSE ${truth(otherwise)}`);
  }

  /** The larger child continues its parent's CASE, so nesting grows only with the logarithm of the leaves. */
  function writeTree(index: number, lead: string, indent: string): void {
    let node = nodes[index];
    if ("leaf" in node && index > 0) {
      lines.push(`${indent}${lead}${node.leaf}`);
      return;
    }
    lines.push(`${indent}${lead}CASE`);
    if ("leaf" in node) lines.push(`  WHEN TRUE THEN ${node.leaf}`);
    while (!("leaf" in node)) {
      const smaller: Side = sizes[node.left] <= sizes[node.right] ? "left" : "right";
      writeTest(node, smaller, `${indent}  `);
      writeTree(node[smaller], "END THEN ", `${indent}  `);
      node = nodes[smaller === "left" ? node.right : node.left];
    }
    lines.push(`${indent}  ELSE ${node.leaf}`, `${indent}END`);
  }

  writeTree(0, "", "");
  return `${lines.join("\n")}\n`;
}

function branchesOf(split: ModelSplit, type: ModelPredictor["type"], { spelling }: TreeModel): Branch[] {
  const column = sqlName(split.predictor);
  if ("threshold" in split) {
    return [
      [`${column} <= ${sqlNumber(split.threshold)}`, split.low],
      [`${column} <= ${INFINITY}`, split.low === "left" ? "right" : "left"],
    ];
  }
  const keepsCase = type === "text" && spelling.letterCase === "keep";
  const text = `trim(CAST(${column} AS VARCHAR), ${PADDING})`;
  const subject = type === "code" ? column : keepsCase ? text : `lower(${text})`;
  const literalsOf = (level: string): string[] => {
    if (type === "code") return [codeLiteral(Number(level))];
    const isWord = (word: string) => !missingTest(spelling)(word);
    const words = type === "flag" ? flagWords(truthOf(level) === true).filter(isWord) : [level];
    // Engines do not share a function that composes accents, so both forms are listed.
    const spellings = words.flatMap((word) => [word, word.normalize("NFD")]);
    return spellings.map(keepsCase ? sqlText : lowerLiteral);
  };
  return (["left", "right"] as const).map((side) => [
    `${subject} IN (${[...new Set(split[side].flatMap(literalsOf))].join(", ")})`,
    side,
  ]);
}

function codeLiteral(code: number): string {
  if (Number.isSafeInteger(code)) return String(code);
  return Number.isFinite(code) ? sqlNumber(code) : `CAST('${code}' AS DOUBLE)`;
}

/** Engines disagree on the small forms of a few letters, such as İ and Σ, so beyond ASCII each uses its own. */
const lowerLiteral = (text: string): string =>
  /^\p{ASCII}*$/u.test(text) ? sqlText(text.toLowerCase()) : `lower(${sqlText(text)})`;
