import { sqlNumber, sqlText } from "../../data/formulas.js";
import { fold } from "../../data/names.js";
import {
  type DecimalMark,
  EVIDENCE,
  missingWords,
  numberPattern,
  ornamentPattern,
  parseNumber,
  type Spelling,
} from "../../data/values.js";
import { plainDigitsSql, trimmedSql } from "../../expressions/text-sql.js";

/** The failure of a query that meets text which `numberSql` cannot convert. */
export const UNEXPECTED_TEXT = "cutline: unexpected text";

/** DuckDB would turn a long `IN` into a join, which loses the rows' order. */
const isMissingSql = (text: string, spelling: Spelling) =>
  `(${text} IS NULL OR list_contains([${missingWords(spelling).map(fold).map(sqlText)}], lower(nfc_normalize(${trimmedSql(text)}))))`;

const matchesSql = (text: string, mark: DecimalMark) =>
  `regexp_matches(${trimmedSql(text)}, ${sqlText(numberPattern(mark))})`;

/**
 * `parseNumber` in SQL, failing on text that is neither a number nor missing. Without a `mark`, a comma fails too.
 * DuckDB's own cast is tried first, except on the few texts that it would take and `parseNumber` would not.
 */
export function numberSql(text: string, mark: DecimalMark | undefined, spelling: Spelling): string {
  const suspect = ["_", "+-", ...(mark === "comma" ? ["."] : []), ...(spelling.missing ? ["n", "N"] : [])];
  const isPlain = suspect.map((part) => `NOT contains(${text}, '${part}')`).join(" AND ");
  const plain = `TRY_CAST(${mark === "comma" ? `replace(${text}, ',', '.')` : text} AS DOUBLE)`;
  const isNumber = mark ? matchesSql(text, mark) : `${matchesSql(text, "point")} AND NOT contains(${text}, ',')`;
  const bare = `regexp_replace(${trimmedSql(text)}, ${sqlText(ornamentPattern(mark ?? "point"))}, '', 'g')`;
  return `coalesce(CASE WHEN ${isPlain} THEN ${plain} END, CASE
    WHEN ${isMissingSql(text, spelling)} THEN NULL
    WHEN ${isNumber} THEN ${plainDigitsSql(bare)}::DOUBLE
    ELSE error('${UNEXPECTED_TEXT}') END)`;
}

/** NULL for NaN, and for the numbers that stand for a missing value, such as -999. */
export function presentSql(number: string, spelling: Spelling): string {
  const codes = (spelling.missing ?? []).map((word) => parseNumber(word)).filter((code) => !Number.isNaN(code));
  const isCode = codes.map(
    (code) => ` OR ${number} = ${Number.isFinite(code) ? sqlNumber(code) : `'${code}'::DOUBLE`}`,
  );
  return `CASE WHEN isnan(${number})${isCode.join("")} THEN NULL ELSE ${number} END`;
}

/**
 * Tells most values apart without a regular expression, which takes ten times as long: digits with no mark show nothing,
 * and a mark with other than three digits after it is a decimal one.
 */
function quickEvidenceSql(text: string): string {
  const dotted = `replace(${text}, ',', '.')`;
  const others = ["_", "+", "e", "E", " "].map((part) => `NOT contains(${text}, '${part}')`).join(" AND ");
  return `CASE WHEN ${others} AND ${text}[-1] BETWEEN '0' AND '9' AND TRY_CAST(${dotted} AS DOUBLE) IS NOT NULL THEN CASE
    WHEN NOT contains(${dotted}, '.') THEN 0
    WHEN strlen(${text}) - strpos(${dotted}, '.') = 3 THEN NULL
    WHEN contains(${text}, ',') THEN ${EVIDENCE.comma} ELSE ${EVIDENCE.point} END END`;
}

/** `evidenceOf` in SQL, with none from missing values. A user's own words for those may look like any number. */
export const evidenceSql = (
  text: string,
  spelling: Spelling,
): string => `coalesce(${spelling.missing ? "NULL" : quickEvidenceSql(text)}, CASE
  WHEN regexp_matches(${text}, '^-?[0-9]+$') THEN 0
  WHEN ${isMissingSql(text, spelling)} THEN 0
  WHEN ${matchesSql(text, "point")} THEN CASE
    WHEN NOT ${matchesSql(text, "comma")} THEN ${EVIDENCE.point}
    WHEN contains(${text}, ',') THEN ${EVIDENCE.eitherMark} ELSE 0 END
  WHEN ${matchesSql(text, "comma")} THEN ${EVIDENCE.comma}
  ELSE ${EVIDENCE.word} END)`;
