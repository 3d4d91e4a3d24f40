import { quote } from "../data/error.js";
import { clemName } from "../data/formulas.js";
import { fold, matchColumn, suggestion, tidy } from "../data/names.js";
import type { Field } from "../data/table.js";
import { parse } from "./parse.js";
import { Mistake, type Node, type NodeOf } from "./syntax.js";

const STAND_INS = { "@target": "target", "@predicted": "predicted" } as const;

/** Says which column each name in an expression stands for. */
export class Names {
  private readonly names: readonly string[];
  private readonly field: Pick<Field, "source" | "scope">;

  constructor(names: readonly string[], field: Pick<Field, "source" | "scope">) {
    this.names = names;
    this.field = field;
  }

  /** The column's position, or -1 for quoted text. */
  find(node: NodeOf<"name" | "quoted">): number {
    const column = matchColumn(this.names, node.value);
    if (column < 0 && node.type === "name") throw this.unknown(node);
    return column;
  }

  /** What `@TARGET` or `@PREDICTED` stands for; any other node is itself. */
  expand(node: Node): Node {
    if (node.type !== "name" || !node.value.startsWith("@")) return node;
    const key = node.value.toLowerCase();
    if (key !== "@target" && key !== "@predicted") {
      throw new Mistake(node.at, `there is no ${node.value}. There are @TARGET, @PREDICTED and @NULL(x).`);
    }
    const source = this.field.scope?.[STAND_INS[key]];
    if (source === undefined) {
      throw new Mistake(node.at, `${node.value} stands for no column here. Write the column's own name.`);
    }
    if (matchColumn(this.names, source) >= 0) return { at: node.at, type: "quoted", value: source, bracketed: true };
    if (/@(target|predicted)/i.test(source)) throw new Mistake(node.at, `${node.value} is defined by itself.`);
    return { ...parse(source), bracketed: true };
  }

  /** One side of a comparison, made text if it is in single quotes and the other side shows that text is meant. */
  beside(node: Node, other: Node): Node {
    if (node.type !== "quoted" || node.bracketed) return node;
    // Modeler's own columns start with $, and are what its users compare the target with.
    const besideBare = other.type === "name" && !(other.value.startsWith("@") && node.value.startsWith("$"));
    const onlyByCase = other.type === "quoted" && this.isExact(other.value) && !this.isExact(node.value);
    return besideBare || (onlyByCase && node.at > other.at) ? { ...node, type: "text" } : node;
  }

  unknown({ at, value }: NodeOf<"name" | "quoted">): Mistake {
    const rest = fold(this.field.source.slice(at));
    const unquoted = this.names.find((name) => fold(name).length > value.length && rest.startsWith(fold(name)));
    const remedy = unquoted
      ? ` Write ${clemName(tidy(unquoted))}, in single quotes.`
      : suggestion(this.names, value) || " Check its name, or put it in double quotes if it is text.";
    return new Mistake(at, `there is no column ${quote(value)}.${remedy}`);
  }

  private isExact(wanted: string): boolean {
    return this.names.some((name) => tidy(name) === tidy(wanted));
  }
}
