import type { Ink } from "./chart.js";

export interface Palette {
  paper: string;
  text: string;
  faint: string;
  grid: string;
  baseline: string;
  best: string;
  inks: string[];
}

/** The inks follow Okabe and Ito's colours, which the colour-blind can tell apart. Each also has its own shape. */
export const LIGHT: Palette = {
  paper: "#ffffff",
  text: "#16202c",
  faint: "#586474",
  grid: "#e6e9ee",
  baseline: "#7b8694",
  best: "#b6bfca",
  inks: ["#0b6bb5", "#d55e00", "#00936b", "#c46a9c", "#dc9a00", "#4aaee6", "#3b2a8c", "#7a5a2b"],
};

const DARK: Palette = {
  paper: "#171d26",
  text: "#e9edf3",
  faint: "#a0abba",
  grid: "#2a333f",
  baseline: "#8793a3",
  best: "#566272",
  inks: ["#4fa3f0", "#f58238", "#2cc49a", "#e592bf", "#f0d24a", "#a5e1fa", "#9483f2", "#c2a072"],
};

/** The page's colours, which follow its theme. */
export const THEMED: Palette = {
  paper: "var(--paper)",
  text: "var(--text)",
  faint: "var(--faint)",
  grid: "var(--grid)",
  baseline: "var(--baseline)",
  best: "var(--best)",
  inks: LIGHT.inks.map((_, index) => `var(--ink-${index})`),
};

/** The declarations that give `THEMED` a palette's colours. */
const variablesOf = ({ inks, ...named }: Palette): string =>
  [...Object.entries(named), ...inks.map((ink, index) => [`ink-${index}`, ink])]
    .map(([name, color]) => `--${name}:${color};`)
    .join("");

export const colorOf = (palette: Palette, ink: Ink): string =>
  typeof ink === "number" ? palette.inks[ink % palette.inks.length] : palette[ink];

/** Unquoted, since resvg misreads quoted names in a list. */
export const FONTS =
  "Inter, Segoe UI, Roboto, Helvetica Neue, Noto Sans, Liberation Sans, Arial, DejaVu Sans, Noto Sans CJK JP, sans-serif";

/** The style rules of both themes. Paper is always light. */
export const THEMES =
  `:root{--fonts:${FONTS};${variablesOf(LIGHT)}}` +
  `@media screen{:root[data-theme=dark]{${variablesOf(DARK)}}}` +
  `@media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${variablesOf(DARK)}}}`;
