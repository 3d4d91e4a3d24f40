import { CutlineError, evaluate } from "cutline";
import { expect, test } from "vitest";
import { expectClose } from "../support/close.js";
import { fixture, refusalOf, rowsInFile, rowsOf } from "../support/rows.js";

/** Follows `groups.2_Testing.models.*.name`: in a list, a step is a position, a name, a class, or `*` for all. */
function figureAt(value, [step, ...rest]) {
  if (step === undefined) return value;
  if (step === "*") return value.map((item) => figureAt(item, rest));
  return figureAt(value[step] ?? value.find?.((item) => (item.name ?? item.class) === step) ?? null, rest);
}

test.each(fixture("evaluation/worked-examples.json"))(
  "$name",
  ({ rows, file, options, expected, refusal, tolerance }) => {
    const run = () => evaluate(file ? rowsInFile(file) : rowsOf(rows.split(" ")), options);
    if (refusal) {
      const error = refusalOf(run);
      expect(error).toBeInstanceOf(CutlineError);
      for (const word of refusal) expect(error.message).toContain(word);
      return;
    }
    const result = run();
    for (const [path, figure] of Object.entries(expected))
      expectClose(figureAt(result, path.split(".")), figure, tolerance, path);
  },
);
