import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluateFile } from "cutline/node";
import { repeatCommand } from "cutline/report";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cutlineJson, folderWith } from "../support/command.js";

/** The arguments that a shell hands to the program. */
const wordsOf = (command) =>
  execFileSync("sh", ["-c", `cutline() { printf '%s\\0' "$@"; }; ${command}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

test("options become the flags that a user would type", () => {
  const options = {
    by: false,
    depths: [0.5, 5],
    models: ["a b"],
    target: "y",
    compare: true,
    eachClass: false,
    revenue: -2,
  };
  expect(repeatCommand("evaluate", { options, files: ["-x.csv"] })).toEqual({
    command: "cutline evaluate ./-x.csv --target y --score 'a b' --no-by --depths 0.5,5 --compare --revenue='-2'",
    config: null,
  });
});

describe.skipIf(process.platform === "win32")("in a POSIX shell", () => {
  test("any text arrives as it was", () => {
    const text = fc.string({ unit: fc.constantFrom(..."a '\"\\$`!*?~#;&|<>(){}[]=\n解"), minLength: 1 });
    fc.assert(
      fc.property(text, text, (file, where) => {
        const { command } = repeatCommand("tree", { options: { where }, files: [file] });
        expect(wordsOf(command)).toEqual(["tree", file, "--where", where]);
      }),
      { numRuns: 60 },
    );
  });

  test.for([
    [
      {
        models: ["s", { predicted: "p", confidence: "c" }],
        errorCosts: [{ actual: "no", predicted: "it's", cost: 2 }],
        priors: { no: 0.3, "it's": 0.7 },
      },
      false,
    ],
    [{ models: [{ score: "s", predicted: "p" }], revenue: "c", cost: 0.25, cutoff: "top:50%" }, false],
    [{ models: ["s", { predicted: "p" }] }, true],
    [{ models: [{ name: "mine", score: "s" }], missing: ["a,b"] }, true],
  ])("the command for %j gives the same groups", async ([options, needsFile]) => {
    const cwd = folderWith({ "my rows.csv": "y,s,p,c\nit's,9,it's,0.9\nno,7,it's,0.6\nit's,5,no,0.7\nno,1,no,0.8\n" });
    const result = await evaluateFile(join(cwd, "my rows.csv"), { target: "y", hit: "it's", ...options });
    const { command, config } = repeatCommand("evaluate", result);
    expect(config !== null).toBe(needsFile);
    writeFileSync(join(cwd, "options.json"), JSON.stringify(config));
    expect(cutlineJson(wordsOf(command), { cwd }).groups).toEqual(result.groups);
  });
});
