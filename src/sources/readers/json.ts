import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { CutlineError, quote } from "../../data/error.js";
import { sqlText } from "../../data/formulas.js";
import { type Engine, EngineError, sqlPath } from "../engine.js";
import type { Session } from "../session.js";
import { gridOfCells, gridOfSheet } from "./cells.js";
import { hasMark } from "./encoding.js";
import { type Grid, type GridColumn, SAMPLE_ROWS } from "./grid.js";
import { bytesAt, type Input, scratchInput } from "./input.js";
import { checkWidth, damaged, emptyFile, FILE_LIMITS, megabytes, tooLarge } from "./limits.js";

const END_BYTES = 4096;

type Json = Record<string, unknown>;

/** A key, or null for what is no object, with the first row that has it. */
interface Key {
  name: string | null;
  row: number;
}

/** An array of objects, or one object per line, is read by DuckDB. Any row may bring a new key or another type. */
export async function openJson(session: Session, given: Input, wanted: string[]): Promise<Grid> {
  const input = hasMark(given.head)
    ? await scratchInput(session, given.file, createReadStream(given.path, { start: 3 }))
    : given;
  const { file, path } = input;
  const start = input.head.toString().trimStart();
  if (/^\[\s*\[/.test(start) || isOneTable(start)) return openDocument(session, input, wanted);
  const isArray = start.startsWith("[");
  // DuckDB does not notice an array that is cut short between two objects.
  const end = bytesAt(path, Math.max(0, input.size - END_BYTES), END_BYTES)
    .toString()
    .trimEnd();
  if (isArray && !end.endsWith("]")) throw damaged(file, "JSON file", "its array is not closed");
  const { objects, keys, rows } = await survey(
    session,
    input,
    isArray ? ["array"] : ["newline_delimited", "unstructured"],
  );
  const stray = keys.find(({ name }) => name === null);
  if (stray) throw notATable(`${quote(file)}, row ${stray.row} is not an object.`);
  if (keys.length === 0) throw emptyFile(file);
  const names = keys.map(({ name }) => name as string);
  checkWidth(file, names.length);
  const pointer = (column: number) => sqlText(`/${names[column].replaceAll("~", "~0").replaceAll("/", "~1")}`);
  return {
    file,
    names,
    estimatedRows: rows,
    columns: names.map((_, column) => columnOf(`j${column}`)),
    scan(used) {
      if (used.length === 0) return objects;
      const values = used.map((column, i) => `found[${i + 1}]::VARCHAR AS j${column}`);
      return `(SELECT ${values} FROM (SELECT json_extract(json, [${used.map(pointer)}]) AS found FROM ${objects}))`;
    },
    rowNumber: async (row) => row + 1,
  };
}

/** Goes through every row, in the first of the formats that fits. Only one object to a line can be read on every core. */
async function survey({ engine }: Session, { file, path }: Input, formats: string[]) {
  let reason: string | undefined;
  for (const format of formats) {
    const objects = `read_json_objects(${sqlPath(path)}, format = '${format}', compression = 'uncompressed', hive_partitioning = false)`;
    try {
      return { objects, ...(await keysOf(engine, objects)) };
    } catch (error) {
      if (!(error instanceof EngineError) || !error.message.startsWith("Invalid Input")) throw error;
      reason = /at byte \d+ in record\/value \d+/.exec(error.message)?.[0];
    }
  }
  throw damaged(file, "JSON file", reason);
}

/** The keys in the order in which they come. Numbering rows takes one core, so the first rows serve if they have all. */
async function keysOf(engine: Engine, objects: string): Promise<{ keys: Key[]; rows: number }> {
  const names = "CASE WHEN starts_with(json, '{') THEN json_keys(json) ELSE [NULL] END AS names";
  const [{ count, rows }] = await engine.rows<{ count: number; rows: number }>(
    `WITH shapes AS MATERIALIZED (SELECT ${names}, count(*) AS rows FROM ${objects} GROUP BY names)
     SELECT (SELECT count(*) FROM (SELECT DISTINCT unnest(names) FROM shapes)) AS count, sum(rows)::DOUBLE AS rows FROM shapes`,
  );
  const keysIn = (source: string) =>
    engine.rows<Key>(
      `SELECT name, min(row) AS row
       FROM (SELECT row, unnest(names) AS name, generate_subscripts(names, 1) AS position
         FROM (SELECT row_number() OVER () AS row, ${names} FROM ${source}))
       GROUP BY name ORDER BY min(row * 1e6 + position) LIMIT ${FILE_LIMITS.columns + 1}`,
    );
  const first = await keysIn(`(FROM ${objects} LIMIT ${SAMPLE_ROWS})`);
  return { keys: first.length === count ? first : await keysIn(objects), rows };
}

const columnOf = (json: string): GridColumn => ({
  holds: "text",
  text: `(CASE WHEN starts_with(${json}, '"') THEN nullif(${json} ->> '$', '') ELSE nullif(${json}, 'null') END)`,
  number: `TRY_CAST(${json} AS DOUBLE)`,
});

/** Whether the text is one object that holds a table, rather than the first of many rows. */
const isOneTable = (start: string) => /^\{[\s\S]*?"\s*:\s*[[{]/.test(start) && !/\}\s*\{/.test(start);

const notATable = (problem: string) =>
  new CutlineError("bad-file", `${problem} Write the table as an array of objects, or as one object per line.`);

const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The other shapes that R, pandas and web services give a table. */
async function openDocument(session: Session, { file, path, size }: Input, wanted: string[]): Promise<Grid> {
  if (size > FILE_LIMITS.documentBytes) {
    throw tooLarge(
      file,
      `is one JSON value of more than ${megabytes(FILE_LIMITS.documentBytes)}`,
      "Write one object per line.",
    );
  }
  const document = await readFile(path, "utf8")
    .then((text): Json | unknown[] => JSON.parse(text))
    .catch((error) => {
      throw damaged(file, "JSON file", error.message);
    });
  if (Array.isArray(document)) {
    if (document.every(Array.isArray)) return gridOfSheet(session, file, document, wanted);
    throw notATable(`${quote(file)} mixes arrays with other values.`);
  }
  const { columns, data } = document;
  if (
    Array.isArray(columns) &&
    Array.isArray(data) &&
    data.every((row) => Array.isArray(row) && row.length === columns.length)
  ) {
    return gridOfCells(session, file, columns.map(String), data);
  }
  const values = Object.values(document);
  const tables = values.filter(
    (value): value is Json[] => Array.isArray(value) && value.length > 0 && value.every(isObject),
  );
  if (tables.length === 1) return gridOfCells(session, file, ...spread(tables[0]));
  const areColumns =
    values.every(isObject) ||
    values.every((list) => Array.isArray(list) && list.length === (values[0] as unknown[]).length);
  if (tables.length > 1 || !areColumns) throw notATable(`${quote(file)} holds no single table.`);
  const [positions, lists] = spread(values as Json[]);
  return gridOfCells(
    session,
    file,
    Object.keys(document),
    positions.map((_, row) => lists.map((list) => list[row])),
  );
}

/** Every key that the objects have, and each object's values for those. */
function spread(objects: Json[]): [keys: string[], values: unknown[][]] {
  const keys = [...new Set(objects.flatMap(Object.keys))];
  return [keys, objects.map((object) => keys.map((key) => (Object.hasOwn(object, key) ? object[key] : null)))];
}
