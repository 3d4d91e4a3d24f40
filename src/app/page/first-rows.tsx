import { plural } from "../../report/format.js";
import type { Preview } from "../protocol.js";
import { chosenModels, type Form, hasOption } from "./form.js";
import type { ModelsValue } from "./values.js";

const MOST_COLUMNS = 300;

/** What each column is used as. */
function rolesOf(form: Form): Map<unknown, string> {
  const { values, run } = form;
  const roles = new Map<unknown, string>();
  for (const option of ["revenue", "cost", "weight"] as const) roles.set(values[option], option);
  if (hasOption(form, "models")) {
    roles.set(values.by ?? run?.options.by, "split");
    for (const name of (values.models as ModelsValue | undefined)?.scores ?? []) roles.set(name, "score");
    for (const model of chosenModels(form).filter((model) => typeof model !== "string")) {
      roles.set(model.score, "score").set(model.predicted, "prediction").set(model.confidence, "confidence");
      for (const { column } of model.probabilities ?? []) roles.set(column, "probability");
    }
  }
  return roles.set(values.target, "target");
}

export function FirstRows({ preview, form }: { preview: Preview; form: Form }) {
  const roles = rolesOf(form);
  const { outcome } = form;
  const columns = preview.columns.slice(0, MOST_COLUMNS);
  const alignOf = (index: number) => (columns[index].holds === "text" ? "words" : undefined);
  const size = [outcome && plural(outcome.rows, "row"), plural(preview.columns.length, "column")].filter(Boolean);
  return (
    <div class="sheet">
      <p class="note">
        The first rows of a table of {size.join(" and ")}.{" "}
        {outcome?.found && hasOption(form, "models") && `Recognised: ${outcome.found}.`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="card rows" aria-label="First rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name }, index) => (
                <th scope="col" class={alignOf(index)}>
                  {roles.has(name) && <span class="badge">{roles.get(name)}</span>}
                  <div>{name}</div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.rows.map((row) => (
              <tr>
                {columns.map((_, index) => (
                  <td class={alignOf(index)}>{row[index]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
