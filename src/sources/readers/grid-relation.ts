import { CutlineError, quote } from "../../data/error.js";
import {
  ambiguousNumber,
  type DecimalMark,
  EVIDENCE,
  evidenceIn,
  markOf,
  notANumber,
  type Spelling,
} from "../../data/values.js";
import type { Engine, EngineError } from "../engine.js";
import type { Relation, Selection, Want } from "../relation.js";
import { type Grid, type Parsed, SAMPLE_ROWS } from "./grid.js";
import { evidenceSql, numberSql, presentSql, UNEXPECTED_TEXT } from "./number-sql.js";

/** What has been seen of a text column's values: first in a sample, and in all of them if that proves wrong. */
interface Seen {
  evidence: number;
  /** Whether they are numbers with no ornament, or empty. */
  isPlain: boolean;
  isSurveyed: boolean;
}

const PLAIN = /^(-?\d*[.,]?\d+([eE][-+]?\d+)?)?$/;
const UNCONVERTED = /^Error when converting column "c(\d+)"\. Could not convert string "([^"\n]*)" to 'DOUBLE'$/m;
const BOTH_MARKS = EVIDENCE.point | EVIDENCE.comma;

const isText = (evidence: number) => (evidence & EVIDENCE.word) !== 0 || (evidence & BOTH_MARKS) === BOTH_MARKS;

/**
 * Reads a grid's cells as numbers and labels, the same way for every format. Each failure moves it on one step: plain
 * numbers parsed by the scan; then numbers as people write them; then a survey of every value, which settles each column.
 */
export class GridRelation implements Relation {
  readonly file: string;
  readonly names: string[];
  readonly estimatedRows: number;
  private readonly engine: Engine;
  private readonly grid: Grid;
  private readonly spelling: Spelling;
  private readonly place: string;
  private readonly seen = new Map<number, Seen>();
  private scanParses: boolean;

  /** Messages about a value name the file if it `isOneOfMany`. */
  constructor(engine: Engine, grid: Grid, spelling: Spelling, isOneOfMany: boolean) {
    this.engine = engine;
    this.grid = grid;
    this.spelling = spelling;
    this.file = grid.file;
    this.names = grid.names;
    this.estimatedRows = grid.estimatedRows;
    this.place = isOneOfMany ? ` of ${quote(grid.file)}` : "";
    this.scanParses = grid.canParse === true && !spelling.missing;
  }

  async select(wants: Want[]): Promise<Selection> {
    await this.sample(this.toParse(wants).filter((column) => !this.seen.has(column)));
    // Where the sample has already shown that a column cannot be read, there is no use in starting.
    const doubtful = wants.filter((want) => this.isNumeric(want) && this.isDoubtful(want.column));
    if (doubtful.length > 0) await this.settle(doubtful);
    const numeric = wants.map((want) => this.isNumeric(want));
    const parsed = this.parsedByScan(wants);
    const values = wants.map(({ column, as }, i) => {
      const { text, original = text } = this.grid.columns[column];
      if (!numeric[i]) return as === "original" ? original : text;
      return parsed.columns.includes(column) ? text : this.numberOf(column);
    });
    const inner = values.map((value, i) => `${value} AS u${i}`).join(", ") || "1";
    const needsNulls = (i: number) => numeric[i] && !(wants[i].allowsNaN && !this.spelling.missing);
    const outer =
      wants.map((_, i) => `${needsNulls(i) ? presentSql(`u${i}`, this.spelling) : `u${i}`} AS v${i}`).join(", ") || "1";
    const scan = this.grid.scan(unique(wants), parsed);
    return { sql: `SELECT ${outer} FROM (SELECT ${inner} FROM ${scan})`, numeric };
  }

  async recover({ message }: EngineError, wants: Want[]): Promise<boolean> {
    if (this.scanParses && /^Conversion Error: CSV/.test(message)) {
      // A word settles its column at once, where a survey of every value would take several passes.
      const [, column, text = ""] = UNCONVERTED.exec(message) ?? [];
      const seen = this.seen.get(Number(column));
      if (seen && evidenceIn([text], this.spelling) === EVIDENCE.word) seen.evidence |= EVIDENCE.word;
      this.scanParses = false;
      return true;
    }
    if (await this.grid.recover?.(message)) return true;
    return message.includes(UNEXPECTED_TEXT) && this.settle(wants.filter((want) => this.isNumeric(want)));
  }

  async count(): Promise<number> {
    const [{ rows }] = await this.query<{ rows: number }>(() => `SELECT count(*) AS rows FROM ${this.grid.scan([])}`);
    return rows;
  }

  async locate(row: number): Promise<string> {
    return `row ${await this.grid.rowNumber(row)}${this.place}`;
  }

  /** The text columns that may have to be read as numbers. */
  private toParse(wants: Want[]): number[] {
    const numbers = wants.filter(({ as }) => as === "number" || as === "label");
    return unique(numbers).filter((column) => this.grid.columns[column].holds === "text");
  }

  private isNumeric({ column, as }: Want): boolean {
    if (as !== "label") return as === "number";
    const { holds } = this.grid.columns[column];
    return holds === "text" ? !isText(this.evidence(column)) : holds === "numbers";
  }

  private evidence = (column: number): number => this.seen.get(column)?.evidence ?? 0;

  private mark = (column: number): DecimalMark | undefined =>
    markOf(this.evidence(column)) ?? this.spelling.decimal ?? this.grid.impliedMark;

  private isDoubtful = (column: number): boolean =>
    isText(this.evidence(column)) || ((this.evidence(column) & EVIDENCE.eitherMark) !== 0 && !this.mark(column));

  /** The cells of a text column that the file does not store as numbers. */
  private written(column: number): string {
    const { text, number } = this.grid.columns[column];
    return number ? `(CASE WHEN ${number} IS NULL THEN ${text} END)` : text;
  }

  private numberOf(column: number): string {
    const { holds, text, number } = this.grid.columns[column];
    if (holds !== "text") return number as string;
    const converted = numberSql(text, this.mark(column), this.spelling);
    return number ? `coalesce(${number}, ${converted})` : converted;
  }

  /** A scan has one decimal mark, and gives a column in one form. */
  private parsedByScan(wants: Want[]): Parsed {
    const asText = new Set(unique(wants.filter((want) => !this.isNumeric(want))));
    const plain = this.toParse(wants).filter(
      (column) => this.scanParses && this.seen.get(column)?.isPlain && !asText.has(column),
    );
    const mark = plain.some((column) => this.mark(column) === "comma") ? "comma" : "point";
    return { columns: plain.filter((column) => (this.mark(column) ?? "point") === mark), mark };
  }

  private async sample(columns: number[]): Promise<void> {
    if (columns.length === 0) return;
    const cells = () => columns.map((column) => `coalesce(${this.written(column)}, '') AS "${column}"`);
    const rows: Record<number, string>[] =
      this.grid.sample ??
      (await this.query(() => `SELECT ${cells()} FROM ${this.grid.scan(columns)} LIMIT ${SAMPLE_ROWS}`));
    for (const column of columns) {
      const texts = [...new Set(rows.map((row) => row[column] ?? ""))];
      const evidence = evidenceIn(texts, this.spelling);
      const isPlain =
        texts.every((text) => PLAIN.test(text)) && !(evidence & EVIDENCE.eitherMark && !(evidence & EVIDENCE.comma));
      this.seen.set(column, { evidence, isPlain, isSurveyed: false });
    }
  }

  /** Surveys every value of these columns in one pass, and refuses those that cannot be read. False if nothing is new. */
  private async settle(wants: Want[]): Promise<boolean> {
    const columns = this.toParse(wants).filter((column) => !this.seen.get(column)?.isSurveyed);
    // A word in the sample needs no survey to be refused.
    for (const { column, as } of wants) {
      if (as === "number" && this.evidence(column) & EVIDENCE.word) throw await this.refusal(column);
    }
    if (columns.length > 0) {
      const found = columns.map(
        (column) => `bit_or(${evidenceSql(this.written(column), this.spelling)}) AS "${column}"`,
      );
      const [all] = await this.query<Record<number, number>>(() => `SELECT ${found} FROM ${this.grid.scan(columns)}`);
      for (const column of columns)
        this.seen.set(column, { evidence: all[column] ?? 0, isPlain: false, isSurveyed: true });
    }
    const unreadable = wants.find((want) => this.isNumeric(want) && this.isDoubtful(want.column));
    if (unreadable) throw await this.refusal(unreadable.column);
    return columns.length > 0;
  }

  private async refusal(column: number): Promise<CutlineError> {
    const name = this.names[column];
    const evidence = this.evidence(column);
    if (evidence & EVIDENCE.word) return notANumber(name, ...(await this.first(column, EVIDENCE.word)));
    if (!isText(evidence)) return ambiguousNumber(name, ...(await this.first(column, EVIDENCE.eitherMark)));
    const [pointPlace, point] = await this.first(column, EVIDENCE.point);
    const [commaPlace, comma] = await this.first(column, EVIDENCE.comma);
    return new CutlineError(
      "bad-value",
      `Column ${quote(name)} has a decimal point in ${pointPlace} (${quote(point)}) and a decimal comma in ` +
        `${commaPlace} (${quote(comma)}). Write all of its numbers the same way.`,
    );
  }

  private async first(column: number, evidence: number): Promise<[place: string, value: string]> {
    const numbered = () =>
      `SELECT row_number() OVER () - 1 AS row, ${this.written(column)} AS value FROM ${this.grid.scan([column])}`;
    const [{ row, value }] = await this.query<{ row: number; value: string }>(
      () => `FROM (${numbered()}) WHERE ${evidenceSql("value", this.spelling)} = ${evidence} LIMIT 1`,
    );
    return [await this.locate(row), value];
  }

  private async query<Row>(sql: () => string): Promise<Row[]> {
    for (;;) {
      try {
        return await this.engine.rows<Row>(sql());
      } catch (error) {
        if (!(await this.grid.recover?.(String((error as Error).message)))) throw error;
      }
    }
  }
}

const unique = (wants: Want[]) => [...new Set(wants.map((want) => want.column))];
