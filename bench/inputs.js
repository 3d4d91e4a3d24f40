// Makes the benchmark's inputs: the same rows for a given size on every run.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import duckdb from "@duckdb/node-bindings";
import writeExcelFile from "write-excel-file/node";
import { seededRandom } from "../test/support/random.js";

const logistic = (z) => 1 / (1 + Math.exp(2.5 - 1.5 * z));
const numbered = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, i) => entryOf(i)));

export function scoredColumns(rows) {
  const random = seededRandom(1);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const z = Float64Array.from({ length: rows }, normal);
  const rounded = (steps, noise) => z.map((own) => Math.round(logistic(own + noise * normal()) * steps) / steps);
  const kind = z.map(() => Math.floor(random() * 100));
  return {
    bought: z.map((own) => Number(random() < logistic(own))),
    boost: z.map((own) => logistic(own + 0.3 * normal())),
    logit: rounded(1e6, 0.7),
    tree: rounded(100, 1),
    weight: z.map(() => Math.round(10 + 200 * random()) / 100),
    revenue: z.map(() => Math.round(12_000 * random()) / 100),
    store: z.map(() => Math.floor(random() * 500)),
    kind,
    guess: kind.map((own) => (random() < 0.7 ? own : Math.floor(random() * 100))),
  };
}

export function manyModels(rows, count) {
  const { bought, boost } = scoredColumns(rows);
  const random = seededRandom(2);
  return { bought, ...numbered(count, (i) => [`m${i}`, boost.map((score) => (score + random()) / 2)]) };
}

/** Twenty predictors, half of them with few different values, and an outcome that depends on five. */
export function treeColumns(rows, { classes = 2, missing = 0, text = false } = {}) {
  const random = seededRandom(3);
  const column = (steps) =>
    Float64Array.from({ length: rows }, () => Math.round((random() + random() - 1) * 2.5 * steps) / steps);
  const x = Array.from({ length: 20 }, (_, i) => column(i < 10 ? 1e5 : 10));
  const y = x[0].map((first, row) => {
    const z =
      1.2 * first +
      Math.sin(2 * x[1][row]) +
      x[2][row] * x[3][row] +
      Number(x[10][row] > 0.3) +
      Math.log(1 / random() - 1);
    return classes === 2 ? Number(z > 1.5) : Math.max(0, Math.min(classes - 1, Math.round(z + classes / 2)));
  });
  const shown = (values, i) => {
    const kept = missing ? values.map((value) => (random() < missing ? Number.NaN : value)) : values;
    return text && i >= 10 ? Array.from(kept, (value) => `level ${Math.round(value * 3)}`) : kept;
  };
  return {
    y,
    weight: y.map(() => Math.round(10 + 200 * random()) / 100),
    ...numbered(20, (i) => [`x${i}`, shown(x[i], i)]),
  };
}

export const asRows = (columns) =>
  Array.from(Object.values(columns)[0], (_, row) =>
    Object.fromEntries(Object.keys(columns).map((name) => [name, columns[name][row]])),
  );

export function writeCsv(path, columns) {
  const lists = Object.values(columns);
  writeFileSync(path, `${Object.keys(columns)}\n`);
  for (let start = 0; start < lists[0].length; start += 10_000) {
    const lines = Array.from(lists[0].slice(start, start + 10_000), (_, i) =>
      lists.map((list) => list[start + i]).join(","),
    );
    writeFileSync(path, `${lines.join("\n").replaceAll("NaN", "")}\n`, { flag: "a" });
  }
}

/** Writes one table in every format, and the other files that the cases read, into a folder. */
export async function writeFiles(folder, rows) {
  const at = (name) => join(folder, name);
  writeCsv(at("scores.csv"), scoredColumns(rows));
  writeCsv(at("wide.csv"), manyModels(rows / 100, 1000));
  writeCsv(at("tree.csv"), treeColumns(rows / 10));
  const connection = await duckdb.connect(await duckdb.open());
  const quoted = (name) => `'${at(name).replaceAll("'", "''")}'`;
  const copy = (name, columns, options) =>
    duckdb.query(connection, `COPY (SELECT ${columns} FROM ${quoted("scores.csv")}) TO ${quoted(name)} (${options})`);
  await copy("scores.parquet", "*", "FORMAT parquet");
  await copy("scores.csv.gz", "*", "FORMAT csv");
  await copy("scores.jsonl", "*", "FORMAT json");
  await copy("french.csv", "replace(COLUMNS(*)::VARCHAR, '.', ',')", "FORMAT csv, DELIMITER ';'");
  const sheet = asRows(scoredColumns(rows / 20));
  await writeExcelFile([Object.keys(sheet[0]), ...sheet.map(Object.values)]).toFile(at("scores.xlsx"));
}
