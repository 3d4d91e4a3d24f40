import { Switch } from "../../report/page/controls.js";
import type { Verb } from "../../report/result.js";
import { type OptionName, SECTIONS } from "./controls.js";
import { Field } from "./field.js";
import { type Form, hasOption, optionsOf } from "./form.js";

export const Fields = ({ form, options }: { form: Form; options: OptionName[] }) => (
  <div class="controls">
    {options.map((option) => (
      <Field key={option} form={form} option={option} />
    ))}
  </div>
);

/** It says how many of its options are set, so that none acts unseen. */
export function Fold({ form, title, options }: { form: Form; title: string; options: OptionName[] }) {
  const set = Object.keys(optionsOf(form, options)).length;
  return (
    <details class="fold">
      <summary>
        {title} {set > 0 && <span class="badge">{set} set</span>}
      </summary>
      <Fields form={form} options={options} />
    </details>
  );
}

export function Panel({ form, verb, setVerb }: { form: Form; verb: Verb; setVerb(verb: Verb): void }) {
  return (
    <aside class="panel" aria-label="Options">
      <Switch<Verb>
        label="Analysis"
        value={verb}
        options={[
          ["evaluate", "Compare scores"],
          ["tree", "Grow a tree"],
        ]}
        onChange={setVerb}
      />
      {SECTIONS.map(({ title, isFolded, options: all }) => {
        const options = all.filter((option) => hasOption(form, option));
        if (options.length === 0) return null;
        if (isFolded) return <Fold key={title} {...{ form, title, options }} />;
        return (
          <div class="part" key={title}>
            <h2>{title}</h2>
            <Fields form={form} options={options} />
          </div>
        );
      })}
    </aside>
  );
}
