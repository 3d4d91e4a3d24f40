import { expect } from "vitest";

/** Everything in `expected` must be in `found`; numbers may differ by rounding. Lists must be equally long. */
export function expectClose(found, expected, tolerance = 1e-9, path = "result") {
  if (typeof expected === "number") {
    const agrees =
      typeof found === "number" && Math.abs(found - expected) <= tolerance * Math.max(1, Math.abs(expected));
    if (!agrees) expect.fail(`${path} is ${found}, expected ${expected}`);
  } else if (typeof expected !== "object" || expected === null || typeof found !== "object" || found === null) {
    if (found !== expected) expect(found, path).toEqual(expected);
  } else {
    if (Array.isArray(expected)) expect(found.length, `${path}.length`).toBe(expected.length);
    for (const [key, value] of Object.entries(expected)) expectClose(found[key], value, tolerance, `${path}.${key}`);
  }
}
