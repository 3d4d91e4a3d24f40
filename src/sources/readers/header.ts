import { fold } from "../../data/names.js";
import { missingTest, parseNumber } from "../../data/values.js";

export interface Header {
  /** Its position among the rows, or -1 if they are all blank. */
  index: number;
  /** How many of the wanted columns it names. */
  matches: number;
}

const isFilled = (cell: string) => cell.trim() !== "";
const isNumber = (cell: string) => !Number.isNaN(parseNumber(cell)) || !Number.isNaN(parseNumber(cell, "comma"));

/** How many cells a row has, not counting empty ones at its end. */
export const extentOf = (row: string[]): number => row.findLastIndex(isFilled) + 1;

/** Tells the header from titles above it: it names the most `wanted` columns, or is the first row as wide as the table. */
export function findHeader(rows: string[][], wanted: string[]): Header {
  const filled = rows.filter((row) => row.some(isFilled));
  if (filled.length === 0) return { index: -1, matches: 0 };
  // A high quantile, since a short table may have as many rows of titles as of data.
  const width = filled.map(extentOf).sort((a, b) => a - b)[Math.floor(0.75 * (filled.length - 1) + 0.5)];
  const isWide = (row: string[]) => extentOf(row) >= width && 2 * row.filter(isFilled).length >= width;
  const isWords = (row: string[]) => !row.some(isNumber);

  const keys = new Set(wanted.filter((name) => !isNumber(name)).map(fold));
  let matches = 0;
  let best: string[][] = [];
  for (const [index, row] of keys.size > 0 ? filled.entries() : []) {
    const count = new Set(row.map(fold).filter((cell) => keys.has(cell))).size;
    if (count > matches) [matches, best] = [count, []];
    if (count === matches && count > 0) best.push(row);
    // Below a likely header, a match is only a value that happens to be spelt like a name.
    const headsNumbers = () => count > 0 && width > 2 && isWords(row) && !isWords(filled[index + 1] ?? []);
    if (isWide(row) && (count === keys.size || headsNumbers())) break;
  }
  if (matches > 0) {
    // A title may name a column too, as in `Target:,churn`, but then holds fewer cells than the header.
    const [first] = best;
    const header =
      extentOf(first) > 2 || isWide(first) ? first : (best.find((row) => isWide(row) && isWords(row)) ?? first);
    return { index: rows.indexOf(header), matches };
  }
  const firstWide = Math.max(filled.findIndex(isWide), 0);
  const [above, below, next] = [-1, 1, 2].map((step): string[] | undefined => filled[firstWide + step]);
  // A title may be as wide as the table, but it is not followed at once by numbers.
  const isNames = (row: string[]) => isWide(row) && isWords(row) && !row.some(missingTest({}));
  if (below && next && isNames(below) && !isWords(next)) return { index: rows.indexOf(below), matches };
  // Where the rows have more fields than the header, the first wide row is already data.
  const isData = above !== undefined && !isWords(filled[firstWide]) && isWords(above) && extentOf(above) > width / 2;
  return { index: rows.indexOf(isData ? above : filled[firstWide]), matches };
}

export const namesOf = (cells: string[]): string[] =>
  cells.map((cell, column) => (isFilled(cell) ? cell.trim() : `column ${column + 1}`));
