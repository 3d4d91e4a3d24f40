import type { ComponentChildren } from "preact";
import { quoteAll } from "../../data/error.js";
import { plural } from "../../report/format.js";
import type { Problem } from "../protocol.js";
import type { Activity } from "./activity.js";
import { CONTROLS, type OptionName } from "./controls.js";
import { goTo } from "./field.js";
import { type Form, hasOption, scorableColumns } from "./form.js";
import { Message } from "./inputs.js";
import { contextOf, optionsNamedIn } from "./wording.js";

type Answer = [label: string, choose: () => void];

/** The rest are in the option's own control. */
const MOST_BUTTONS = 12;

const QUESTIONS: Partial<Record<OptionName, string>> = {
  target: "Which column holds the actual outcome?",
  hit: "Which class do you want to find?",
  decimal: "Which is the decimal mark?",
  letterCase: "Are these the same class?",
  sheet: "Which sheet holds the rows?",
};

const Answers = ({ answers }: { answers: Answer[] }) => (
  <div class="answers">
    {answers.map(([label, choose]) => (
      <button type="button" onClick={choose}>
        {label}
      </button>
    ))}
  </div>
);

function Ask({ title, answers, children }: { title: string; answers: Answer[]; children: ComponentChildren }) {
  return (
    <section class="prompt" aria-label={title}>
      <h2>{title}</h2>
      {children}
      <Answers answers={answers} />
    </section>
  );
}

function answersFor(form: Form, option: OptionName, choices: string[]): Answer[] {
  const labelOf = (choice: string) => {
    const rows = option === "hit" && form.outcome?.classes.find(({ name }) => name === choice)?.rows;
    return rows ? `${choice} (${plural(rows, "row")})` : (CONTROLS[option].choices?.[choice] ?? choice);
  };
  const shown = option === "sheet" ? choices : choices.slice(0, MOST_BUTTONS);
  const hasMore = shown.length < (option === "target" ? form.columns.length : choices.length);
  return [
    ...shown.map((choice): Answer => [labelOf(choice), () => form.set(option, choice)]),
    ...(hasMore ? [["Another…", () => goTo(form, option)] as Answer] : []),
  ];
}

const pointersTo = (form: Form, options: OptionName[]): Answer[] =>
  options
    .filter((option) => hasOption(form, option))
    .map((option) => [`Go to “${CONTROLS[option].label}”`, () => goTo(form, option)]);

export const AskTarget = ({ form, likely }: { form: Form; likely: string[] }) => (
  <Ask title={QUESTIONS.target as string} answers={answersFor(form, "target", likely.slice(0, 6))}>
    <p>That is the target: what really happened in each row, such as who left, bought or defaulted.</p>
  </Ask>
);

export function AskModels({ form, onTree }: { form: Form; onTree(): void }) {
  const scorable = scorableColumns(form);
  const likely = scorable.filter(({ holds }) => holds === "probability").map(({ name }) => name);
  const offered = likely.length > 0 ? likely : scorable.map(({ name }) => name).slice(0, 6);
  const choose = (scores: string[]) => () => form.set("models", { ...(form.values.models as object), scores });
  const addPredictions = () => {
    form.set("models", { built: [{}], ...(form.values.models as object) });
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".built select")?.focus());
  };
  const answers: Answer[] = [
    ...(likely.length > 1 ? [[`Compare ${quoteAll(likely, 5)}`, choose(likely)] as Answer] : []),
    ...offered.slice(0, MOST_BUTTONS).map((name): Answer => [name, choose([name])]),
    ["Another…", () => goTo(form, "models")],
    ["I have predicted classes", addPredictions],
    ["There are no scores yet: grow a tree", onTree],
  ];
  return (
    <Ask title="Which columns hold your models' scores?" answers={answers}>
      <p>A score is higher where a hit is more likely. You can tick more under “Models” at any time.</p>
    </Ask>
  );
}

export const AskReach = ({ form }: { form: Form }) => (
  <Ask title="Where does the list end?" answers={answersFor(form, "top", ["5%", "10%", "20%", "50%", "100%"])}>
    <p>The report recommends a cut once it has money or a cut-off. Or take a share of the rows, best first.</p>
  </Ask>
);

export const Faults = ({ form, options }: { form: Form; options: OptionName[] }) => (
  <Trouble answers={pointersTo(form, options)}>
    <p>Waiting for {options.map((option) => `“${CONTROLS[option].label}”`).join(" and ")} to be corrected.</p>
  </Trouble>
);

function Trouble({ answers, children }: { answers: Answer[]; children: ComponentChildren }) {
  return (
    <div class="prompt trouble" role="alert">
      {children}
      <Answers answers={answers} />
    </div>
  );
}

function Refusal({ form, problem: { message, question }, retry }: { form?: Form; problem: Problem; retry(): void }) {
  const option = question?.option as OptionName;
  const title = QUESTIONS[option];
  if (!form || !question || !title) {
    const pointers = form ? pointersTo(form, optionsNamedIn(message)) : [];
    // A shortage may pass with no option changed.
    const again: Answer[] = /\b(memory|disk)\b/.test(message) ? [["Run again", retry]] : [];
    return (
      <Trouble answers={[...pointers, ...again]}>
        <Message text={message} />
      </Trouble>
    );
  }
  const answers = answersFor(form, option, question.choices);
  if (optionsNamedIn(message).includes("targetType") && hasOption(form, "targetType")) {
    answers.push(["None: they are amounts", () => form.set("targetType", "continuous")]);
  }
  return (
    <Ask title={title} answers={answers}>
      <p>{contextOf(message)}</p>
    </Ask>
  );
}

/** An activity's progress, or why it stopped. `form` holds the controls that could set it going again. */
export function Status({ activity, form }: { activity: Activity; form?: Form }) {
  const { progress, problem, isCancelled } = activity;
  if (problem) return <Refusal form={form} problem={problem} retry={activity.retry} />;
  if (!progress && !isCancelled) return null;
  return (
    <div class="working">
      <span role="status">{progress ? `${progress.stage}…` : "Cancelled."}</span>
      {progress && (
        <progress key={progress.fraction === null} aria-label={progress.stage} value={progress.fraction ?? undefined} />
      )}
      <button type="button" onClick={progress ? activity.cancel : activity.retry}>
        {progress ? "Cancel" : "Run again"}
      </button>
    </div>
  );
}
