import { tableFromArrays } from "apache-arrow";
import { CutlineError, evaluate } from "cutline";
import { describe, expect, test } from "vitest";
import { conditionOf } from "../../src/data/formulas.ts";
import { expectClose } from "../support/close.js";
import { refusalOf, rowsOf } from "../support/rows.js";

const table = (text) => rowsOf(text.split(" "));
const run = (text, options) => evaluate(table(text), { target: "y", models: ["s"], ...options });
const firstModel = (result) => result.groups[0].models[0];

describe("forms of data", () => {
  const y = ["yes", "no", "yes", "no", "no", null];
  const s = [0.75, 0.5, 0.25, 0.25, 0.125, 1];
  const rows = y.map((label, row) => ({ y: label, s: s[row] }));
  const batchOf = (start, end) =>
    tableFromArrays({ y: Int8Array.of(1, 0, 1, 0, 0).slice(start, end), s: Float64Array.from(s.slice(start, end)) });

  test.each([
    ["columns", { y, s }],
    ["typed arrays", { y: Float64Array.of(1, 0, 1, 0, 0, Number.NaN), s: Float32Array.from(s) }],
    [
      "booleans and big integers",
      { y: y.map((label) => label && label === "yes"), s: BigInt64Array.from(s, (score) => BigInt(8 * score)) },
    ],
    ["rows", rows],
    ["rows whose first lacks a key", [{ s: 1 }, ...rows.slice(0, 5)]],
    ["numbers as text", { y: ["1.0", "0", "1", " 0", "0.0", "NA"], s: ["75%", "0.5", ".25", "2.5e-1", "0.125", "1"] }],
    ["decimal commas", { y, s: ["1.000,5", "0,5", "0,25", "0,250", "0,125", "1"] }],
    ["an Arrow table", tableFromArrays({ y, s: Float64Array.from(s) })],
    ["an Arrow table in two batches", batchOf(0, 2).concat(batchOf(2, 5))],
  ])("%s", (_, data) => {
    const result = evaluate(data, { target: "y", models: ["s"] });
    expect(firstModel(result).ranking.auc).toBe(0.75);
    expect(result.rows.used).toBe(5);
  });

  test("numbers that read two ways are refused", () => {
    const error = refusalOf(() => evaluate({ y: [1, 0], s: ["7", "1,200"] }, { target: "y", models: ["s"] }));
    expect(error).toMatchObject({ question: { option: "decimal" }, message: expect.stringContaining("row 2") });
  });

  test("neither the data nor the options are changed", () => {
    const data = {
      y: Float64Array.of(1, 0, 1),
      s: Float64Array.of(Infinity, -0, Number.NaN),
      w: Float64Array.of(1, 2, 3),
    };
    const options = { target: "y", models: [{ score: "s" }], weight: "w", populationRate: 0.1, depths: [50, 10] };
    const before = structuredClone({ data, options });
    evaluate(data, options);
    expect({ data, options }).toEqual(before);
  });
});

describe("the hit", () => {
  test.each([
    ["1 and 2", "y,s 1,1 2,2", {}, "2", "flag"],
    ["-1 and 1", "y,s -1,1 1,2", {}, "1", "flag"],
    ["only No", "y,s No,1 No,2", {}, "Yes", "flag"],
    ["French", "y,s FAUX,1 VRAI,2", {}, "VRAI", "flag"],
    ["named by truth", "y,s No,1 Yes,2", { hit: false }, "No", "flag"],
    ["named in another letter case", "y,s Active,1 Churned,2", { hit: "churned" }, "Churned", "flag"],
    ["whole numbers with a hit", "y,s 0,1 1,2 9,3", { hit: 9 }, "9", "nominal"],
    ["whole numbers as amounts", "y,s 0,1 1,2 9,3", { targetType: "continuous" }, "above 4.5", "continuous"],
    ["whole numbers that are predicted", "y,p 10,2 2,2 9,9", { models: [{ predicted: "p" }] }, "2", "nominal"],
    ["settled after where", "y,s,k Yes,1,1 No,2,1 Unknown,3,0", { where: "k" }, "Yes", "flag"],
  ])("%s", (_, rows, options, hit, type) => {
    expect(run(rows, options)).toMatchObject({ target: { type }, groups: [{ hit }] });
  });

  test("F is no false flag beside M", () => {
    expect(refusalOf(() => run("y,s F,1 M,2"))).toMatchObject({
      code: "ambiguous",
      question: { option: "hit", choices: ["F", "M"] },
    });
  });
});

describe("tables", () => {
  test("a class that is only predicted keeps its row, and equal priors cover the classes present", () => {
    const result = run("y,p a,a a,c b,b b,b", { models: [{ predicted: "p" }], priors: "equal" });
    expectClose(firstModel(result).misclassification, {
      classes: [
        { class: "a", prior: 0.5, predicted: [1, 0, 1] },
        { class: "b", prior: 0.5, errorRate: 0 },
        { class: "c", prior: 0, errorRate: null },
      ],
      overall: { errorCost: 0.25, relativeCost: 0.5 },
    });
    expect(result.warnings.map(({ code }) => code)).toEqual(["absent-class"]);
  });

  test("a cut among three classes tells the hit from the rest", () => {
    const rows = "y,s a,.9 b,.6 c,.2 a,.1";
    expectClose(firstModel(run(rows, { cutoff: 0.5, errorCosts: ["hit:other=4"] })).misclassification, {
      classes: [
        { class: "hit", predicted: [1, 1], errorCost: 2 },
        { class: "other", predicted: [1, 1], errorCost: 0.5 },
      ],
    });
    expect(refusalOf(() => run(rows, { errorCosts: ["a:b=4"] })).message).toContain('"hit" and "other"');
  });

  test("labels may hold the characters that costs and priors are written with", () => {
    const data = { y: ["a:1", "b=2,x", "b=2,x"], p: ["b=2,x", "b=2,x", "b=2,x"] };
    const options = {
      target: "y",
      models: [{ predicted: "p" }],
      errorCosts: ["a:1:b=2,x=7"],
      priors: { "a:1": 0.2, "b=2,x": 0.8 },
    };
    expectClose(firstModel(evaluate(data, options)).misclassification.overall.errorCost, 1.4);
  });

  test("a rule predicts the hit where it holds, whatever the cut-off", () => {
    const [, rule] = run("y,s,r 1,.9,true 0,.8,true 1,.7,true 0,.1,", { rules: ["r"], cutoff: "top:25%" }).groups[0]
      .models;
    expectClose(rule, {
      cutoff: null,
      calibration: null,
      ranking: { auc: 0.75 },
      misclassification: { sensitivity: 1, specificity: 0.5 },
    });
  });
});

test("the baseline and the best line", () => {
  const [group] = run("y,s,r,c 1,1,30,2 0,2,,4 0,3,,4 0,4,,6", { revenue: "r", cost: "c", quantiles: 2 }).groups;
  expectClose(group.baseline.quantiles, [{ gain: 0.5, lift: 1, profit: 7 }, { cumulative: { profit: 14 } }]);
  expectClose(group.bestLine.quantiles, [{ gain: 1, lift: 2, profit: 30 - 2 - 14 / 3 }, { gain: 0 }]);
});

test("partitions keep their own order, and each is scaled on its own", () => {
  const result = run("y,s,g 1,2,test 0,1,test 1,2,train 0,1,train 0,0,train 1,1,", { by: "g", populationSize: 60 });
  expect(result.heldOut).toBe("test");
  expectClose(result.groups, [
    { name: "train", hits: 20 },
    { name: "test", hits: 30 },
    { name: "(missing)", weight: 60 },
  ]);
});

test("a cut says how it was chosen, where it breaks even, and how to select its rows", () => {
  const data = { y: [1, 0, 1, 0], 'my "score"': [0.412, 0.3, 0.7, 0.1] };
  expectClose(
    firstModel(evaluate(data, { target: "y", models: ['my "score"'], revenue: 20, cost: 3, fixedCost: 4 })).cutoff,
    {
      rule: "profit",
      chosenOn: "all",
      breakEvenResponse: 0.25,
      condition: { sql: '"my ""score""" >= 4.12e-1', clem: `'my "score"' >= 0.412` },
    },
  );
});

test("the cut of a negated column is a condition on the column itself", () => {
  expect(conditionOf({ sql: '(-"my points")', clem: "(-'my points')" }, -523)).toEqual({
    sql: '"my points" <= 5.23e2',
    clem: "'my points' <= 523",
  });
  expect(conditionOf({ sql: '(-"a" + "b")', clem: "(-a + b)" }, -1).clem).toBe("(-a + b) >= -1");
});

test("net benefit and Wilson's interval", () => {
  const { calibration } = firstModel(
    run("y,s,w 1,.6,18 0,.6,12 1,.1,3 0,.1,27", { weight: "w", frequencyWeights: true, quantiles: 2 }),
  );
  expectClose(calibration.netBenefit[19], { threshold: 0.2, model: (18 - 12 / 4) / 60, all: (21 - 39 / 4) / 60 });
  // R: prop.test(18, 30, correct = FALSE)
  expectClose(
    calibration.quantiles[0],
    { predicted: 0.6, observed: 0.6, interval: [0.423203602533, 0.754093718832] },
    1e-9,
  );
});

test("the resolved options repeat the run", () => {
  const rows = table("Y,s,Partition no,1,1_Training yes,2,1_Training no,2,2_Testing yes,3,2_Testing");
  const result = evaluate(rows, { target: "y", models: ["s"], cost: "2" });
  expect(result.options).toMatchObject({ target: "Y", hit: "yes", by: "Partition", cost: 2, priors: "data" });
  expect(evaluate(rows, result.options)).toEqual(result);
});

test.each([
  [{ quantile: 5 }, "bad-option", 'Did you mean "quantiles"?'],
  [{ quantiles: 1001 }, "bad-option", "2 to 1000"],
  [{ quantiles: 4, depths: [5] }, "bad-option", "cannot be used together"],
  [{ cutoff: "top:20" }, "bad-option", "top:20%"],
  [{ cutoff: "profit" }, "bad-option", "--revenue"],
  [{ budget: 5 }, "bad-option", "--cost"],
  [{ populationRate: 2 }, "bad-option", "between 0 and 1"],
  [{ errorCosts: ["1:0=-1"] }, "bad-option", "0 or more"],
  [{ errorCosts: ["1:1=2"] }, "bad-option", "costs nothing"],
  [{ priors: "1=1" }, "bad-option", 'Add a share for "0"'],
  [{ cutoffFrom: "train" }, "bad-option", "--by"],
  [{ revenue: 1e308 }, "bad-value", "larger units"],
  [{ cost: "c" }, "bad-value", 'Column "c", row 2: this row has no cost'],
  [{ weight: "n" }, "bad-value", 'Column "n", row 3: -2 is negative'],
  [{ models: ["t"] }, "bad-value", 'Column "t", row 2: "high" is not a number'],
  [{ models: [{ predicted: "s" }] }, "unknown-class", "--score"],
  [{ models: [{ confidence: "s" }] }, "bad-option", "--predicted"],
])("%j is refused", (options, code, words) => {
  const error = refusalOf(() => run("y,s,c,n,t 1,1,1,1,1 0,.5,,1,high 1,0,1,-2,2", options));
  expect(error).toBeInstanceOf(CutlineError);
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
});

test.each([
  ["target", (row) => `customer ${row}`],
  ["by", (row) => `customer ${row}`],
  ["target", (row) => row + 1],
  ["by", (row) => row],
])("an identifier as %s is refused", (option, idOf) => {
  const rows = Array.from({ length: 12_000 }, (_, row) => ({ y: row % 2, s: row, id: idOf(row) }));
  const error = refusalOf(() => evaluate(rows, { target: "y", models: ["s"], [option]: "id" }));
  expect(error).toMatchObject({ code: "too-large", message: expect.stringContaining("identifier") });
});

test.each([
  [{ models: ["s"], by: "g", quantiles: 1000 }, "600,000 quantiles"],
  [{ models: Array(30).fill("s"), by: "g", compare: true }, "261,000 paired tests"],
  [{ target: "g", models: [{ predicted: "g" }], eachClass: true }, "216,000,000 cells"],
])("a result too large to hold is refused: %j", (options, words) => {
  const rows = Array.from({ length: 1200 }, (_, row) => ({ y: row % 2, s: row, g: `store ${row >> 1}` }));
  expect(refusalOf(() => evaluate(rows, { target: "y", ...options }))).toMatchObject({
    code: "too-large",
    message: expect.stringContaining(words),
  });
});
