import { jsonPieces } from "../json.js";
import type { Result } from "../result.js";
import type { FileOptions } from "./options.js";

export type Content = string | Uint8Array | Iterable<string>;

/** What a file with each extension holds. */
export type Renderers<Of> = Record<string, (result: Of) => Content | Promise<Content>>;

/** Each is imported only when it is called, so that a run loads no more than it writes. */
export function reportRenderers({ table, ...picture }: FileOptions = {}): Renderers<Result> {
  const svg = async (result: Result) => (await import("./svg.js")).toSvg(result, picture);
  return {
    ".html": async (result) => (await import("../html.js")).toHtml(result),
    ".svg": svg,
    ".png": async (result) => (await import("./png.js")).pngOf(await svg(result)),
    ".xlsx": async (result) => (await import("./workbook.js")).toWorkbook(result),
    ".csv": async (result) => (await import("./sheets.js")).toCsv(result, { table }),
    ".md": async (result) => (await import("./markdown.js")).toMarkdown(result),
    ".json": jsonPieces,
  };
}
