import { totalmem } from "node:os";
import * as v from "valibot";

const UNITS = ["B", "KB", "MB", "GB", "TB"];
const WANTED = "a size such as 512MB or 2GB";

/** MB and the like are powers of 1,000, and MiB powers of 1,024. NaN for anything else. */
function parseSize(text: string): number {
  const [, amount, prefix = "", binary] =
    /^\s*(\d+\.?\d*|\.\d+)\s*(?:([KMGT])(I)?)?B?\s*$/.exec(text.toUpperCase()) ?? [];
  return Number(amount) * (binary ? 1024 : 1000) ** UNITS.indexOf(`${prefix}B`);
}

export const bytesOf = (size: number | string): number => Math.floor(typeof size === "string" ? parseSize(size) : size);

/** The `memoryLimit` option: bytes, or text such as "256MB". */
export const memoryLimitEntry = v.pipe(
  v.union([v.number(), v.string()], WANTED),
  v.check((size) => bytesOf(size) > 0 && Number.isSafeInteger(bytesOf(size)), WANTED),
);

/** Half of the machine's memory, or of the container's where that is less. */
export const defaultMemoryLimit = (): number =>
  Math.floor(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2);

/** A size as messages give it, such as `256 MB` or `1.5 GB`. */
export function formatSize(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), UNITS.length - 1);
  return `${Number((rounded / 1000 ** power).toPrecision(3))} ${UNITS[power]}`;
}
