import { inRuns } from "../work/parts.js";
import { ready } from "../work/work.js";
import { CutlineError, quote } from "./error.js";
import { tooManyValues } from "./limits.js";
import { findColumn } from "./names.js";
import type { Column, Field, Labels, Table } from "./table.js";
import {
  ambiguousNumber,
  type DecimalMark,
  EVIDENCE,
  evidenceIn,
  markOf,
  missingTest,
  notANumber,
  parseNumber,
  type Spelling,
  truthOf,
} from "./values.js";

/** The part of an Apache Arrow table that is used, so that the package itself is not needed. */
export interface ArrowTable {
  schema: { fields: { name: string }[] };
  getChildAt(index: number): ArrowVector | null;
}

interface ArrowVector extends Iterable<unknown> {
  nullCount: number;
  type: unknown;
  toArray(): unknown;
}

/** An object of columns (arrays or typed arrays), an array of rows, or an Arrow table. */
export type Data = ArrowTable | readonly object[] | object;

type Values = ArrayLike<unknown>;

export function memoryTable(data: Data, spelling: Spelling): Table {
  const { names, valuesAt } = columnsOf(data);
  const read = (fields: Field[]) => {
    const lists = fields.map((field) => valuesAt(findColumn(names, field.source, field.flag)));
    const uneven = lists.findIndex((values) => values.length !== lists[0].length);
    if (uneven >= 0) {
      throw new CutlineError(
        "bad-value",
        `Column ${quote(fields[uneven].source)} has ${lists[uneven].length} values and ${quote(fields[0].source)} has ` +
          `${lists[0].length}. Every column needs one value per row.`,
      );
    }
    return ready(fields.map((field, index) => toColumn(lists[index], field, spelling)));
  };
  return { names, read, locate: (row) => ready(place(row)) };
}

const place = (row: number) => `row ${row + 1}`;

function columnsOf(data: Data): { names: string[]; valuesAt(index: number): Values } {
  if (typeof data !== "object" || data === null) {
    throw new CutlineError("bad-value", "The data must be an object of columns, an array of rows or an Arrow table.");
  }
  if (Array.isArray(data)) return columnsOfRows(data);
  if ("getChildAt" in data && typeof data.getChildAt === "function") {
    const table = data as ArrowTable;
    const valuesAt = (index: number) => arrowValues(table.getChildAt(index) as ArrowVector);
    return { names: table.schema.fields.map((field) => field.name), valuesAt };
  }
  const entries = Object.entries(data);
  const valuesAt = (index: number): Values => {
    const [name, values] = entries[index];
    if (Array.isArray(values) || ArrayBuffer.isView(values)) return values as Values;
    throw new CutlineError("bad-value", `Column ${quote(name)} must be an array or a typed array.`);
  };
  return { names: entries.map(([name]) => name), valuesAt };
}

function columnsOfRows(rows: readonly Record<string, unknown>[]) {
  if (rows.length === 0) throw new CutlineError("no-rows", "The data has no rows.");
  // Rows from JSON often leave out the keys of missing values, so any row may bring a new column.
  const usual = Object.keys(rows[0] ?? {});
  const seen = new Set(usual);
  inRuns({ start: 0, end: rows.length }, (start, end) => addKeys(rows, start, end, usual, seen));
  const names = [...seen];
  const valuesAt = (index: number) => {
    const name = names[index];
    if (name in Object.prototype) return rows.map((row) => (row && Object.hasOwn(row, name) ? row[name] : null));
    // Numbers go straight into a typed array, since a list of them would box every one.
    const numbers = new Float64Array(rows.length);
    let areNumbers = true;
    inRuns({ start: 0, end: rows.length }, (start, end) => {
      areNumbers &&= copyNumbers(rows, name, start, end, numbers);
    });
    return areNumbers ? numbers : rows.map((row) => row?.[name]);
  };
  return { names, valuesAt };
}

function addKeys(rows: readonly object[], start: number, end: number, usual: string[], seen: Set<string>): void {
  for (let row = start; row < end; row++) {
    let position = 0;
    for (const name in rows[row]) if (name !== usual[position++]) seen.add(name);
  }
}

/** False as soon as a value is neither a number nor absent. */
function copyNumbers(
  rows: readonly Record<string, unknown>[],
  name: string,
  start: number,
  end: number,
  into: Float64Array,
): boolean {
  for (let row = start; row < end; row++) {
    const value = rows[row]?.[name] ?? Number.NaN;
    if (typeof value !== "number") return false;
    into[row] = value;
  }
  return true;
}

function arrowValues(vector: ArrowVector): Values {
  const type = String(vector.type);
  if (vector.nullCount === 0 && /^(Float(32|64)|U?[Ii]nt\d+)$/.test(type)) return vector.toArray() as Values;
  const values = Array.from(vector);
  if (!type.startsWith("Decimal")) return values;
  const { scale } = vector.type as { scale: number };
  return values.map((value) => (value === null ? null : Number(`${value}e${-scale}`)));
}

function toColumn(values: Values, field: Field, spelling: Spelling): Column {
  if (field.kind === "condition") return toCondition(values, field, spelling);
  if (field.kind === "text") return toLabels(values, field);
  if (values instanceof Float64Array) return values;
  if (ArrayBuffer.isView(values) && typeof values[0] === "number") return new Float64Array(values as ArrayLike<number>);
  const numbers = toNumbers(values, field, spelling);
  if (typeof numbers !== "number") return numbers;
  if (field.kind === "label") return toLabels(values, field);
  throw notANumber(field.source, place(numbers), String(values[numbers]));
}

/** The numbers, or the first row that holds something else. */
function toNumbers(values: Values, field: Field, spelling: Spelling): Float64Array | number {
  const { kind } = field;
  const isMissing = missingTest(spelling);
  let mark = spelling.decimal;
  const numbers = new Float64Array(values.length);
  for (let row = 0; row < numbers.length; row++) {
    const value = values[row];
    if (typeof value === "number") numbers[row] = value;
    else if (value === null || value === undefined) numbers[row] = Number.NaN;
    else if (typeof value === "bigint" || (typeof value === "boolean" && kind === "number"))
      numbers[row] = Number(value);
    else if (typeof value !== "string") return row;
    else {
      // A label that is no number at all is the commonest case, and needs no look at the other rows.
      if (kind === "label" && !/\d/.test(value) && !isMissing(value)) return row;
      mark ??= decimalMarkOf(values, field, spelling);
      numbers[row] = parseNumber(value, mark);
      if (Number.isNaN(numbers[row]) && !isMissing(value)) return row;
    }
  }
  return numbers;
}

/** As in a file: the column's own values settle it, and without a comma it is a point. */
function decimalMarkOf(values: Values, { source, kind }: Field, spelling: Spelling): DecimalMark {
  const hasComma = (value: unknown) => typeof value === "string" && value.includes(",");
  const row = Array.prototype.findIndex.call(values, hasComma);
  if (row < 0) return "point";
  const evidence = evidenceIn(
    Array.from(values).filter((value) => typeof value === "string"),
    spelling,
  );
  if (evidence === EVIDENCE.eitherMark && kind === "number")
    throw ambiguousNumber(source, place(row), values[row] as string);
  return markOf(evidence) ?? "point";
}

function toLabels(values: Values, { source, flag, limit = Infinity }: Field): Labels {
  const codes = new Int32Array(values.length);
  const codeOf = new Map<unknown, number>();
  for (let row = 0; row < codes.length; row++) {
    const raw = values[row];
    const value = raw instanceof Date ? raw.toJSON()?.replace("T00:00:00.000Z", "") : raw;
    let code = value === null || value === undefined || Number.isNaN(value) ? -1 : codeOf.get(value);
    if (code === undefined) {
      if (typeof value === "object") {
        throw new CutlineError(
          "bad-value",
          `Column ${quote(source)}, ${place(row)}: a label must be text or a number.`,
        );
      }
      if (codeOf.size === limit) throw tooManyValues(source, flag, limit);
      code = codeOf.size;
      codeOf.set(value, code);
    }
    codes[row] = code;
  }
  return { codes, values: Array.from(codeOf.keys(), String) };
}

function toCondition(values: Values, field: Field, spelling: Spelling): Float64Array {
  const labels = toLabels(values, field);
  const isMissing = missingTest(spelling);
  const holds = labels.values.map((value, code) => {
    const truth = isMissing(value) ? false : truthOf(value);
    if (truth !== undefined) return Number(truth);
    throw new CutlineError(
      "bad-value",
      `Column ${quote(field.source)}, ${place(labels.codes.indexOf(code))}: ${quote(value)} is neither true nor false. ` +
        `${field.flag} needs a column of true and false, or 1 and 0.`,
    );
  });
  return Float64Array.from(labels.codes, (code) => holds[code] ?? 0);
}
