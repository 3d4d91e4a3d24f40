import { CutlineError } from "../data/error.js";
import type { Column, Field, Formula, Table } from "../data/table.js";
import { namesIn } from "../expressions/field.js";
import { sum } from "../measures/ratio.js";
import { awaiting, type Work } from "../work/work.js";
import { copyColumns } from "./copy.js";
import { EngineError } from "./engine.js";
import { type FieldQuery, formulaOf, projectionOf } from "./projection.js";
import { openGrid } from "./readers/formats.js";
import { GridRelation } from "./readers/grid-relation.js";
import { damaged, FILE_LIMITS } from "./readers/limits.js";
import { expandPatterns } from "./readers/patterns.js";
import type { ReadOptions, Relation, Want } from "./relation.js";
import type { Session } from "./session.js";
import { type Part, partsOf, selectAll, wantsOf } from "./union.js";

/** The rows of one or more files. */
export class FileTable implements Table {
  readonly names: string[];
  readonly estimatedRows: number;
  readonly namesIn = namesIn;
  private readonly session: Session;
  private readonly parts: Part[];
  private readonly options: ReadOptions;

  private constructor(session: Session, relations: Relation[], options: ReadOptions) {
    this.options = options;
    this.session = session;
    this.parts = partsOf(relations);
    this.names = relations[0].names;
    this.estimatedRows = sum(relations.map((relation) => relation.estimatedRows));
  }

  /** `wanted` are the columns and expressions that the user named: they tell a header from a title above it. */
  static async open(session: Session, files: string[], options: ReadOptions, wanted: string[]): Promise<FileTable> {
    const all = expandPatterns(files);
    if (all.length > FILE_LIMITS.files) {
      const message = `There are ${all.length} files, and the limit is ${FILE_LIMITS.files}. Join some of them first.`;
      throw new CutlineError("too-large", message);
    }
    const hints = wanted.flatMap((source) => [source, ...namesIn(source)]);
    const relations: Relation[] = [];
    for (const file of all) {
      // The first file's columns are the best guide to the header of the others.
      const grid = await openGrid(session, file, options, relations[0]?.names ?? hints);
      relations.push(new GridRelation(session.engine, grid, options, all.length > 1));
    }
    return new FileTable(session, relations, options);
  }

  read(fields: Field[]): Work<Column[]> {
    const copy = (query: FieldQuery) => copyColumns(this.session, query, fields, this.estimatedRows);
    return awaiting(this.withQuery(fields, copy, { allowsNaN: true }));
  }

  /**
   * Lets `use` run a query of the fields. Where a file turns out to need more careful reading, `use` fails and is
   * called again, so it must start afresh each time.
   */
  async withQuery<Result>(
    fields: Field[],
    use: (query: FieldQuery) => Promise<Result>,
    { originals = false, allowsNaN = false } = {},
  ): Promise<Result> {
    const projection = projectionOf(this.names, fields, this.options, originals);
    const wants = projection.wants.map((want) => ({ ...want, allowsNaN: allowsNaN && projection.onlyCopies }));
    for (;;) {
      try {
        const selection = await selectAll(this.parts, wants);
        return await use(await projection.inOrder(selection, (sql) => this.session.engine.rows(sql)));
      } catch (error) {
        const refusal = error instanceof EngineError && projection.refusalIn(error.message);
        if (refusal) throw refusal;
        if (!(await this.recover(error, wants))) throw error;
      }
    }
  }

  formula(field: Field): Formula {
    return formulaOf(this.names, field, this.options);
  }

  *locate(row: number): Work<string> {
    let left = row;
    for (const { relation } of this.parts.slice(0, -1)) {
      const rows = yield* awaiting(relation.count());
      if (left < rows) return yield* awaiting(relation.locate(left));
      left -= rows;
    }
    return yield* awaiting(this.parts[this.parts.length - 1].relation.locate(left));
  }

  /** Whether a new query may do better. A failure that cannot be laid at a file's door is left as it is. */
  private async recover(error: unknown, wants: Want[]): Promise<boolean> {
    if (!(error instanceof EngineError)) return false;
    if (this.parts.length === 1 && (await this.parts[0].relation.recover(error, wants))) return true;
    let hasChanged = false;
    for (const part of this.parts) {
      while (!(await this.readsAlone(part.relation, wantsOf(part, wants)))) hasChanged = true;
    }
    return hasChanged;
  }

  /** Reads one file by itself. False if that failed but may now do better. */
  private async readsAlone(relation: Relation, wants: Want[]): Promise<boolean> {
    try {
      await this.session.engine.run(`SELECT max(hash(COLUMNS(*))) FROM (${(await relation.select(wants)).sql})`);
      return true;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (await relation.recover(error, wants)) return false;
      throw damaged(relation.file, "file", error.message.split("\n")[0].slice(0, 200));
    }
  }
}
