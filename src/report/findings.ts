import { repeatCommand } from "./command.js";
import { evaluationOf, isTreeFit, type Result } from "./result.js";
import * as say from "./summary.js";
import { bestModelOf } from "./tables.js";

import { driversStatement, methodFacts, treeVerdict } from "./tree-summary.js";

export type Fact = [label: string, text: string];

const spoken = (...sentences: (string | null | undefined)[]) => sentences.filter(Boolean).join(" ");

/** The answer, and the facts that it rests on, for the files that hold them as plain sentences. */
export function findingsOf(result: Result): { answer: string; facts: Fact[]; repeat: Fact[] } {
  const evaluation = evaluationOf(result);
  const group = say.leadGroupOf(evaluation);
  const model = bestModelOf(group);
  const cut = say.decisionOf(model);
  const advice = cut && say.advice(evaluation, isTreeFit(result) ? { name: "the tree" } : model, cut);
  const table = model.misclassification;
  const facts: Fact[] = [
    [
      "Cut",
      cut && cut.weight > 0
        ? spoken(`${cut.condition.clem}.`, say.tieNote(cut), say.provenance(evaluation, group, cut))
        : "",
    ],
    ["Money", spoken(cut && say.moneyNote(cut))],
    ["Errors", table ? spoken(say.ratesStatement(table), say.priorsStatement(evaluation, table)) : ""],
    ["Fit", spoken(say.calibrationStatement(group, model))],
    ["Hit", spoken(say.hitStatement(evaluation, group), say.populationStatement(evaluation))],
    ["Rows", spoken(say.rowsStatement(evaluation), evaluation.found, say.boundStatement(evaluation))],
    ...(isTreeFit(result) ? [...methodFacts(result), ...result.notes.map((note): Fact => ["Note", note])] : []),
    ...evaluation.warnings.map(({ message }): Fact => ["Warning", message]),
  ];
  const { command, config } = repeatCommand(isTreeFit(result) ? "tree" : "evaluate", result);
  return {
    answer: isTreeFit(result)
      ? spoken(treeVerdict(result), advice, driversStatement(result))
      : spoken(say.verdict(result, group), advice, say.rivalry(group)),
    facts: facts.filter(([, text]) => text !== ""),
    repeat: [["Command", command], ...(config ? [["options.json", JSON.stringify(config)] as Fact] : [])],
  };
}
