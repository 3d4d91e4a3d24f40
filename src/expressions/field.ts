import { CutlineError } from "../data/error.js";
import { matchColumn, suggestion, unknownColumn } from "../data/names.js";
import type { Field } from "../data/table.js";
import { parseNumber, type Spelling } from "../data/values.js";
import { Checker, type ColumnType } from "./check.js";
import { parse } from "./parse.js";
import { Names } from "./resolve.js";
import { badExpression, childrenOf, Mistake, type Node } from "./syntax.js";
import { columnsIn, type Term } from "./terms.js";

/** What a field's source means: a column's name, else a number, else an expression. */
export function termOf(
  names: readonly string[],
  field: Field,
  spelling: Spelling,
  types: readonly (ColumnType | undefined)[] = [],
): Term {
  const { source, kind, flag } = field;
  const checker = new Checker(new Names(names, field), spelling, types);
  try {
    const node = nodeOf(names, field);
    if (kind === "condition") return { condition: checker.condition(node) };
    const value = checker.value(node, kind);
    if (kind !== "number" && columnsIn(value).length === 0) throw unknownColumn(names, source, flag);
    return { value };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const misspelt = matchColumn(names, source) < 0 && looksLikeName(names, source);
    throw misspelt ? unknownColumn(names, source, flag) : badExpression(flag, source, error);
  }
}

function nodeOf(names: readonly string[], { source, kind }: Field): Node {
  if (matchColumn(names, source) >= 0) return { at: 0, type: "quoted", value: source };
  const value = kind === "number" ? parseNumber(source) : Number.NaN;
  return Number.isFinite(value) ? { at: 0, type: "number", value } : parse(source);
}

const SIGNS = /[+*/=<>()[\]"'&|^!,@]|\s-|-\s|-$|(?<!\S)(?:and|or|not|if)(?!\S)/giu;
const LONGEST_NAME = 300;

/** It has no signs of an expression, or only those that the column nearest to it has too. */
function looksLikeName(names: readonly string[], source: string): boolean {
  if (source.length > LONGEST_NAME) return false;
  const signsOf = (text: string) => String(text.toLowerCase().match(SIGNS));
  const signs = signsOf(source);
  const alike = names.filter((name) => signsOf(name) === signs);
  return signs === signsOf("") || suggestion(alike, source) !== "";
}

/** The columns that a source may name, without a table to check them against. Text in single quotes is among them. */
export function namesIn(source: string): string[] {
  const within = (node: Node): string[] =>
    node.type === "name" || node.type === "quoted" ? [node.value] : childrenOf(node).flatMap(within);
  try {
    return [...new Set(within(parse(source)))].filter((name) => !name.startsWith("@"));
  } catch (error) {
    if (error instanceof Mistake) return [];
    throw error;
  }
}

/** Why a field would be refused, or null. It needs no rows, so it can run as the user types. */
export function problemWith(
  field: Field,
  columns: readonly { name: string; type?: ColumnType }[],
  spelling: Spelling = {},
): CutlineError | null {
  const [names, types] = [columns.map(({ name }) => name), columns.map(({ type }) => type)];
  try {
    termOf(names, field, spelling, types);
    return null;
  } catch (error) {
    if (error instanceof CutlineError) return error;
    throw error;
  }
}
