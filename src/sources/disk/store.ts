import { sqlText } from "../../data/formulas.js";
import type { Field } from "../../data/table.js";
import { rowGroupSize, sqlPath } from "../engine.js";
import type { FileTable } from "../file-table.js";
import type { Session } from "../session.js";
import { type Database, numberOf, sqlDouble, type Value } from "../sql/database.js";

/** A writing thread holds a whole row group, so a wide table gets shorter ones. */
const VALUES_PER_ROW_GROUP = 2 ** 19;

/**
 * Copies the fields to the private folder, so that files are parsed and expressions computed only once, and every pass
 * sees the same rows. The table also has each row's `position`, from 0.
 */
export async function storeFields(session: Session, files: FileTable, fields: Field[]): Promise<Database> {
  const { engine, onProgress } = session;
  const path = session.scratchPath(".parquet");
  const rowGroup = rowGroupSize(VALUES_PER_ROW_GROUP, fields.length);
  onProgress?.({ stage: "Reading", fraction: null });
  const numeric = await files.withQuery(fields, async (query) => {
    // Adding zero turns -0 into 0.
    const columns = query.numeric.map((numeric, i) => (numeric ? `nullif(f${i}, 'NaN') + 0e0 AS f${i}` : `f${i}`));
    await engine.run(`COPY (SELECT ${columns.join(", ")} FROM (${query.sql})) TO ${sqlText(path)}
      (FORMAT parquet, COMPRESSION uncompressed, ROW_GROUP_SIZE ${rowGroup}, DICTIONARY_SIZE_LIMIT 2048)`);
    return query.numeric;
  });

  const select: Database["select"] = async (columns, from, stage) => {
    onProgress?.({ stage, fraction: null });
    const texts = columns.map((column) => `CAST(${column} AS VARCHAR)`);
    const rows = await engine.rows<{ texts: Value[] }>(`SELECT [${texts.join(", ")}] AS texts FROM ${from}`);
    return rows.map((row) => row.texts);
  };
  return {
    table: `(SELECT *, file_row_number AS position FROM read_parquet(${sqlPath(path)}, hive_partitioning = false))`,
    ...{ fields, numeric, select },
    sum: (term) => `fsum(${term})`,
    distinct: (column) => `approx_count_distinct(${column})`,
    lookUp: (text, keys, numbers) =>
      `[${numbers.map(sqlDouble)}][enum_code(TRY_CAST(${text} AS ENUM(${keys.map(sqlText)})))::INTEGER + 1]`,
    async first(value, from, order) {
      const sorted = `${from} ORDER BY ${[...order, "position"]} LIMIT 1`;
      const [[found, position]] = await select([value, "position"], sorted, "Checking rows");
      return { value: found, place: await session.run(files.locate(numberOf(position))) };
    },
    changed: () => new Error(`The temporary file ${path} changed while it was in use.`),
  };
}
