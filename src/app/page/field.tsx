import type { JSX } from "preact";
import { count } from "../../report/format.js";
import { named } from "../../report/page/controls.js";
import { CONTROLS, type ControlKind, type OptionName } from "./controls.js";
import type { FieldProps } from "./field-props.js";
import { type Form, faultOf, idOf } from "./form.js";
import { Formula, Message, Pick, TextInput, Tick, toggled } from "./inputs.js";
import { Models, Rules } from "./model-fields.js";
import { Cutoff, ErrorCosts, Priors } from "./stakes-fields.js";
import { faultWords } from "./wording.js";

/** More classes than this go in a list that drops down. */
const MOST_CLASSES_IN_VIEW = 8;

const namesOf = ({ columns }: Form) => columns.map(({ name }) => name);

const Text = ({ control, value, set, described }: FieldProps<string>) => (
  <TextInput value={value} placeholder={control.unset} onChange={set} {...described} />
);

function Expression({ form, control: { kind, label, unset }, value, set, described }: FieldProps<string>) {
  const isCondition = kind === "condition";
  const columns = form.columns.filter(({ holds }) => isCondition || holds !== "text").map(({ name }) => name);
  return <Formula {...{ label, columns, isCondition, value }} placeholder={unset} onChange={set} {...described} />;
}

function Choice({ form, option, control, value, set, described }: FieldProps<string>) {
  const { segments = [], groups = [], scoredModels = [] } = form.run ?? {};
  const ofReport = option === "model" ? scoredModels : option === "group" ? groups : segments;
  const names = control.kind === "column" ? namesOf(form) : ofReport;
  const choices = control.choices ? Object.entries(control.choices) : named(names);
  return <Pick value={value} unset={control.unset ?? ""} choices={choices} onChange={set} {...described} />;
}

function By({ form, value, set, described }: FieldProps<string | false>) {
  const found = value === undefined ? form.run?.options.by : undefined;
  const choices: [string | false, string][] = [[false, "Do not split"], ...named(namesOf(form))];
  const unset = found ? `${found} (recognised)` : "A column named Partition, if any";
  return <Pick value={value} unset={unset} choices={choices} onChange={set} {...described} />;
}

function Hit({ form, value, set, described }: FieldProps<string>) {
  const { outcome, run, values } = form;
  if (!outcome)
    return <p class="list faint">{values.target ? "Waiting for its classes" : "Choose the target first"}</p>;
  // Many whole numbers could be classes, and the report tells how they were taken.
  const taken = run?.target.column === values.target && value === undefined ? run?.target.type : undefined;
  if (outcome.classes.length === 0 || (values.targetType ?? taken) === "continuous") {
    return (
      <p class="list">
        {values.hitWhen ? "Amounts that meet the condition." : "Amounts above the midpoint."}{" "}
        <button type="button" class="link" onClick={() => goTo(form, "hitWhen")}>
          Set a condition
        </button>
      </p>
    );
  }
  const isSettled = run && run.options.target === values.target && !values.hitWhen && !values.eachClass;
  const hit = value ?? (isSettled ? (run.options.hit as string | undefined) : undefined);
  if (outcome.classes.length > MOST_CLASSES_IN_VIEW) {
    const choices = outcome.classes.map(({ name, rows }) => [name, `${name} (${count(rows)})`] as const);
    return <Pick aria-label="Hit" value={hit} unset="Choose a class" choices={choices} onChange={set} />;
  }
  return (
    <div class="list">
      {outcome.classes.map(({ name, rows }) => (
        <label class="tick">
          <input type="radio" name={described.id} checked={name === hit} onChange={() => set(name)} />
          <span>{name}</span>
          <span class="faint">{count(rows)}</span>
        </label>
      ))}
    </div>
  );
}

function Columns({ form, option, value = [], set }: FieldProps<string[]>) {
  const isOffered = (holds: string) => option !== "categorical" || holds !== "text";
  return (
    <div class="list">
      {form.columns
        .filter(({ name, holds }) => name !== form.values.target && isOffered(holds))
        .map(({ name }) => (
          <Tick checked={value.includes(name)} onChange={(isIn) => set(toggled(value, name, isIn))}>
            {name}
          </Tick>
        ))}
    </div>
  );
}

const Check = ({ control, value = false, set, described }: FieldProps<boolean>) => (
  <Tick id={described.id} checked={value} onChange={set}>
    {control.label}
  </Tick>
);

const INPUTS = {
  ...{ text: Text, number: Text, words: Text, numbers: Text, amount: Expression, condition: Expression },
  ...{ choice: Choice, column: Choice, columns: Columns, check: Check, by: By, hit: Hit },
  ...{ models: Models, rules: Rules, errorCosts: ErrorCosts, priors: Priors, cutoff: Cutoff },
} satisfies Record<ControlKind, unknown>;

/** These have several inputs under one legend. */
const GROUPS: ControlKind[] = ["hit", "columns", "models", "rules", "errorCosts"];

/** One option's control, with its label, its hint and whatever is wrong with it. */
export function Field({ form, option }: { form: Form; option: OptionName }) {
  const control = CONTROLS[option];
  const id = idOf(form, option);
  const fault = faultOf(form, option);
  const Input = INPUTS[control.kind] as (props: FieldProps<unknown>) => JSX.Element;
  const described = { id, "aria-describedby": `${id}-about`, "aria-invalid": fault !== null };
  const body = (
    <>
      <Input
        {...{ form, option, control, described }}
        value={form.values[option]}
        set={(value) => form.set(option, value)}
      />
      <div id={`${id}-about`} class={fault ? "fault" : "hint"} aria-live="polite">
        {fault ? <Message text={fault} reword={faultWords} /> : control.hint}
      </div>
    </>
  );
  return GROUPS.includes(control.kind) ? (
    <fieldset class="control" data-control={id}>
      <legend>{control.label}</legend>
      {body}
    </fieldset>
  ) : (
    <div class="control" data-control={id}>
      {control.kind !== "check" && <label for={id}>{control.label}</label>}
      {body}
    </div>
  );
}

/** Unfolds a control and puts the cursor in it. */
export function goTo(form: Form, option: OptionName): void {
  const control = document.querySelector(`[data-control="${idOf(form, option)}"]`);
  control?.closest("details")?.setAttribute("open", "");
  control?.scrollIntoView({ block: "center" });
  control?.querySelector<HTMLElement>("input, select, button")?.focus();
}
