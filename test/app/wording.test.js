import { expect, test } from "vitest";
import { contextOf, faultWords, optionsNamedIn, plainWords } from "../../src/app/page/wording.ts";

test.each([
  ["For a fair figure, add --cutoff-from 1_Training.", "For a fair figure, set “Choose the cut on” to 1_Training."],
  ["Name the column of groups with --by.", "Name the column of groups under “Split by”."],
  [
    "If a high score means no hit, negate it, as in --score=-points.",
    'If a high score means no hit, tick "Low means hit" beside it.',
  ],
  ["Choose one with --target, as in:\n  cutline evaluate FILE --target y", "Choose one under “Target”."],
  ['Column "--cost" has "a --by b". Leave out --target-type.', 'Column "--cost" has "a --by b". Clear “Target type”.'],
])("%s names controls, not flags", (message, expected) => {
  expect(plainWords(message)).toBe(expected);
});

test("a message points at each control once, and not at a user's own text", () => {
  expect(optionsNamedIn('"--where": give --predicted or --score, and --cost.')).toEqual(["models", "cost"]);
});

test("beside a control or above buttons, what they make needless is left out", () => {
  expect(faultWords('--revenue: there is no column "x". The columns are "a" and "b".')).toBe('There is no column "x".');
  expect(contextOf('"1,200" may be 1200 or 1.2. Add --decimal point for the first.')).toBe(
    '"1,200" may be 1200 or 1.2.',
  );
});
