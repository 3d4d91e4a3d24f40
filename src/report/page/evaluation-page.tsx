import type { Evaluation } from "../../evaluation/result.js";
import { repeatCommand } from "../command.js";
import { count } from "../format.js";
import * as say from "../summary.js";
import { bestModelOf } from "../tables.js";
import { Note } from "./controls.js";
import { Diagnostics, Quantiles } from "./details.js";
import { type Exploration, useExploration } from "./exploration.js";
import { Explorer } from "./explorer.js";
import { Comparisons, Models } from "./models.js";
import { Foot, Headline, Masthead, Warnings } from "./shell.js";
import { GroupSwitches } from "./switches.js";

export function EvaluationPage({ run }: { run: Evaluation }) {
  const exploration = useExploration(run);
  const { result, changes } = exploration;
  return (
    <>
      <Masthead subject={say.subjectOf(run)}>
        <GroupSwitches exploration={exploration} />
      </Masthead>
      <main>
        <Answer exploration={exploration} />
        <Warnings warnings={result.warnings} />
        <Models exploration={exploration} />
        <Explorer exploration={exploration} />
        <Quantiles exploration={exploration} />
        <Diagnostics exploration={exploration} />
        <Comparisons exploration={exploration} />
      </main>
      <Foot
        result={result}
        options={result.options}
        repeat={repeatCommand("evaluate", result)}
        isChanged={Object.keys(changes).length > 0}
      />
    </>
  );
}

function Answer({ exploration: { result, view, changes } }: { exploration: Exploration }) {
  const { group } = view;
  const model = bestModelOf(group);
  const cut = say.decisionOf(model);
  const verdict = say.verdict(result, group);
  const sentences = [cut && verdict, say.rivalry(group)].filter(Boolean);
  return (
    <div class="answer">
      <Headline text={cut ? say.advice(result, model, cut) : verdict} />
      {sentences.length > 0 && <p class="verdict">{sentences.join(" ")}</p>}
      <Note
        of={[
          Object.keys(changes).length > 0 && "These figures follow your changes below.",
          result.heldOut === null &&
            result.groups.length > 1 &&
            `This is one of ${count(result.groups.length)} groups, which are compared further down.`,
          say.hitStatement(result, group),
          say.populationStatement(result),
        ]}
      />
      <Note of={cut && cut.weight > 0 ? [say.provenance(result, group, cut), say.tieNote(cut)] : []} />
    </div>
  );
}
