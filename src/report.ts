export { type RepeatCommand, repeatCommand } from "./report/command.js";
export { toMarkdown } from "./report/files/markdown.js";
export type { TableOptions } from "./report/files/options.js";
export { toCsv } from "./report/files/sheets.js";
export { type SvgOptions, toSvg } from "./report/files/svg.js";
export { toWorkbook } from "./report/files/workbook.js";
export { toHtml } from "./report/html.js";
export type { TextOptions } from "./report/text.js";
export { toText } from "./report/to-text.js";
