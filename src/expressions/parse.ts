import jsep from "jsep";
import { counted, quote } from "../data/error.js";
import { childrenOf, EXPRESSION_LIMITS, Mistake, type Node, type Operator } from "./syntax.js";

/** What jsep builds around our own nodes. */
type Tree = Node | { type: "BinaryExpression"; operator: string; left: Tree; right: Tree };

/** The part of jsep's parser class that is used. Its own typings leave the class out. */
declare class Jsep {
  static binaryPrecedence(operator: string): number;
  constructor(text: string);
  readonly expr: string;
  readonly char: string;
  index: number;
  gobbleSpaces(): void;
  gobbleBinaryExpression(): Tree;
  gobbleBinaryOp(): string | false;
  gobbleToken(): Node;
  gobbleNumericLiteral(): { value: number };
  gobbleStringLiteral(): { value: string };
  throwError(message: string): never;
}

const Base = (jsep as unknown as { Jsep: typeof Jsep }).Jsep;

/** CLEM's operators as JavaScript has them, so that jsep's settings, which all its users share, stay as they are. */
const AS_JAVASCRIPT: Record<string, string> = { or: "||", and: "&&", "=": "==", "/=": "!=", "<>": "!=" };
const AS_CLEM: Record<string, Operator> = { "||": "or", "&&": "and", "==": "=", "!=": "/=" };

const NAME_PART = String.raw`[\p{L}\p{M}\p{N}_$#.·・]`;
const OPERATOR = new RegExp(String.raw`\*\*|[=/!<>]=|<>|[-+*/=<>]|(?:and|or)(?!${NAME_PART})`, "iuy");
const WORD = new RegExp(String.raw`(?![0-9]|\.[0-9])@?${NAME_PART}+`, "uy");
const SPACES = /\s*/y;
const NO_VALUE = /^(and|or|then|elseif|else|endif)$/;

const HINTS: [RegExp, string][] = [
  [/^&/, 'Write "and".'],
  [/^\|/, 'Write "or".'],
  [/^!/, 'Write "not".'],
  [/^[<>]/, "Write >= or <= with the equals sign last."],
  [/^\^/, "Write a power with **."],
  [/^%/, "Write a share as a fraction, such as 0.25."],
  [/^,\d/, "Write numbers with a decimal point and no thousands mark."],
  [/^[“”‘’«»`]/, "Write straight quotes: \" or '."],
  [/^in\b/i, "Write member(x, [a, b])."],
  [/^is\b/i, "Write @NULL(x) to test for a missing value."],
];

class Parser extends Base {
  /** Weaker operators end the expression that is being read. */
  private weakest = 0;
  private depth = 0;
  private tokenStart = 0;

  whole(): Node {
    const node = this.expression();
    if (this.index < this.expr.length) this.expected("an operator or the end");
    return node;
  }

  override gobbleSpaces(): void {
    this.index += this.peek(SPACES).length;
  }

  override gobbleBinaryOp(): string | false {
    this.gobbleSpaces();
    const written = this.peek(OPERATOR).toLowerCase();
    const operator = AS_JAVASCRIPT[written] ?? written;
    if (written === "" || Base.binaryPrecedence(operator) < this.weakest) return false;
    this.index += written.length;
    return operator;
  }

  override gobbleToken(): Node {
    this.gobbleSpaces();
    const at = this.index;
    this.tokenStart = at;
    const word = this.peek(WORD);
    if (word) return this.wordAt(at, word);
    if (/[0-9.]/.test(this.char)) return { at, type: "number", value: this.gobbleNumericLiteral().value };
    if (this.char === '"') return { at, type: "text", value: this.gobbleStringLiteral().value };
    if (this.char === "'") return { at, type: "quoted", value: this.gobbleStringLiteral().value };
    if (this.take("-")) return { at, type: "negative", operand: this.expression("**") };
    if (this.take("+")) return this.expression("**");
    if (this.take("[")) return { at, type: "list", operands: this.items("]") };
    if (!this.take("(")) this.expected("a value");
    const inner = this.expression();
    this.need(")");
    return { ...inner, bracketed: true };
  }

  /** jsep is left to complain only of numbers and of quotes. */
  override throwError(message: string): never {
    throw new Mistake(
      this.tokenStart,
      message.startsWith("Unclosed")
        ? "a quote is left open. Close it, or write \\ before a quote that is part of the text."
        : "this is not a number. Put a column's name in single quotes if it starts with a digit.",
    );
  }

  private wordAt(at: number, word: string): Node {
    const key = word.toLowerCase();
    if (NO_VALUE.test(key)) this.expected("a value");
    this.index += word.length;
    if (key === "true" || key === "false") return { at, type: "truth", value: key === "true" };
    if (key === "undef") return { at, type: "missing" };
    if (key === "not") return { at, type: "not", operand: this.expression("==") };
    if (key === "if") return this.conditional(at);
    if (this.take("(")) return { at, type: "call", name: word, operands: this.items(")") };
    return { at, type: "name", value: word };
  }

  private conditional(at: number): Node {
    const cases: { when: Node; value: Node }[] = [];
    do {
      const when = this.expression();
      this.need("then");
      cases.push({ when, value: this.expression() });
    } while (this.take("elseif"));
    this.need("else");
    const otherwise = this.expression();
    this.need("endif");
    return { at, type: "if", cases, otherwise };
  }

  private items(close: string): Node[] {
    const items: Node[] = [];
    if (this.take(close)) return items;
    // Modeler also writes a list with only spaces between its items.
    do items.push(this.expression());
    while (this.take(",") || (close === "]" && /["'0-9]/.test(this.char)));
    this.need(close);
    return items;
  }

  private expression(weakest = "||"): Node {
    if (++this.depth > EXPRESSION_LIMITS.nesting + 1) {
      throw new Mistake(this.index, `this is nested more than ${EXPRESSION_LIMITS.nesting} deep. Simplify it.`);
    }
    const outer = this.weakest;
    this.weakest = Base.binaryPrecedence(weakest);
    const node = fromJsep(this.gobbleBinaryExpression());
    this.weakest = outer;
    this.depth--;
    return node;
  }

  private peek(pattern: RegExp): string {
    pattern.lastIndex = this.index;
    return pattern.exec(this.expr)?.[0] ?? "";
  }

  private take(token: string): boolean {
    this.gobbleSpaces();
    const found = (this.peek(WORD).toLowerCase() || this.char) === token;
    if (found) this.index += token.length;
    return found;
  }

  private need(token: string): void {
    if (!this.take(token)) this.expected(quote(token));
  }

  private expected(wanted: string): never {
    const rest = this.expr.slice(this.index);
    const found = rest === "" ? "the expression ends" : `found ${quote(this.peek(WORD) || [...rest][0])}`;
    const hint = HINTS.find(([pattern]) => pattern.test(rest));
    throw new Mistake(this.index, `expected ${wanted}, but ${found}.${hint ? ` ${hint[1]}` : ""}`);
  }
}

function fromJsep(tree: Tree, chain = 0): Node {
  if (tree.type !== "BinaryExpression") return tree;
  if (chain > EXPRESSION_LIMITS.chain) throw chainTooLong(0);
  const [left, right] = [fromJsep(tree.left, chain + 1), fromJsep(tree.right, chain + 1)];
  return { at: left.at, type: "binary", operator: AS_CLEM[tree.operator] ?? tree.operator, left, right };
}

const chainTooLong = (at: number) =>
  new Mistake(
    at,
    `more than ${EXPRESSION_LIMITS.chain} operations follow one another. Group them in brackets, or use member(x, [a, b]).`,
  );

function checkChains(node: Node, chain: number): void {
  if (chain > EXPRESSION_LIMITS.chain) throw chainTooLong(node.at);
  for (const child of childrenOf(node)) checkChains(child, chain + 1);
}

/** Throws a `Mistake` for anything but one whole expression. */
export function parse(source: string): Node {
  const { characters } = EXPRESSION_LIMITS;
  if (source.length > characters) {
    throw new Mistake(characters, `this is longer than ${counted(characters)} characters. Shorten it.`);
  }
  const unwritable = source.search(/[\0\p{Cs}]/u);
  if (unwritable >= 0) throw new Mistake(unwritable, "this character is not text. Remove it.");
  const node = new Parser(source).whole();
  checkChains(node, 0);
  return node;
}
