import { seededRandom } from "../support/random.js";

/** Columns whose class follows them in part. Each kind is `number`, `count` (many ties) or a number of levels. */
export function sampleColumns({ seed = 1, rows, classes = 2, kinds, missing = 0 }) {
  const random = seededRandom(seed);
  const signals = Array.from({ length: rows }, random);
  const classOf = (signal) => Math.floor(classes * (random() < 0.3 ? random() : signal * signal));
  const columns = { y: signals.map((signal, row) => `c${row < classes ? row : classOf(signal)}`) };
  for (const [index, kind] of kinds.entries()) {
    columns[`x${index}`] = signals.map((signal) => {
      if (random() < missing) return null;
      const value = (signal + (index + 1) * random()) / (index + 2);
      if (kind === "number") return Math.round(value * 2 ** 20) / 2 ** 10 - 500;
      return kind === "count" ? Math.floor(value * 8) : `L${(7 * Math.floor(value * kind)) % kind}`;
    });
  }
  return columns;
}

export function toCsv(columns) {
  const lists = Object.values(columns);
  const lines = lists[0].map((_, row) => lists.map((values) => values[row] ?? "").join(","));
  return `${Object.keys(columns).join(",")}\n${lines.join("\n")}\n`;
}
