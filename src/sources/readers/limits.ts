import { CutlineError, counted, quote } from "../../data/error.js";

export const FILE_LIMITS = {
  files: 500,
  columns: 20_000,
  rowBytes: 2_000_000,
  /** A gzip file may always unpack to this size, and past it to `gzipRatio` times its own. */
  gzipBytes: 500_000_000,
  gzipRatio: 100,
  /** What is read whole: an unpacked workbook, or JSON that is one object. JavaScript's strings end at 537 MB. */
  documentBytes: 500_000_000,
  sheetCells: 50_000_000,
  spssBytes: 2_000_000_000,
} as const;

export const megabytes = (bytes: number): string => `${counted(Math.round(bytes / 1e6))} MB`;

export const tooLarge = (file: string, problem: string, remedy: string): CutlineError =>
  new CutlineError("too-large", `${quote(file)} ${problem}, which is the limit. ${remedy}`);

export function checkWidth(file: string, columns: number): void {
  if (columns <= FILE_LIMITS.columns) return;
  throw tooLarge(file, `has more than ${counted(FILE_LIMITS.columns)} columns`, "Export only those that are needed.");
}

export const damaged = (file: string, kind: string, detail = ""): CutlineError =>
  new CutlineError(
    "bad-file",
    `${quote(file)} is a damaged or incomplete ${kind}${detail && ` (${detail})`}. Export or copy it again.`,
  );

export const emptyFile = (file: string): CutlineError =>
  new CutlineError("no-rows", `${quote(file)} is empty. Check that it was saved whole.`);
