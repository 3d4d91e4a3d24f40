import { isAscii, isUtf8 } from "node:buffer";
import { CutlineError, quote } from "../../data/error.js";

const SAMPLE_WORDS = 5000;

/** Kana and everyday kanji. In windows-1252 their first bytes are quotes and dashes, which do not come in runs. */
const JAPANESE = /^[\x81-\x9f].$|(?:[\x81-\x9f][@-\xfc]){2}/;
const SHIFT_JIS = /^(?:[0-~\xa1-\xdf]|[\x81-\x9f\xe0-\xfc][@-~\x80-\xfc])*$/;
const OTHER_SCRIPT = /^[\xa1-\xff]{4,}$/;

export const hasMark = (head: Buffer): boolean => head.toString("hex", 0, 3) === "efbbbf";

/** UTF-16 and UTF-32 show in their mark or, without one, in the zero bytes of their first letters. */
export function wideEncoding(head: Buffer): string | undefined {
  const start = head.toString("latin1", 0, 4);
  if (start === "\xff\xfe\0\0") return "utf-32le";
  if (start === "\0\0\xfe\xff") return "utf-32be";
  if (/^(\xff\xfe|[^\0]\0[^\0]\0)/.test(start)) return "utf-16le";
  return /^(\xfe\xff|\0[^\0]\0[^\0])/.test(start) ? "utf-16be" : undefined;
}

/** The words that are not ASCII, with one character for each byte, apart from those that are sound UTF-8. */
export function foreignWords(bytes: Buffer): { words: string[]; areMost: boolean } {
  const all = bytes.toString("latin1").match(/[0-9@-\xff]+/g) ?? [];
  const accented = all.map((word) => Buffer.from(word, "latin1")).filter((word) => !isAscii(word));
  const words = accented.filter((word) => !isUtf8(word)).map((word) => word.toString("latin1"));
  return { words: words.slice(0, SAMPLE_WORDS), areMost: 2 * words.length > accented.length };
}

/**
 * chardet needs prose. On a table's few labels it takes `prévu` for Japanese and `東京` for French, so it is asked only
 * about whole words in other scripts.
 */
export async function encodingOf(words: string[]): Promise<string> {
  if (words.some((word) => JAPANESE.test(word)) && words.every((word) => SHIFT_JIS.test(word))) return "Shift_JIS";
  if (2 * words.filter((word) => OTHER_SCRIPT.test(word)).length < words.length) return "windows-1252";
  const { analyse } = await import("chardet");
  const [best] = analyse(Buffer.from(words.join(" "), "latin1"));
  return best.confidence >= 30 ? best.name : "windows-1252";
}

export async function decoderOf(encoding: string) {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new CutlineError(
    "bad-option",
    `--encoding: ${quote(encoding)} is not known. Try utf-8, utf-16, windows-1252, windows-1250 or shift_jis.`,
  );
}
