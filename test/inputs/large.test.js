import { expect, test } from "vitest";
import { read, refusal, saved } from "./reading.js";

// More than the engine buffers, so that rows have already been handed over when the last one fails.
const ROWS = 1_200_000;
const KINDS = Object.fromEntries([..."abcdefgh"].map((name) => [name, "number"]));
const endingIn = (row) => saved(`a,b,c,d,e,f,g,h\n${"1,1,1,1,1,1,1,1\n".repeat(ROWS)}${row}\n`);

test("a word for missing in the last of a million rows loses none of them", async () => {
  const { a, b } = await read(endingIn("NA,2,1,1,1,1,1,1"), KINDS);
  expect([a.length, a.at(-1), b.at(-1)]).toEqual([ROWS + 1, null, 2]);
});

test("an extra field in the last of a million rows is refused", async () => {
  await refusal(read(endingIn("1,1,1,1,1,1,1,1,1"), KINDS), `row ${ROWS + 2} has 9 fields`);
});
