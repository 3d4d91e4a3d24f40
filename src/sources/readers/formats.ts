import { extname } from "node:path";
import { CutlineError, quote } from "../../data/error.js";
import type { ReadOptions } from "../relation.js";
import type { Session } from "../session.js";
import { openCsv } from "./csv.js";
import type { Grid } from "./grid.js";
import { gunzipped, type Input, openInput } from "./input.js";
import { damaged, emptyFile } from "./limits.js";
import { openParquet } from "./parquet.js";
import { asText } from "./text.js";

/** Kinds of file that are not read: their extensions, how they start, and what to do instead. */
const UNREAD: [extensions: string, start: RegExp | null, kind: string, remedy: string][] = [
  [".xls", /^\xd0\xcf.\xe0/, "an old (.xls) or password-protected Excel workbook", "Save it as a plain .xlsx or CSV"],
  [".xlsb", null, "a binary Excel workbook (.xlsb)", "Save it as .xlsx or CSV"],
  [".ods .numbers", null, "an OpenDocument or Numbers spreadsheet", "Save it as .xlsx or CSV"],
  [".sas7bdat .xpt", /^HEADER RECORD\*{7}/, "a SAS data set (.sas7bdat or .xpt)", "Export it as CSV"],
  [".mpx .mpj .mtw .mwx", null, "a Minitab project or worksheet", "Save the worksheet as .xlsx or CSV"],
  [".dta", /^<stata_dta>/, "a Stata data set", "Export it as CSV"],
  [".jmp", null, "a JMP table", "Save it as .xlsx or CSV"],
  [".por .spv .str", null, "an SPSS portable file, output or stream", "Save the data as .sav or CSV"],
  [".rds .rdata .rda", null, "an R data file", "Write it as CSV or Parquet"],
  [".pkl .pickle .h5", null, "a Python data file", "Write it as CSV or Parquet"],
  [".feather .arrow .orc .avro", /^ARROW1/, "an Arrow, ORC or Avro file", "Write it as Parquet or CSV"],
  [".mdb .accdb .sqlite .duckdb", /^SQLite format 3/, "a database", "Export the table as CSV"],
  [".zip .7z .rar .tar .tgz .bz2 .xz .zst", /^(\x28\xb5\x2f\xfd|\xfd7zXZ|BZh\d1AY)/, "an archive", "Unpack it first"],
  [".pdf .doc .docx", /^%PDF-/, "a document", "Save the table as .xlsx or CSV"],
  [".html .htm .xml", /^\s*<(\?xml|!doctype|html|table)/i, "a web page or XML", "Save the table as .xlsx or CSV"],
];

const BINARY_KINDS: Record<string, string> = { ".parquet": "Parquet file", ".xlsx": "workbook", ".sav": "SPSS file" };

/** A file's first bytes say what it is, since pipes have no extension and exports often have the wrong one. */
export async function openGrid(session: Session, file: string, options: ReadOptions, wanted: string[]): Promise<Grid> {
  const extension = extname(file).toLowerCase();
  let input = await openInput(session, file);
  if (startOf(input).startsWith("\x1f\x8b")) input = await gunzipped(session, input);
  if (input.size === 0) throw emptyFile(input.file);
  const start = startOf(input);
  if (start.startsWith("PAR1") && input.head[4] < 0x20) return openParquet(session, input);
  if (/^\$FL[23]/.test(start)) return (await import("./spss.js")).openSpss(session, input, options);
  // Some systems export tab-separated text, or a modern workbook, under the name .xls.
  const named = extension === ".xls" ? undefined : UNREAD.find(([list]) => list.split(" ").includes(extension));
  const [, , kind, remedy] = named ?? UNREAD.find(([, signature]) => signature?.test(start)) ?? [];
  if (kind)
    throw new CutlineError("bad-file", `${quote(input.file)} is ${kind}, which cutline does not read. ${remedy}.`);
  if (start.startsWith("PK\x03\x04"))
    return (await import("./workbook.js")).openWorkbook(session, input, options, wanted);
  if (extension in BINARY_KINDS) throw damaged(file, BINARY_KINDS[extension]);
  if (input.head.includes("\0\0\0\0")) {
    throw new CutlineError(
      "bad-file",
      `${quote(input.file)} is damaged, or no table that cutline reads. Save it as CSV, Parquet, JSON, .xlsx or .sav.`,
    );
  }
  const text = await asText(session, input, options.encoding);
  const isJson = /^\s*(\{\s*["}]|\[\s*([{[]|\]\s*$))/.test(text.head.toString("utf8", 0, 1024));
  if (isJson || /^\.(jsonl?|ndjson)$/.test(extension))
    return (await import("./json.js")).openJson(session, text, wanted);
  return openCsv(session, text, wanted);
}

const startOf = ({ head }: Input) => head.toString("latin1", 0, 32);
