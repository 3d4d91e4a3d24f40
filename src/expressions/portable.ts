import { sqlName, sqlText } from "../data/formulas.js";
import { fold, tidy } from "../data/names.js";
import { flagWords, type Spelling } from "../data/values.js";
import { numberIn } from "./check.js";
import { SqlWriter, type Test } from "./sql.js";
import type { ColumnTerm, Value } from "./terms.js";

const LONGEST_REPEAT = 500;

/** SQL for the user's own database, where columns have their proper types and a missing value is NULL. */
export class PortableWriter extends SqlWriter {
  protected readonly missingNumber = "NULL";
  private readonly names: readonly string[];
  private readonly spelling: Spelling;
  private shared = 0;

  constructor(names: readonly string[], spelling: Spelling) {
    super();
    this.names = names;
    this.spelling = spelling;
  }

  protected column({ column }: ColumnTerm): string {
    return sqlName(this.names[column].trim());
  }

  protected holdsNumbers({ as }: ColumnTerm): boolean {
    return as !== "text";
  }

  protected number(value: Value): string {
    return this.value(value);
  }

  protected asText(sql: string): string {
    return `CAST(${sql} AS VARCHAR(4000))`;
  }

  protected share(sql: string, use: (operand: string) => string): string {
    if (sql.length <= LONGEST_REPEAT) return use(sql);
    const table = `shared_${++this.shared}`;
    return `(SELECT ${use(`${table}.${table}_value`)} FROM (SELECT ${sql} AS ${table}_value) AS ${table})`;
  }

  protected test(test: Test): string {
    switch (test.type) {
      case "null":
        return `(${this.value(test.operand)} IS NULL)`;
      case "order":
        return `(${this.value(test.left)} ${test.operator} ${this.value(test.right)})`;
      case "flag":
        return this.means(test.operand, true, false);
      case "means":
        return this.means(test.operand, test.value, test.negated);
      case "among":
        return this.among(test);
    }
  }

  private means(operand: Value, truth: boolean, negated: boolean): string {
    const words = [...flagWords(truth), `${+truth}.0`];
    return isIn(`LOWER(TRIM(${this.text(operand)}))`, [...new Set(words)].map(sqlText), negated);
  }

  private among({ operand, choices, negated }: Test & { type: "among" }): string {
    const hasWords = choices.some(
      (choice) => choice.type === "text" && Number.isNaN(numberIn(choice.value, this.spelling)),
    );
    if (!hasWords)
      return isIn(
        this.value(operand),
        choices.map((choice) => this.value(choice)),
        negated,
      );
    const keep = this.spelling.letterCase === "keep";
    const key = (value: Value) => {
      if (value.type === "text") return sqlText(keep ? tidy(value.value) : fold(value.value));
      return keep ? `TRIM(${this.text(value)})` : `LOWER(TRIM(${this.text(value)}))`;
    };
    return isIn(key(operand), choices.map(key), negated);
  }
}

function isIn(operand: string, choices: string[], negated: boolean): string {
  if (choices.length === 1) return `(${operand} ${negated ? "<>" : "="} ${choices[0]})`;
  return `(${operand} ${negated ? "NOT IN" : "IN"} (${choices.join(", ")}))`;
}
