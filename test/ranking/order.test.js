import fc from "fast-check";
import { expect, test } from "vitest";
import { ordererFor } from "../../src/ranking/order.ts";
import { seededRandom } from "../support/random.js";
import { SHAPES } from "../support/scored.js";

function expectOrdered(values) {
  const orderer = ordererFor(values.length);
  orderer.values.set(values);
  orderer.sort(values.length);
  const expected = [...values.keys()].sort((a, b) => Math.sign(values[b] - values[a]));
  expect([...orderer.order.subarray(0, values.length)]).toEqual(expected);
  expect([...orderer.keys.subarray(0, values.length)]).toEqual(expected.map((index) => values[index]));
}

test("any doubles come out largest first, with equal ones in their first order", () => {
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  fc.assert(
    fc.property(
      fc.array(fc.oneof(double, fc.integer({ min: -3, max: 3 })), { minLength: 1, maxLength: 300, size: "max" }),
      expectOrdered,
    ),
  );
});

test.each(Object.entries(SHAPES))("%s scores", (_, shape) => {
  const random = seededRandom(3);
  expectOrdered(Array.from({ length: 5000 }, () => shape(random()) + 0));
});
