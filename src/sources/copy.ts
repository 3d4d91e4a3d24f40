import { tooManyValues } from "../data/limits.js";
import type { Column, Field } from "../data/table.js";
import { Dictionary, fingerprintSql } from "./dictionary.js";
import { numbersOf } from "./engine.js";
import type { FieldQuery } from "./projection.js";
import type { Session } from "./session.js";

/** Pages that are never written cost nothing, so room is taken generously rather than grown. */
const SPARE_ROOM = 1.25;

/** Copies a query's vectors straight into typed arrays that every thread can see. */
export async function copyColumns(
  session: Session,
  query: FieldQuery,
  fields: Field[],
  estimatedRows: number,
): Promise<Column[]> {
  const dictionaries = query.numeric.map((numeric) => (numeric ? null : new Dictionary()));
  const allocate = (rows: number) =>
    dictionaries.map((text) =>
      text ? new Int32Array(new SharedArrayBuffer(4 * rows)) : new Float64Array(new SharedArrayBuffer(8 * rows)),
    );
  const selected = dictionaries.map((text, index) =>
    text ? `f${index}, ${fingerprintSql(`f${index}`)}` : `f${index}`,
  );
  let arrays = allocate(Math.ceil(SPARE_ROOM * estimatedRows));
  let rows = 0;

  await session.engine.stream(`SELECT ${selected.join(", ")} FROM (${query.sql})`, (chunk) => {
    if (rows + chunk.rows > arrays[0].length) {
      const filled = arrays;
      arrays = allocate(2 * (rows + chunk.rows));
      for (const [index, array] of arrays.entries()) array.set(filled[index].subarray(0, rows));
    }
    let column = 0;
    for (const [index, dictionary] of dictionaries.entries()) {
      if (dictionary) {
        const { source, flag, limit = Infinity } = fields[index];
        dictionary.encode(chunk, column, arrays[index] as Int32Array, rows);
        if (dictionary.values.length > limit) throw tooManyValues(source, flag, limit);
      } else arrays[index].set(numbersOf(chunk, column), rows);
      column += dictionary ? 2 : 1;
    }
    rows += chunk.rows;
    session.onProgress?.({ stage: "Reading", fraction: Math.min(rows / estimatedRows, 1) });
  });

  return dictionaries.map((dictionary, index) => {
    const filled = arrays[index].subarray(0, rows);
    return dictionary ? { codes: filled as Int32Array, values: dictionary.values } : (filled as Float64Array);
  });
}
