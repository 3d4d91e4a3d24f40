const SINGULAR_FLAGS: Record<string, string> = { models: "score", rules: "rule", errorCosts: "error-cost" };

/** The flag that sets an option. */
export const flagOf = (option: string): string =>
  `--${SINGULAR_FLAGS[option] ?? option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
