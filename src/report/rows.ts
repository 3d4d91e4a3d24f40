import type { PredictedRows } from "../jobs/predict.js";
import type { Selection } from "../jobs/select.js";
import { count, plural, roundPercent } from "./format.js";
import { rowsStatement } from "./summary.js";

export function selectionSentences({ score, rows, selected, threshold, tie }: Selection): string[] {
  const cut = threshold === null ? "the cut selects nobody" : `${score} >= ${threshold}`;
  const drawn = `Of the ${plural(tie.rows, "row")} tied at that threshold, ${count(tie.taken)} were drawn at random; --seed draws others.`;
  return [
    `Selected ${count(selected)} of ${plural(rows.used, "row")} (${roundPercent(selected / rows.used)}), best first: ${cut}.`,
    ...(tie.taken < tie.rows ? [drawn] : []),
    `Rows: ${rowsStatement({ rows })}`,
  ];
}

const LISTED_CLASSES = 10;

export function predictionSentences({ rows, classes }: PredictedRows): string[] {
  const counts = classes.map((own) => `${count(own.rows)} as ${own.class}`);
  return [`Predicted ${plural(rows, "row")}${classes.length > LISTED_CLASSES ? "" : `: ${counts.join(", ")}`}.`];
}
