/** Objects this deep and deeper are written on one line. */
const DEEPEST_INDENT = 7;
/** So are the items of a list longer than this. */
const LONG_LIST = 100;

/**
 * JSON in pieces, since a result with thousands of groups is longer than a string may be. It is indented down to
 * the rows of its tables, and each of those is one line.
 */
export function* jsonPieces(value: unknown): Generator<string> {
  let pending = "";
  for (const piece of piecesOf(value, 0)) {
    pending += piece;
    if (pending.length < 2 ** 16) continue;
    yield pending;
    pending = "";
  }
  yield `${pending}\n`;
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

function* piecesOf(value: unknown, depth: number): Generator<string> {
  const isList = Array.isArray(value);
  if (!isObject(value) || depth >= DEEPEST_INDENT || !(isList ? value : Object.values(value)).some(isObject)) {
    yield JSON.stringify(value);
    return;
  }
  const indent = "  ".repeat(depth);
  if (isList && value.length > LONG_LIST) {
    const between = `,\n${indent}  `;
    for (let start = 0; start < value.length; start += LONG_LIST) {
      const lines = value.slice(start, start + LONG_LIST).map((item) => JSON.stringify(item));
      yield (start === 0 ? `[\n${indent}  ` : between) + lines.join(between);
    }
    yield `\n${indent}]`;
    return;
  }
  let separator = isList ? "[" : "{";
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const start = `${separator}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
    separator = ",";
    if (depth + 1 >= DEEPEST_INDENT || !isObject(item)) yield start + JSON.stringify(item);
    else {
      yield start;
      yield* piecesOf(item, depth + 1);
    }
  }
  yield `\n${indent}${isList ? "]" : "}"}`;
}
