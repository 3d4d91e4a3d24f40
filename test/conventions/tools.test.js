import { evaluate } from "cutline";
import { describe, expect, test } from "vitest";
import { planFor } from "../../src/evaluation/evaluation.ts";
import { ready, runInPlace } from "../../src/work/work.ts";

// Of the six pairs of a yes and a no, the yes scores higher in five.
const AUC = 5 / 6;
const y = ["yes", "no", "yes", "no", "no"];
const said = ["yes", "yes", "no", "no", "no"];
const yes = [0.9, 0.7, 0.4, 0.3, 0.1];
const no = [0.1, 0.3, 0.6, 0.7, 0.9];
const sure = [0.9, 0.7, 0.6, 0.7, 0.9];
const perfect = [0.9, 0.1, 0.8, 0.2, 0.3];
const as = (labels, ifYes, ifNo) => labels.map((label) => (label === "yes" ? ifYes : ifNo));

const modelsOf = (result) => result.groups[0].models;
const aucsOf = (result) => modelsOf(result).map(({ ranking }) => ranking && Number(ranking.auc.toFixed(12)));
const aucs = (...values) => values.map((value) => value && Number(value.toFixed(12)));

function refusalOf(data, options = {}) {
  try {
    evaluate(data, options);
  } catch (error) {
    return error;
  }
  expect.fail("It was not refused.");
}

const NAMING_THE_TARGET = [
  ...["R", "C", "N", "L", "S", "B", "D", "G", "E", "KNN", "XF", "XS", "XR", "XGT"].map((kind) => [
    "SPSS Modeler",
    { [`$${kind}-y`]: said, [`$${kind}C-y`]: sure },
  ]),
  ["SPSS Modeler", { "$L-y": said, "$LP-y": sure }],
  ["SPSS Modeler", { "$KNN-y": said, "$KNNP-y": sure }],
  ["SPSS Modeler", { "$L-y": said, "$LP-y": sure, "$LP-no": no, "$LP-yes": yes }],
  ["SPSS Modeler", { "$R-y": said, "$RRP-y": yes }],
  ["SPSS Modeler", { "$R1-y": said, "$RAP1-y": yes }],
  ["SAS", { I_y: as(said, "YES", "NO"), P_yYES: yes, P_yNO: no, P_year: sure }],
  ["KNIME", { "P (y=no)": no, "P (y=yes)": yes, "Prediction (y)": said }],
  ["RapidMiner", { "confidence(no)": no, "confidence(yes)": yes, "prediction(y)": said }],
  ["JMP", { "Prob[no]": no, "Prob[yes]": yes, "Most Likely y": said }],
  ["DataRobot", { y_yes_PREDICTION: yes, y_no_PREDICTION: no, y_PREDICTION: said }],
];
const NOT_NAMING_IT = [
  ["tidymodels", { ".pred_class": said, ".pred_no": no, ".pred_lower_no": sure }],
  ["H2O", { predict: said, no, yes }],
  ["H2O", { predict: said, pno: no, pyes: yes, price: sure }],
  ["PyCaret", { prediction_label: said, prediction_score: sure }],
  ["PyCaret", { prediction_label: said, prediction_score_no: no, prediction_score_yes: yes }],
  ["Minitab", { TClass: said, "PClass(no)": no, "PClass(yes)": yes }],
  ["cutline", { predicted: said, "probability(no)": no, "probability(yes)": yes, leaf: [1, 2, 3, 4, 5] }],
  ["named after the classes", { predicted: said, No: no, Yes: yes }],
];

describe.each([
  [{}, NAMING_THE_TARGET],
  [{ target: "y" }, NOT_NAMING_IT],
])("given %j", (options, tools) => {
  test.each(tools)("%s is recognised (%#)", (tool, columns) => {
    const data = { y, ...columns };
    for (const hit of [undefined, "no"]) {
      const { found, ...result } = evaluate(data, { ...options, hit });
      expect(found).toContain(tool);
      expect(aucsOf(result)).toEqual(aucs(AUC));
      expect(modelsOf(result)[0].misclassification.overall.errorRate).toBe(0.4);
      expect(evaluate(data, result.options)).toEqual(result);
    }
  });
});

test.each([
  ["KNIME's probabilities alone", { y, "P (y=yes)": yes }, {}],
  ["SAS's probabilities alone", { y, P_yyes: yes, P_yno: no }, {}],
  ["DataRobot's probability alone", { y, y_no_PREDICTION: no }, {}],
  ["classes written as 1.0", { y: as(y, 1, 0), "$RP-1.0": yes, "$RP-0.0": no, "$R-y": as(said, "1.0", "0.0") }, {}],
  ["H2O's p0 and p1", { y: as(y, 1, 0), predict: as(said, 1, 0), p0: no, p1: yes, n: sure }, { target: "y" }],
  ["a class that SAS respells", { y: as(y, "Very good", "Bad"), P_yVery_good: yes, P_yBad: no }, { hit: "very good" }],
  ["a class named as the target is", { y: as(y, "Y", "N"), "$L-y": as(said, "Y", "N"), "$LP-Y": yes }, {}],
  ["names in another letter case", { Y: y, "$r-y": said, " $rc-Y ": sure }, {}],
  ["a target with signs in its name", { "a+(b": y, "$R-a+(b": said, "$RC-a+(b": sure }, {}],
  ["an outcome under another name", { actual: y, "$R-y": said, "$RC-y": sure }, { target: "actual" }],
  ["an unrelated column", { y, old_prediction: sure, predicted: said, "probability(yes)": yes }, { target: "y" }],
  ["the target of a given model", { y, "$R-y": said, "$RRP-y": yes, z: y, "$R-z": y }, { models: ["$RRP-y"] }],
])("%s", (_, data, options) => {
  expect(aucsOf(evaluate(data, options))).toEqual(aucs(AUC));
});

test("several models keep the table's order, and a rule comes after them", () => {
  const data = { y, "$R1-y": y, "$RRP1-y": perfect, "$C-y": said, "$R-y": said, "$RC-y": sure, flagged: said };
  const result = evaluate(data, { rules: ["flagged"] });
  expect(modelsOf(result).map(({ name }) => name)).toEqual(["$RRP1-y", "$C-y", "$R-y", "flagged"]);
  expect(aucsOf(result)).toEqual(aucs(1, null, AUC, 7 / 12));
});

test("a rule needs no other model", () => {
  const result = evaluate({ y, flagged: said }, { target: "y", rules: ["flagged"] });
  expect(aucsOf(result)).toEqual(aucs(7 / 12));
  expect(result.found).toBeUndefined();
});

test("a propensity is not guessed to be the hit's", () => {
  const data = { y: as(y, "Gone", "Active"), "$R-y": as(said, "Gone", "Active"), "$RRP-y": no };
  expect(refusalOf(data, { hit: "Gone" })).toMatchObject({ code: "ambiguous", message: /\$RRP-y.*--score/ });
  expect(aucsOf(evaluate({ ...data, "$RC-y": sure }, { hit: "Gone" }))).toEqual(aucs(AUC));
});

test("each class is ranked by its own probability", () => {
  const data = { obs: ["a", "b", "c", "a"], a: [0.6, 0.5, 0.1, 0.4], b: [0.2, 0.3, 0.4, 0.1], c: [0.2, 0.2, 0.5, 0.5] };
  const { groups } = evaluate(data, { target: "obs", eachClass: true });
  const found = groups.map(({ hit, models }) => [hit, ...aucs(models[0].ranking.auc)]);
  expect(found).toEqual([
    ["a", 0.75],
    ["b", ...aucs(2 / 3)],
    ["c", ...aucs(5 / 6)],
  ]);
});

test.each(["$XR-y", ".pred", "prediction_label", "predict"])("%s is the score of a continuous target", (column) => {
  const result = evaluate({ y: [9.5, 1.5, 8.5, 2.5, 0.5], [column]: yes }, { target: "y" });
  expect(result.target.type).toBe("continuous");
  expect(aucsOf(result)).toEqual(aucs(AUC));
});

describe("two targets", () => {
  const data = { y, z: said, "$R-z": said, "$RC-z": sure, "$RP-yes": perfect, "$R-y": said, "$RC-y": sure };

  test("need a choice", () => {
    expect(refusalOf(data)).toMatchObject({ code: "ambiguous", question: { option: "target", choices: ["z", "y"] } });
  });

  test("do not take each other's columns", () => {
    expect(aucsOf(evaluate(data, { target: "y" }))).toEqual(aucs(AUC));
  });
});

test("the target's values are read only where names cannot settle the models", () => {
  const reads = (names, options) => {
    let count = 0;
    const vocabularyOf = () => {
      count++;
      return ready({ names: ["no", "yes"], positions: [0, 1], numeric: false });
    };
    runInPlace(planFor(names, options, vocabularyOf));
    return count;
  };
  expect(reads(["y", "$L-y", "$LP-y", "$LP-yes", "$R-y", "$RC-y"], {})).toBe(0);
  expect(reads(["y", "predicted", "probability(yes)"], { target: "y" })).toBe(0);
  expect(reads(["y", "no", "yes"], { target: "y", models: ["yes"] })).toBe(0);
  expect(reads(["y", "I_y", "P_yyes", "predict", "no", "yes"], {})).toBe(1);
});

describe("a refusal shows a command to run", () => {
  test.each([
    [{ id: yes, y, "risk score": yes, age: no }, { target: "y" }, '--target y --score "risk score"'],
    [{ id: yes, churn: y, $risk: yes, pred_class: said }, {}, "--target churn --score '$risk' --predicted pred_class"],
    [{ age: no, bought: y, prediction_label: said }, {}, "FILE --target bought"],
    [{ age: no, "$R-y": said }, {}, 'scored for "y", but there is no such column'],
    [{ y, age: no }, { target: "y" }, "cutline tree FILE --target y"],
    [{ y: as(y, 1, 0), 0: no, 1: yes, 2: sure }, { target: "y" }, "No model was recognised"],
    [{ churn: y, "$R-churn": said }, { target: "chrun" }, 'Did you mean "churn"?'],
  ])("case %#", (data, options, words) => {
    expect(refusalOf(data, options).message).toContain(words);
  });
});
