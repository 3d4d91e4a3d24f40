import type { ModelOptions } from "../../evaluation/options.js";
import { named } from "../../report/page/controls.js";
import type { FieldProps } from "./field-props.js";
import { expressionFault, type Form, scorableColumns } from "./form.js";
import { Formula, Message, Pick, TextInput, Tick, toggled } from "./inputs.js";
import type { ModelsValue } from "./values.js";
import { faultWords } from "./wording.js";

const columnsOf = ({ predicted, confidence, probabilities = [] }: ModelOptions) =>
  [predicted, confidence, ...probabilities.map(({ column }) => column)].filter(Boolean).join(", ");

export function Models({ form, value = {}, set }: FieldProps<ModelsValue>) {
  const { scores = [], reversed = [], dropped = [], built = [] } = value;
  const change = (part: ModelsValue) => set({ ...value, ...part });
  const recognised = form.outcome?.models ?? [];
  const scorable = scorableColumns(form);
  // Probabilities are the likeliest scores.
  const ordered = scorable.toSorted((a, b) => Number(b.holds === "probability") - Number(a.holds === "probability"));
  return (
    <>
      <div class="list">
        {recognised.map((model, index) => (
          <Tick
            checked={!dropped.includes(index)}
            onChange={(isIn) => change({ dropped: toggled(dropped, index, !isIn) })}
          >
            {columnsOf(model)} <span class="faint">(recognised)</span>
          </Tick>
        ))}
        {ordered.map(({ name }) => (
          <div class="score" key={name}>
            <Tick checked={scores.includes(name)} onChange={(isIn) => change({ scores: toggled(scores, name, isIn) })}>
              {name}
            </Tick>
            {scores.includes(name) && (
              <Tick
                checked={reversed.includes(name)}
                onChange={(isIn) => change({ reversed: toggled(reversed, name, isIn) })}
              >
                Low means hit<span class="unseen"> in {name}</span>
              </Tick>
            )}
          </div>
        ))}
      </div>
      {built.map((model, index) => (
        <BuiltModel
          form={form}
          title={`Added model ${index + 1}`}
          model={model}
          onChange={(next) => change({ built: next ? built.with(index, next) : built.toSpliced(index, 1) })}
        />
      ))}
      <button type="button" class="link" onClick={() => change({ built: [...built, {}] })}>
        Add a predicted class or a formula
      </button>
    </>
  );
}

interface BuiltProps {
  form: Form;
  title: string;
  model: ModelOptions;
  /** Null removes it. */
  onChange(model: ModelOptions | null): void;
}

function BuiltModel({ form, title, model, onChange }: BuiltProps) {
  const change = (part: ModelOptions) => onChange({ ...model, ...part });
  const numbers = form.columns.filter(({ holds }) => holds !== "text").map(({ name }) => name);
  const { probabilities = [] } = model;
  const fault = expressionFault(form, "models", model.score, "number");
  const pick = (label: string, value: string | undefined, names: string[], onPick: (name?: string) => void) => (
    <div>
      <span aria-hidden="true">{label}</span>
      <Pick aria-label={label} value={value} unset="None" choices={named(names)} onChange={onPick} />
    </div>
  );
  const setProbability = (name: string, column?: string) => {
    const others = probabilities.filter((own) => own.class !== name);
    change({ probabilities: column ? [...others, { class: name, column }] : others });
  };
  return (
    <fieldset class="built">
      <legend>{title}</legend>
      {pick(
        "Predicted class",
        model.predicted,
        form.columns.map(({ name }) => name),
        (predicted) => change({ predicted }),
      )}
      {model.predicted && pick("Its confidence", model.confidence, numbers, (confidence) => change({ confidence }))}
      <div>
        <span aria-hidden="true">Score or formula</span>
        <Formula
          aria-label="Score or formula"
          aria-invalid={fault !== null}
          label="the score"
          columns={numbers}
          value={model.score}
          onChange={(score) => change({ score })}
        />
      </div>
      <div class="fault" aria-live="polite">
        {fault && <Message text={fault} reword={faultWords} />}
      </div>
      <div>
        <span aria-hidden="true">Name</span>
        <TextInput
          aria-label="Name"
          placeholder="After its column"
          value={model.name}
          onChange={(name) => change({ name })}
        />
      </div>
      <details>
        <summary>A probability for each class</summary>
        {form.outcome?.classes.map(({ name }) =>
          pick(`Probability of ${name}`, probabilities.find((own) => own.class === name)?.column, numbers, (column) =>
            setProbability(name, column),
          ),
        )}
      </details>
      <button type="button" class="link" onClick={() => onChange(null)}>
        Remove this model
      </button>
    </fieldset>
  );
}

export function Rules({ form, value = [""], set, described }: FieldProps<string[]>) {
  return (
    <>
      {value.map((rule, index) => (
        <Formula
          isCondition
          aria-label={`Rule ${index + 1}`}
          aria-describedby={described["aria-describedby"]}
          aria-invalid={expressionFault(form, "rules", rule, "condition") !== null}
          label={`rule ${index + 1}`}
          columns={form.columns.map(({ name }) => name)}
          value={rule}
          onChange={(text) => set(value.with(index, text))}
        />
      ))}
      {value.at(-1)?.trim() && (
        <button type="button" class="link" onClick={() => set([...value, ""])}>
          Add another rule
        </button>
      )}
    </>
  );
}
