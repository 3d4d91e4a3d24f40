export { type TextOptions, toText } from "./report/text.js";
