import type { FieldProps } from "./field-props.js";
import { tabledClasses } from "./form.js";
import { Pick, TextInput } from "./inputs.js";
import { type CostsValue, type CutoffValue, cellKey, type PriorsValue, RULES_WITH_SHARE } from "./values.js";

const MOST_CLASSES_IN_GRID = 30;

export function ErrorCosts({ form, control, value = {}, set }: FieldProps<CostsValue>) {
  const classes = tabledClasses(form);
  if (classes.length === 0) return <p class="hint">Choose a target with classes first.</p>;
  if (classes.length > MOST_CLASSES_IN_GRID) {
    return <p class="hint">The grid holds up to {MOST_CLASSES_IN_GRID} classes. For more, use the command.</p>;
  }
  return (
    <div class="grid">
      <table>
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={classes.length}>
              Predicted
            </th>
          </tr>
          <tr>
            <th scope="col">Actual</th>
            {classes.map((predicted) => (
              <th scope="col">{predicted}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map((actual) => (
            <tr>
              <th scope="row">{actual}</th>
              {classes.map((predicted) => (
                <td>
                  {actual === predicted ? (
                    "0"
                  ) : (
                    <TextInput
                      aria-label={`Actual ${actual}, predicted ${predicted}`}
                      placeholder={control.unset}
                      value={value[cellKey(actual, predicted)]}
                      onChange={(text) => set({ ...value, [cellKey(actual, predicted)]: text })}
                    />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const PRIORS = Object.entries({ data: "As in the data", equal: "Equal", own: "My own shares" });

export function Priors({ form, value, set, described }: FieldProps<PriorsValue>) {
  const shares = new Map(Object.entries(value?.shares ?? {}));
  const change = (kind: string | undefined) => set(kind ? { kind, shares: Object.fromEntries(shares) } : undefined);
  const unset = "models" in form.entries ? "Automatic: as in the data" : "Automatic: equal, without error costs";
  const setShare = (name: string, text: string) =>
    set({ kind: "own", shares: Object.fromEntries([...shares, [name, text]]) });
  return (
    <>
      <Pick value={value?.kind} unset={unset} choices={PRIORS} onChange={change} {...described} />
      {value?.kind === "own" &&
        tabledClasses(form).map((name) => (
          <div class="beside-label">
            <span aria-hidden="true">{name}</span>
            <TextInput
              aria-label={`Prior of ${name}`}
              placeholder="0.1 or 10%"
              value={shares.get(name)}
              onChange={(text) => setShare(name, text)}
            />
          </div>
        ))}
    </>
  );
}

const CUTOFFS = Object.entries({
  profit: "Most profit",
  cost: "Least error cost",
  threshold: "At a score…",
  top: "The top share of rows…",
  recall: "Find a share of the hits…",
  precision: "Keep a hit rate of at least…",
  ks: "Largest KS (Youden)",
  f1: "Best F1",
});

export function Cutoff({ value, set, described }: FieldProps<CutoffValue>) {
  const { rule, amount = "" } = value ?? {};
  const label = rule === "threshold" ? "Score" : RULES_WITH_SHARE.includes(rule ?? "") ? "Percent" : null;
  const change = (next: string | undefined) =>
    set(
      next
        ? { rule: next, amount: { top: "20", recall: "90", precision: "80", threshold: "0.5" }[next] ?? "" }
        : undefined,
    );
  return (
    <>
      <Pick value={rule} unset="Automatic" choices={CUTOFFS} onChange={change} {...described} />
      {rule && label && (
        <div class="beside-label">
          <span aria-hidden="true">{label}</span>
          <TextInput aria-label={label} value={amount} onChange={(text) => set({ rule, amount: text })} />
        </div>
      )}
    </>
  );
}
