import { readFileSync } from "node:fs";
import { projectPath } from "./command.js";

/** Row objects from plain comma-separated lines, the first of them the header. */
export function rowsOf(lines) {
  const [names, ...rows] = lines.map((line) => line.split(","));
  return rows.map((values) => Object.fromEntries(names.map((name, column) => [name, values[column]])));
}

export const rowsInFile = (path) => rowsOf(readFileSync(projectPath(path), "utf8").trim().split(/\r?\n/));

export const fixture = (path) => JSON.parse(readFileSync(projectPath(`test/fixtures/${path}`), "utf8"));

/** The error that a call throws. */
export function refusalOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("The call was not refused.");
}
