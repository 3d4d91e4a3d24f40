import writeExcelFile, { type Cell as SheetCell } from "write-excel-file/universal";
import { CutlineError } from "../../data/error.js";
import { clamp } from "../../measures/ratio.js";
import { findingsOf } from "../findings.js";
import { count, type Format } from "../format.js";
import type { Result } from "../result.js";
import { type Cell, labelColumns, type ReportTable } from "../tables.js";
import { printable } from "../terminal.js";
import { sheetsOf } from "./sheets.js";

const NUMBER_FORMATS: Record<Format, string | undefined> = {
  text: undefined,
  count: "#,##0",
  percent: "0.0%",
  money: "#,##0.00",
  lift: "0.00",
  statistic: "0.000",
  cost: "0.0000",
  score: undefined,
  pValue: "0.000",
};

const EXCEL_LIMITS = { rows: 1_048_575, cellLetters: 32_767 };
const WIDTHS = { least: 12, most: 70, summary: 120 };

/** A cell typed as a string is never run as a formula. */
const textCell = (text: string) => ({ type: String, value: printable(text).slice(0, EXCEL_LIMITS.cellLetters) });

function cellOf(value: Cell, format: Format): SheetCell {
  if (typeof value !== "number") return value === null ? null : textCell(value);
  const isTiny = format === "percent" && value !== 0 && Math.abs(value) < 0.01;
  return { type: Number, value, format: isTiny ? "0.000%" : NUMBER_FORMATS[format] };
}

function sheetOf(table: ReportTable) {
  const { title, columns, rows } = table;
  if (rows.length > EXCEL_LIMITS.rows) {
    throw new CutlineError(
      "too-large",
      `The table "${title}" has ${count(rows.length)} rows, more than a sheet can hold. Write it to a .csv file, or use fewer quantiles.`,
    );
  }
  const isLabel = labelColumns(table);
  const headers = columns.map(
    ({ header }, column): SheetCell => ({
      ...textCell(header),
      fontWeight: "bold",
      align: isLabel[column] ? "left" : "right",
      bottomBorderStyle: "thin",
    }),
  );
  const lettersIn = (column: number) =>
    rows.reduce(
      (most, row) => Math.max(most, typeof row[column] === "string" ? row[column].length : 0),
      columns[column].header.length,
    );
  return {
    sheet: title,
    data: [headers, ...rows.map((row) => row.map((value, column) => cellOf(value, columns[column].format)))],
    columns: columns.map((_, column) => ({
      width: clamp(lettersIn(column) + 3, WIDTHS.least, WIDTHS.most),
    })),
    stickyRowsCount: 1,
  };
}

/** An Excel workbook: the summary, then a sheet for each table, with unrounded figures under number formats. */
export async function toWorkbook(result: Result): Promise<Uint8Array> {
  const { answer, facts, repeat } = findingsOf(result);
  const summary = {
    sheet: "Summary",
    data: [["Answer", answer], ...facts, ...repeat].map(([label, text]): SheetCell[] => [
      { ...textCell(label), fontWeight: "bold", alignVertical: "top" },
      { ...textCell(text), wrap: true, alignVertical: "top" },
    ]),
    columns: [{ width: WIDTHS.least }, { width: WIDTHS.summary }],
  };
  const tables = Object.values(sheetsOf(result)).map((make) => make());
  const workbook = await writeExcelFile([
    summary,
    ...tables.filter(({ rows }) => rows.length > 0).map(sheetOf),
  ]).toBlob();
  return new Uint8Array(await workbook.arrayBuffer());
}
