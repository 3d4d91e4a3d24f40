import { CutlineError, quote } from "../../data/error.js";
import { sqlName, sqlText } from "../../data/formulas.js";
import { fold } from "../../data/names.js";
import {
  missingWords,
  notANumber,
  numberPattern,
  ornamentPattern,
  parseNumber,
  type Spelling,
} from "../../data/values.js";
import { plainDigitsSql, trimmedSql } from "../../expressions/text-sql.js";
import type { Selection, Want } from "../relation.js";
import { sqlDouble } from "../sql/database.js";
import type { Answer, Client } from "./client.js";

/** A table has no order, so its rows have no numbers. */
export const SOME_ROW = "in a row of the table";

const PART = '("(?:[^"]|"")+"|[^".\\s]+)';
const TABLE_NAME = new RegExp(`^${PART}\\.${PART}\\.${PART}$`);

const NUMBER_TYPES = /^(tinyint|smallint|integer|bigint|real|double|decimal)\b/;
const TEXT_TYPES = /^(varchar|char)\b/;
const UNUSABLE_TYPES = /^(array|map|row|varbinary)\b/;

export interface TrinoTable {
  /** As the user wrote it. */
  name: string;
  /** As SQL writes it. */
  sql: string;
  columns: Answer["columns"];
}

export async function openTable(client: Client, given: string[]): Promise<TrinoTable> {
  const parts = given.length === 1 ? TABLE_NAME.exec(given[0].trim())?.slice(1) : undefined;
  if (!parts) {
    throw new CutlineError(
      "bad-option",
      `With --trino, name one table as catalog.schema.table, not ${quote(given.join(" "))}. ` +
        "Put a part that holds a dot or a space in double quotes.",
    );
  }
  const sql = parts.map((part) => (part.startsWith('"') ? part : sqlName(part))).join(".");
  const { columns } = await client.query(`SELECT * FROM ${sql} LIMIT 0`, "Finding the table");
  return { name: given[0], sql, columns };
}

/** The wanted columns, as a file's `Relation` would give them. */
export async function selectionOf(
  client: Client,
  table: TrinoTable,
  wants: Want[],
  spelling: Spelling,
): Promise<Selection> {
  const values: string[] = [];
  const numeric: boolean[] = [];
  for (const [index, { column, as }] of wants.entries()) {
    const { name, type } = table.columns[column];
    const text = `CAST(${sqlName(name)} AS VARCHAR)`;
    let number: string | null = null;
    if (as !== "text" && (NUMBER_TYPES.test(type) || (as === "number" && type === "boolean"))) {
      number = `CAST(${sqlName(name)} AS DOUBLE)`;
    } else if (as !== "text" && TEXT_TYPES.test(type)) {
      const stray = await strayText(client, table, text, spelling);
      if (stray !== undefined && as === "number") throw strayError(name, stray, spelling);
      if (stray === undefined) number = parsedSql(text, spelling);
    } else if (as === "number" || UNUSABLE_TYPES.test(type)) {
      throw new CutlineError(
        "bad-value",
        `Column ${quote(name)} has the type ${quote(type)}, which cannot be read as ${as === "number" ? "a number" : "a class"}. ` +
          "Name another column, or convert it in a view.",
      );
    }
    values.push(`${number ? withoutCodes(number, spelling) : text} AS v${index}`);
    numeric.push(number !== null);
  }
  return { sql: `SELECT ${values.join(", ") || "1 AS v0"} FROM ${table.sql}`, numeric };
}

/** NULL for the numbers that stand for a missing value, such as -999. */
const withoutCodes = (number: string, { missing = [] }: Spelling) =>
  missing
    .map((word) => parseNumber(word))
    .filter((code) => !Number.isNaN(code))
    .reduce((left, code) => `nullif(${left}, ${sqlDouble(code)})`, number);

const isMissingSql = (text: string, spelling: Spelling) =>
  `lower(${trimmedSql(text)}) IN (${missingWords(spelling).map((word) => sqlText(fold(word)))})`;

/** A value that is neither missing nor a number. A comma could be either mark, unless the user has said which. */
async function strayText(client: Client, table: TrinoTable, text: string, spelling: Spelling) {
  const isNumber = `regexp_like(${trimmedSql(text)}, ${sqlText(numberPattern(spelling.decimal ?? "point"))})`;
  const isClear = spelling.decimal ? "true" : `strpos(${text}, ',') = 0`;
  const { rows } = await client.query(
    `SELECT ${text} FROM ${table.sql} WHERE NOT (${isMissingSql(text, spelling)} OR (${isNumber} AND ${isClear})) LIMIT 1`,
    "Checking text",
  );
  return rows.length > 0 ? String(rows[0][0]) : undefined;
}

function strayError(column: string, value: string, { decimal }: Spelling): CutlineError {
  const choices = ["point", "comma"] as const;
  if (decimal || choices.every((mark) => Number.isNaN(parseNumber(value, mark)))) {
    return notANumber(column, SOME_ROW, value);
  }
  return new CutlineError(
    "ambiguous",
    `Column ${quote(column)} holds numbers as text, such as ${quote(value)}. Give its decimal mark with --decimal point or --decimal comma.`,
    { option: "decimal", choices: [...choices] },
  );
}

/** `parseNumber`, for text that is known to be a number or missing. */
function parsedSql(text: string, spelling: Spelling): string {
  const bare = `regexp_replace(${trimmedSql(text)}, ${sqlText(ornamentPattern(spelling.decimal ?? "point"))})`;
  const plain = `regexp_replace(${plainDigitsSql(bare)}, '(?i)inf.*', 'Infinity')`;
  return `CASE WHEN NOT ${isMissingSql(text, spelling)} THEN CAST(${plain} AS DOUBLE) END`;
}
