import { tooManyValues } from "../data/limits.js";
import { type Column, entriesOf, type Field, isNumbers } from "../data/table.js";
import { type Chunk, numbersOf } from "./chunks.js";
import { Dictionary, fingerprintSql } from "./dictionary.js";
import type { FieldQuery } from "./projection.js";
import type { Session } from "./session.js";

/** Copies a query's vectors straight into typed arrays that every thread can see. */
class Copier {
  readonly sql: string;
  rows = 0;
  private readonly fields: Field[];
  private readonly dictionaries: (Dictionary | null)[];
  private columns: Column[];

  constructor(query: FieldQuery, fields: Field[], room: number) {
    this.fields = fields;
    this.dictionaries = query.numeric.map((numeric) => (numeric ? null : new Dictionary()));
    this.columns = this.allocate(room);
    const selected = query.numeric.map((numeric, i) => (numeric ? `f${i}` : `f${i}, ${fingerprintSql(`f${i}`)}`));
    this.sql = `SELECT ${selected.join(", ")} FROM (${query.sql})`;
  }

  add(chunk: Chunk): void {
    if (this.rows + chunk.rows > entriesOf(this.columns[0]).length) {
      const filled = this.filled();
      this.columns = this.allocate(2 * (this.rows + chunk.rows));
      for (const [index, column] of this.columns.entries()) entriesOf(column).set(entriesOf(filled[index]));
    }
    let vector = 0;
    for (const [index, column] of this.columns.entries()) {
      if (isNumbers(column)) copyInto(column, numbersOf(chunk, vector), this.rows);
      else {
        const { source, flag, limit = Infinity } = this.fields[index];
        this.dictionaries[index]?.encode(chunk, vector, column.codes, this.rows);
        if (column.values.length > limit) throw tooManyValues(source, flag, limit);
      }
      vector += isNumbers(column) ? 1 : 2;
    }
    this.rows += chunk.rows;
  }

  filled(): Column[] {
    return this.columns.map((column, index) => {
      if (isNumbers(column)) return column.subarray(0, this.rows);
      return {
        ...column,
        codes: column.codes.subarray(0, this.rows),
        isComplete: this.dictionaries[index]?.isComplete,
      };
    });
  }

  private allocate(rows: number): Column[] {
    return this.dictionaries.map((dictionary) =>
      dictionary
        ? { codes: new Int32Array(new SharedArrayBuffer(4 * rows)), values: dictionary.values }
        : new Float64Array(new SharedArrayBuffer(8 * rows)),
    );
  }
}

/** `set` would fill shared memory a word at a time. */
function copyInto(column: Float64Array, numbers: Float64Array, row: number): void {
  const bytesOf = ({ buffer, byteOffset }: Float64Array, start: number) =>
    Buffer.from(buffer, byteOffset + 8 * start, numbers.byteLength);
  bytesOf(numbers, 0).copy(bytesOf(column, row));
}

/** Pages that are never written cost nothing, so room is taken generously rather than grown. */
const SPARE_ROOM = 1.25;

const reportReading = (session: Session, rows: number, estimatedRows: number) =>
  session.onProgress?.({ stage: "Reading", fraction: Math.min(rows / estimatedRows, 1) });

/** All of a query's rows. */
export async function copyColumns(
  session: Session,
  query: FieldQuery,
  fields: Field[],
  estimatedRows: number,
): Promise<Column[]> {
  const copier = new Copier(query, fields, Math.ceil(SPARE_ROOM * estimatedRows));
  await session.engine.stream(copier.sql, (chunk) => {
    copier.add(chunk);
    reportReading(session, copier.rows, estimatedRows);
  });
  return copier.filled();
}

const ROWS_PER_BATCH = 32_768;

/** Hands over a query's rows a batch at a time, in arrays that are then reused, and gives their number. */
export async function streamColumns(
  session: Session,
  query: FieldQuery,
  fields: Field[],
  estimatedRows: number,
  onBatch: (columns: Column[]) => Promise<void>,
): Promise<number> {
  const copier = new Copier(query, fields, ROWS_PER_BATCH);
  let rows = 0;
  const flush = async () => {
    await onBatch(copier.filled());
    rows += copier.rows;
    copier.rows = 0;
    reportReading(session, rows, estimatedRows);
  };
  await session.engine.stream(copier.sql, async (chunk) => {
    if (copier.rows + chunk.rows > ROWS_PER_BATCH) await flush();
    copier.add(chunk);
  });
  await flush();
  return rows;
}
