import type { Formula } from "./table.js";

export const sqlName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** With an exponent, because `0.412` is a DECIMAL in SQL and can lose the row that scores exactly that. */
export const sqlNumber = (value: number): string => value.toExponential().replace("e+", "e");

const clemQuoted = (text: string, mark: string) =>
  mark + text.replaceAll("\\", "\\\\").replaceAll(mark, `\\${mark}`) + mark;

export const clemText = (text: string): string => clemQuoted(text, '"');

const CLEM_WORDS = /^(and|or|not|if|then|else|elseif|endif|true|false|undef)$/i;

export const clemName = (name: string): string =>
  /^[A-Za-z][A-Za-z0-9_]*$/.test(name) && !CLEM_WORDS.test(name) ? name : clemQuoted(name, "'");

export const columnFormula = (name: string): Formula => ({ sql: sqlName(name), clem: clemName(name) });

/** A scorecard is ranked by minus its points, and its cut reads better as `points <= 523`. */
const NEGATED_NAME = /^\(-(\w+|"[^"]*"|'[^'\\]*')\)$/;

/** The condition that selects exactly the rows scoring `threshold` or more; null selects nobody. */
export function conditionOf(score: Formula, threshold: number | null): Formula {
  if (threshold === null) return { sql: "1 = 0", clem: "1 = 0" };
  // A score of minus infinity counts as this number, but no engine would compare them equal.
  if (threshold === -Number.MAX_VALUE) return { sql: `${score.sql} IS NOT NULL`, clem: `not(@NULL(${score.clem}))` };
  const [, sql] = NEGATED_NAME.exec(score.sql) ?? [];
  const [, clem] = NEGATED_NAME.exec(score.clem) ?? [];
  if (sql && clem) return { sql: `${sql} <= ${sqlNumber(-threshold)}`, clem: `${clem} <= ${-threshold}` };
  return { sql: `${score.sql} >= ${sqlNumber(threshold)}`, clem: `${score.clem} >= ${threshold}` };
}
