import { CutlineError, quote } from "../data/error.js";
import { sqlNumber, sqlText } from "../data/formulas.js";
import { fold, tidy } from "../data/names.js";
import { flagWords, missingWords, numberPattern, ornamentPattern, type Spelling, truthOf } from "../data/values.js";
import { numberIn } from "./check.js";
import type { Dialect } from "./dialects.js";
import { fails, SqlWriter, type Test } from "./sql.js";
import { Mistake } from "./syntax.js";
import type { ColumnTerm, Value } from "./terms.js";
import { plainDigitsSql, trimmedSql } from "./text-sql.js";

/** The query that an expression is written into. */
export interface Surroundings {
  dialect: Dialect;
  spelling: Spelling;
  column(term: ColumnTerm): { sql: string; numeric: boolean };
  /** Has the query compute something once, and gives its name. */
  compute(sql: string): string;
  /** A condition that says whether another holds in any row at all. */
  inAnyRow(condition: string): string;
}

/** One side of a comparison. Its SQL is short, and may be repeated. */
interface Side {
  sql: string;
  numeric: boolean;
  /** The value, if it is written in the expression. */
  written?: string;
}

const LONGEST_REPEAT = 60;
const NO_FLAG = /no flag in column (\d+): (.*)/;

/** SQL for cutline's own queries, where text compares as labels do and NaN is missing too. */
export class EngineWriter extends SqlWriter {
  protected readonly missingNumber = "CAST(NULL AS DOUBLE)";
  private readonly around: Surroundings;

  constructor(around: Surroundings) {
    super();
    this.around = around;
  }

  protected column(term: ColumnTerm): string {
    return this.around.column(term).sql;
  }

  protected holdsNumbers(term: ColumnTerm): boolean {
    return this.around.column(term).numeric;
  }

  protected number(value: Value): string {
    const sql = this.value(value);
    return value.type === "number" ? sql : this.share(sql, this.around.dialect.withoutNaN);
  }

  /** Whole numbers are written without a decimal point, as classes are. */
  protected asText(number: string): string {
    return this.share(number, (x) => {
      const whole = `CAST(TRY_CAST(${x} AS BIGINT) AS VARCHAR)`;
      return `COALESCE(CASE WHEN ${x} = FLOOR(${x}) THEN ${whole} END, ${this.around.dialect.numberAsText(x)})`;
    });
  }

  protected share(sql: string, use: (operand: string) => string): string {
    return use(this.short(sql));
  }

  protected test(test: Test): string {
    if (test.type === "order") return this.order(test);
    const side = this.side(test.operand);
    if (test.type === "null") return fails(this.present(side));
    if (test.type === "flag") {
      const message = `'no flag in column ${test.operand.column}: ' || ${side.numeric ? this.asText(side.sql) : side.sql}`;
      const refusal = `WHEN ${this.noFlag(side)} THEN ${this.around.dialect.fail(message)}`;
      return `(CASE WHEN ${this.means(side, true)} THEN TRUE ${refusal} END)`;
    }
    const choices = test.type === "among" ? test.choices.map((choice) => this.side(choice)) : [];
    const holds = test.type === "among" ? this.among(side, choices) : this.means(side, test.value);
    if (!test.negated) return holds;
    return `(${[side, ...choices].map((each) => this.present(each)).join(" AND ")} AND ${fails(holds)})`;
  }

  private short(sql: string): string {
    return sql.length > LONGEST_REPEAT ? this.around.compute(sql) : sql;
  }

  private side(value: Value): Side {
    const numeric = this.isNumber(value);
    if (value.type === "number") return { sql: this.value(value), numeric, written: String(value.value) };
    if (value.type === "text") return this.writtenText(value.value);
    if (numeric) return { sql: this.short(this.number(value)), numeric };
    return { sql: this.around.compute(this.around.dialect.composed(trimmedSql(this.value(value)))), numeric };
  }

  private writtenText(text: string): Side {
    return { sql: sqlText(tidy(text)), numeric: false, written: text };
  }

  /** The engine lowers both sides, since its letters may not be JavaScript's. */
  private key({ sql }: Side): string {
    return this.around.spelling.letterCase === "keep" ? sql : `LOWER(${sql})`;
  }

  private present({ sql, numeric }: Side): string {
    if (numeric) return `(${sql} IS NOT NULL)`;
    const words = missingWords(this.around.spelling).map((word) => `LOWER(${this.writtenText(word).sql})`);
    return `(NOT ${this.around.dialect.isIn(`LOWER(${sql})`, words)})`;
  }

  private means(side: Side, truth: boolean): string {
    if (side.numeric) return `(${side.sql} = ${+truth})`;
    const isMissing = new Set(missingWords(this.around.spelling).map(fold));
    const words = [...flagWords(truth), `${+truth}.0`].filter((word) => !isMissing.has(word));
    return this.around.dialect.isIn(`LOWER(${side.sql})`, words.map(sqlText));
  }

  private noFlag(side: Side): string {
    return `(${this.present(side)} AND NOT (${this.means(side, true)} OR ${this.means(side, false)}))`;
  }

  private asNumber({ sql, numeric, written }: Side): string {
    const { dialect, spelling } = this.around;
    if (numeric) return sql;
    if (written !== undefined) {
      const number = numberIn(written, spelling);
      return Number.isNaN(number) ? this.missingNumber : sqlNumber(number);
    }
    const mark = spelling.decimal ?? "point";
    const bare = plainDigitsSql(dialect.without(sql, ornamentPattern(mark)));
    const castable = `REPLACE(REPLACE(LOWER(${bare}), 'infinity', 'inf'), 'inf', 'Infinity')`;
    const isNumber = `${this.present({ sql, numeric })} AND ${dialect.matches(sql, numberPattern(mark))}`;
    return this.around.compute(`CASE WHEN ${isNumber} THEN TRY_CAST(${castable} AS DOUBLE) END`);
  }

  private order({ operator, left, right, at }: Test & { type: "order" }): string {
    const [a, b] = [this.side(left), this.side(right)];
    if (a.numeric && b.numeric) return `(${a.sql} ${operator} ${b.sql})`;
    if (a.numeric || b.numeric) {
      throw new Mistake(
        at,
        `${operator} compares numbers with text here. If a column is meant, write its name in single quotes and ` +
          "brackets, as in ('credit limit').",
      );
    }
    return `(${this.present(a)} AND ${this.present(b)} AND ${this.key(a)} ${operator} ${this.key(b)})`;
  }

  private among(side: Side, choices: Side[]): string {
    const mayBeFlag = ({ written }: Side) => written === undefined || truthOf(written) !== undefined;
    const byTruth = (choice: Side) => !(side.numeric && choice.numeric) && mayBeFlag(side) && mayBeFlag(choice);
    const plain = choices.filter((choice) => !byTruth(choice));
    const tests = [...this.sameAs(side, plain), ...choices.filter(byTruth).map((flag) => this.sameFlag(side, flag))];
    return `(${tests.join(" OR ")})`;
  }

  private sameAs(side: Side, choices: Side[]): string[] {
    const { isIn } = this.around.dialect;
    const numbers = choices.filter((choice) => side.numeric || choice.numeric).map((choice) => this.asNumber(choice));
    const texts = choices.filter((choice) => !side.numeric && !choice.numeric);
    const tests = numbers.length > 0 ? [isIn(this.asNumber(side), numbers)] : [];
    if (texts.length === 0) return tests;
    const present = texts.every(({ written }) => written !== undefined) ? "" : ` AND ${this.present(side)}`;
    const keys = texts.map((text) => this.key(text));
    return [...tests, `(${isIn(this.key(side), keys)}${present})`];
  }

  /** `F` is a grade as well as a flag word, so truth values count only between flags that are spelt differently. */
  private sameFlag(a: Side, b: Side): string {
    const [same] = this.sameAs(a, [b]);
    const sameTruth = [true, false].map((truth) => `(${this.means(a, truth)} AND ${this.means(b, truth)})`);
    const asSpelt = this.around.inAnyRow(`${this.noFlag(a)} OR ${this.noFlag(b)} OR ${same}`);
    return `(CASE WHEN ${asSpelt} THEN ${same} ELSE ${sameTruth.join(" OR ")} END)`;
  }
}

/** The refusal behind an engine's error, if an expression raised it. */
export function refusalIn(message: string, names: readonly string[]): CutlineError | null {
  const [, column, value] = NO_FLAG.exec(message) ?? [];
  if (names[Number(column)] === undefined) return null;
  return new CutlineError(
    "bad-value",
    `Column ${quote(names[Number(column)])} is used as a condition, but ${quote(value)} is neither true nor false. ` +
      "Compare the column with a value, or use one of true and false, or 1 and 0.",
  );
}
