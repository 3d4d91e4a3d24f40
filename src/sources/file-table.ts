import { CutlineError, quote } from "../data/error.js";
import type { Column, Field, Formula, Table } from "../data/table.js";
import { sum } from "../measures/ratio.js";
import { awaiting, type Work } from "../work/work.js";
import { copyColumns } from "./copy.js";
import { EngineError } from "./engine.js";
import { openRelation } from "./formats.js";
import { type FieldQuery, formulaOf, projectionOf } from "./projection.js";
import type { ReadOptions, Relation } from "./relation.js";
import type { Session } from "./session.js";

/** The rows of one or more files. */
export class FileTable implements Table {
  readonly names: string[];
  readonly estimatedRows: number;
  private readonly session: Session;
  private readonly relations: Relation[];
  private readonly options: ReadOptions;

  private constructor(session: Session, relations: Relation[], options: ReadOptions) {
    this.options = options;
    this.session = session;
    this.relations = relations;
    this.names = relations[0].names;
    this.estimatedRows = sum(relations.map((relation) => relation.estimatedRows));
  }

  /** `wanted` are the columns and expressions that the user named: they tell a header from a title above it. */
  static async open(session: Session, files: string[], options: ReadOptions, wanted: string[]): Promise<FileTable> {
    if (files.length !== 1) throw new CutlineError("bad-option", "Name one file to read.");
    return new FileTable(session, [await openRelation(session, files[0], options, wanted)], options);
  }

  read(fields: Field[]): Work<Column[]> {
    return awaiting(this.withQuery(fields, (query) => copyColumns(this.session, query, fields, this.estimatedRows)));
  }

  /**
   * Lets `use` run a query of the fields. Where a file turns out to need more careful reading, `use` fails and is
   * called again, so it must start afresh each time.
   */
  async withQuery<Result>(
    fields: Field[],
    use: (query: FieldQuery) => Promise<Result>,
    { originals = false } = {},
  ): Promise<Result> {
    const projection = projectionOf(this.names, fields, this.options, originals);
    const [relation] = this.relations;
    for (;;) {
      try {
        return await use(projection.over(await relation.select(projection.wants)));
      } catch (error) {
        if (!(error instanceof EngineError)) throw error;
        if (await relation.recover(error, projection.wants)) continue;
        throw new CutlineError("bad-file", `${quote(relation.file)} cannot be read: ${error.message.split("\n")[0]}`);
      }
    }
  }

  formula(field: Field): Formula {
    return formulaOf(this.names, field);
  }

  *locate(row: number): Work<string> {
    return `row ${yield* awaiting(this.relations[0].rowNumber(row))}`;
  }
}
