import { join } from "node:path";
import { expect } from "vitest";
import { FileTable } from "../../src/sources/file-table.js";
import { withSession } from "../../src/sources/session.js";
import { folderWith, projectPath } from "../support/command.js";

export const fixture = (name) => projectPath(`test/fixtures/inputs/${name}`);

/** The path of a new file that holds `content`. */
export const saved = (content, name = "in.csv") => join(folderWith({ [name]: content }), name);

export const withTable = (paths, options, wanted, use) =>
  withSession({ threads: 2 }, async (session) =>
    use(await FileTable.open(session, [paths].flat(), options, wanted), session),
  );

export const fieldsOf = (kinds) => Object.entries(kinds).map(([source, kind]) => ({ source, kind, flag: "--test" }));

/** The columns that `kinds` names, as arrays with null for a missing number or an empty text. */
export const read = (paths, kinds, options = {}) =>
  withTable(paths, options, Object.keys(kinds), async (table, session) => {
    const columns = await session.run(table.read(fieldsOf(kinds)));
    const plain = (column) =>
      column.codes
        ? Array.from(column.codes, (code) => column.values[code] ?? null)
        : Array.from(column, (value) => (Number.isNaN(value) ? null : value));
    return Object.fromEntries(Object.keys(kinds).map((name, index) => [name, plain(columns[index])]));
  });

export const namesIn = (paths, options = {}) => withTable(paths, options, [], (table) => table.names);

export const originalsIn = (paths, kinds, skipped = 0) =>
  withTable(paths, {}, Object.keys(kinds), (table, { engine }) =>
    table.withQuery(fieldsOf(kinds), ({ sql }) => engine.rows(`${sql} OFFSET ${skipped}`), { originals: true }),
  );

/** The CutlineError that `attempt` must reject with, whose message must hold each of `words`. */
export async function refusal(attempt, ...words) {
  const error = await attempt.then(
    () => null,
    (caught) => caught,
  );
  expect(error?.name, error?.stack ?? "nothing was refused").toBe("CutlineError");
  for (const word of words) expect(error.message).toContain(word);
  return error;
}
