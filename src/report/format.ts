/** How a figure is shown. Spreadsheets get the figure itself, with the matching number format. */
export type Format = "text" | "count" | "percent" | "money" | "lift" | "statistic" | "cost" | "score" | "pValue";

const UNDEFINED_FIGURE = "–";

/** Halves go up, as in Minitab, even when they are sums that fall a rounding short: 0.7 + 0.8 shows as 2. */
function fixed(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e15) return value.toExponential(3);
  const [whole, fraction] = (Math.abs(value) * (1 + 1e-13)).toFixed(decimals).split(".");
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

export const count = (value: number): string => fixed(value, 0);

/** A small share keeps two digits, so that it does not show as nothing. */
export function percent(value: number, decimals = 1): string {
  const needed = value === 0 ? 0 : Math.min(6, 1 - Math.floor(Math.log10(Math.abs(100 * value))));
  return `${fixed(100 * value, Math.abs(value) < 1e-9 ? decimals : Math.max(decimals, Math.abs(value) < 0.001 ? needed : 0))}%`;
}

/** For sentences: whole percents, except where they would hide the difference from none or all. */
export const roundPercent = (value: number): string =>
  percent(value, (value > 0 && value < 0.095) || (value > 0.99 && value < 1) ? 1 : 0).replace(".0%", "%");

/** `largest` is the largest amount shown beside it: cents appear only where all amounts are small. */
export const money = (value: number, largest = Math.abs(value)): string => fixed(value, largest < 1000 ? 2 : 0);

export function score(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(3);
  return size < 1 ? value.toFixed(4) : String(Number(value.toPrecision(size < 1e5 ? 6 : 9)));
}

export const pValue = (value: number): string => (value < 0.001 ? "< 0.001" : fixed(value, 3));

export function formatFigure(value: number | string | null, format: Format, largest?: number): string {
  if (value === null) return UNDEFINED_FIGURE;
  if (typeof value === "string") return value;
  switch (format) {
    case "text":
      return String(value);
    case "count":
      return count(value);
    case "percent":
      return percent(value);
    case "money":
      return money(value, largest);
    case "lift":
      return fixed(value, 2);
    case "statistic":
      return fixed(value, 3);
    case "cost":
      return fixed(value, 4);
    case "score":
      return score(value);
    case "pValue":
      return pValue(value);
  }
}

export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${count(amount) === "1" ? one : many}`;

export const statistic = (value: number | null | undefined): string => formatFigure(value ?? null, "statistic");
