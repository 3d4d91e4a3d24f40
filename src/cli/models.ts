import type { ModelOptions } from "../evaluation/options.js";

/** One `--score`, `--predicted` or `--confidence`. */
export interface ModelFlag {
  role: "score" | "predicted" | "confidence";
  column: string;
}

/** The n-th prediction joins the n-th score or confidence when there are equally many; any other flag is a model of its own. */
export function modelsFrom(flags: ModelFlag[]): (string | ModelOptions)[] {
  const predictions = flags.filter(({ role }) => role === "predicted");
  const candidates = [
    flags.filter(({ role }) => role !== "predicted"),
    flags.filter(({ role }) => role === "confidence"),
  ];
  const partners = candidates.find((list) => list.length === predictions.length) ?? [];
  return flags.flatMap((flag): (string | ModelOptions)[] => {
    if (partners.includes(flag)) return [];
    const partner = partners[predictions.indexOf(flag)];
    if (partner) return [{ [partner.role]: partner.column, predicted: flag.column }];
    return [flag.role === "score" ? flag.column : { [flag.role]: flag.column }];
  });
}
