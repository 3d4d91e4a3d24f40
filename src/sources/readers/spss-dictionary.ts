import type { Cursor } from "./spss-bytes.js";

/** Text is kept as bytes, one character each, until the dictionary has said what its encoding is. */
type Value = number | string;

export interface Variable {
  name: string;
  /** 0 for a number, else a string's length in bytes. */
  width: number;
  /** How many 8-byte slots each of its segments takes in a row. A string past 255 bytes has several. */
  segments: number[];
  format: number;
  labels: Map<Value, string>;
  missing: Value[];
  missingRange?: [low: number, high: number];
}

export interface SpssDictionary {
  compression: number;
  /** Negative where the writer did not know. */
  rows: number;
  bias: number;
  encoding: string;
  variables: Variable[];
}

const RECORD = { variable: 2, labels: 3, documents: 6, extension: 7, end: 999 };
const EXTENSION = { machine: 3, longNames: 13, longStrings: 14, encoding: 20, longLabels: 21, longMissing: 22 };
const CODE_PAGES: Record<number, string> = { 2: "windows-1252", 3: "windows-1252", 65001: "utf-8", 28591: "latin1" };

export const rawText = (bytes: Buffer): string => {
  let end = bytes.length;
  while (end > 0 && (bytes[end - 1] === 32 || bytes[end - 1] === 0)) end--;
  return bytes.toString("latin1", 0, end);
};

/** Reads all that comes before the rows. */
export function readDictionary(cursor: Cursor): SpssDictionary {
  cursor.bytes(72);
  const [compression, , rows, bias] = [cursor.integer(), cursor.integer(), cursor.integer(), cursor.double()];
  cursor.bytes(84);
  const slots: Variable[] = [];
  const extensions = new Map<number, Buffer>();
  for (let type = cursor.integer(); type !== RECORD.end; type = cursor.integer()) {
    if (type === RECORD.variable) slots.push(readVariable(cursor) ?? slots[slots.length - 1]);
    else if (type === RECORD.labels) readLabels(cursor, slots);
    else if (type === RECORD.documents) cursor.bytes(80 * cursor.integer());
    else if (type === RECORD.extension)
      extensions.set(cursor.integer(), cursor.bytes(cursor.integer() * cursor.integer()));
    else throw new RangeError("its list of variables is broken");
  }
  cursor.integer();
  const extension = (type: number) => extensions.get(type) ?? Buffer.alloc(0);
  const variables = joinSegments([...new Set(slots)], pairsOf(extension(EXTENSION.longStrings)));
  const longNames = pairsOf(extension(EXTENSION.longNames));
  for (const variable of variables) variable.name = longNames.get(variable.name) ?? variable.name;
  readLongValues(
    cursor.over(extension(EXTENSION.longLabels)),
    cursor.over(extension(EXTENSION.longMissing)),
    variables,
  );
  const machine = extension(EXTENSION.machine);
  const codePage = machine.length >= 32 ? cursor.over(machine.subarray(28)).integer() : 2;
  const encoding = rawText(extension(EXTENSION.encoding)) || (CODE_PAGES[codePage] ?? `cp${codePage}`);
  return { compression, rows, bias, encoding, variables };
}

const readValue = (cursor: Cursor, width: number): Value => (width === 0 ? cursor.double() : rawText(cursor.bytes(8)));

/** Undefined for a record that only continues the string before it. */
function readVariable(cursor: Cursor): Variable | undefined {
  const [width, hasLabel, missingCount, printFormat] = Array.from({ length: 5 }, () => cursor.integer());
  const name = rawText(cursor.bytes(8));
  if (hasLabel) cursor.bytes(4 * Math.ceil(cursor.integer() / 4));
  if (Math.abs(missingCount) > 3 || width > 255) throw new RangeError("its list of variables is broken");
  const missing = Array.from({ length: Math.abs(missingCount) }, () => readValue(cursor, width));
  if (width < 0) return undefined;
  const missingRange = missingCount < 0 ? (missing.splice(0, 2) as [number, number]) : undefined;
  const segments = [Math.max(1, Math.ceil(width / 8))];
  return { name, width, segments, format: (printFormat >> 16) & 0xff, labels: new Map(), missing, missingRange };
}

function readLabels(cursor: Cursor, slots: Variable[]): void {
  const entries: [value: Buffer, label: string][] = [];
  for (let left = cursor.integer(); left > 0; left--) {
    const value = cursor.bytes(8);
    const [length] = cursor.bytes(1);
    entries.push([value, rawText(cursor.bytes(8 * Math.ceil((length + 1) / 8) - 1).subarray(0, length))]);
  }
  cursor.integer();
  for (let left = cursor.integer(); left > 0; left--) {
    const { labels, width } = slots[cursor.integer() - 1];
    for (const [value, label] of entries) labels.set(readValue(cursor.over(value), width), label);
  }
}

/** `A=x`, `B=y` and so on, between tabs. */
const pairsOf = (bytes: Buffer) =>
  new Map(
    bytes
      .toString("latin1")
      .replaceAll("\0", "")
      .split("\t")
      .map((pair) => pair.split("=") as [string, string]),
  );

/** A string past 255 bytes is listed as one variable for every 252. */
function joinSegments(listed: Variable[], widths: Map<string, string>): Variable[] {
  const variables: Variable[] = [];
  for (let index = 0; index < listed.length; ) {
    const width = Number(widths.get(listed[index].name)) || listed[index].width;
    const count = width > 255 ? Math.ceil(width / 252) : 1;
    variables.push({
      ...listed[index],
      width,
      segments: listed.slice(index, index + count).flatMap((part) => part.segments),
    });
    index += count;
  }
  return variables;
}

/** The labels and missing values of strings past 8 bytes. */
function readLongValues(labels: Cursor, missing: Cursor, variables: Variable[]): void {
  const named = (cursor: Cursor) => {
    const name = rawText(cursor.counted()).toLowerCase();
    return variables.find((variable) => variable.name.toLowerCase() === name);
  };
  while (labels.left > 0) {
    const variable = named(labels);
    labels.integer();
    for (let left = labels.integer(); left > 0; left--) {
      const [value, label] = [rawText(labels.counted()), rawText(labels.counted())];
      variable?.labels.set(value, label);
    }
  }
  while (missing.left > 0) {
    const variable = named(missing);
    const [count] = missing.bytes(1);
    const length = missing.integer();
    const values = Array.from({ length: count }, () => rawText(missing.bytes(length)));
    variable?.missing.push(...values);
  }
}
