import type { Misclassification } from "../../measures/misclassification.js";
import { sum } from "../../measures/ratio.js";
import { money as amount, percent } from "../format.js";
import { resolutionOf } from "../lists.js";
import { populationStatement } from "../summary.js";
import { Note, NumberField, Switch } from "./controls.js";
import type { Exploration } from "./exploration.js";

/** A larger matrix is shown only among the options at the foot of the page. */
const MOST_EDITED_CLASSES = 15;

export function MoneyFields({ exploration }: { exploration: Exploration }) {
  const { result, changes, change } = exploration;
  const { options, money } = result;
  const field = (option: "revenue" | "cost", label: string) =>
    money?.[option] === "column" ? (
      <span class="field">
        <span>{label}</span>
        <span class="fixed">
          column <b>{options[option]}</b>
        </span>
      </span>
    ) : (
      <NumberField
        label={label}
        value={options[option] === undefined ? undefined : (money?.[option] as number)}
        least={option === "cost" ? 0 : undefined}
        placeholder="none"
        onChange={(value) => change({ [option]: value })}
      />
    );
  return (
    <div class="money">
      {field("revenue", "Revenue per hit")}
      {field("cost", "Cost per row")}
      <NumberField
        label="Fixed cost"
        value={"fixedCost" in changes ? changes.fixedCost : options.fixedCost}
        least={0}
        placeholder="none"
        onChange={(fixedCost) => change({ fixedCost })}
      />
      {Object.keys(changes).length > 0 && (
        <button type="button" onClick={() => change(null)}>
          Undo my changes
        </button>
      )}
    </div>
  );
}

export function moneyAssumptions({ run, result, changes, view, model }: Exploration) {
  const { money, options } = result;
  const isChanged = Object.keys(changes).length > 0;
  const resolution = resolutionOf(view.group);
  const nearby = `up to ${percent(1 / resolution)} of the rows away. The command at the foot gives the exact cut.`;
  return [
    money
      ? "Profit assumes that each selected row pays its cost and each selected hit earns its revenue, and that rows left out earn nothing."
      : "No amount is assumed. Type a revenue and a cost to see profit and ROI.",
    money?.budget != null && `The most profitable cut keeps within the budget of ${amount(money.budget)}.`,
    money?.budget != null &&
      isChanged &&
      (money.cost !== run.money?.cost || money.fixedCost !== run.money?.fixedCost) &&
      `With other costs it is the best of the cuts that this page holds, and the budget may end ${nearby}`,
    isChanged &&
      options.cutoffFrom !== undefined &&
      `A cut carried over from ${options.cutoffFrom} moves up to the nearest threshold that this page holds, ${nearby}`,
    model.ranking?.errorBound !== undefined &&
      "The warehouse summed some scores in ranges. A best cut that this page finds anew has exact figures, but a neighbour may be slightly better.",
    populationStatement(result),
  ];
}

/** The cost matrix and the priors of a table, as fields. */
export function StakesFields({
  exploration: { result, change },
  table,
}: {
  exploration: Exploration;
  table: Misclassification;
}) {
  const { classes } = table;
  if (classes.length > MOST_EDITED_CLASSES) return null;
  const { priors = "data" } = result.options;
  const setCost = (row: number, column: number, value = 1) =>
    change({
      errorCosts: classes
        .flatMap((actual, i) =>
          classes.map((predicted, j) => ({
            actual: actual.class,
            predicted: predicted.class,
            cost: i === row && j === column ? value : actual.costs[j],
          })),
        )
        .filter(({ actual, predicted, cost }) => actual !== predicted && cost !== 1),
    });
  // The other classes share what is left as they shared before, so that the priors always sum to 1.
  const setPrior = (row: number, share: number) => {
    const rest = sum(classes.filter((_, i) => i !== row).map(({ prior }) => prior));
    const shareOf = (prior: number) => (1 - share) * (rest > 0 ? prior / rest : 1 / (classes.length - 1));
    const shares = classes.map((own, i) => [own.class, i === row ? share : Number(shareOf(own.prior).toPrecision(14))]);
    change({ priors: Object.fromEntries(shares) });
  };
  return (
    <div class="card">
      <div class="card-head">
        <h3>Error costs and priors</h3>
        <Switch
          label="Priors"
          value={priors}
          options={[
            ["data", "Priors from the data"],
            ["equal", "Equal"],
          ]}
          onChange={(own) => change({ priors: own })}
        />
      </div>
      <div class="scroller">
        <table class={classes.length > 3 ? "stakes many" : "stakes"}>
          <thead>
            <tr>
              <th scope="col" class="label">
                Actual
              </th>
              {classes.map((predicted) => (
                <th scope="col">→ {predicted.class}</th>
              ))}
              <th scope="col">Prior</th>
            </tr>
          </thead>
          <tbody>
            {classes.map((actual, row) => (
              <tr>
                <th scope="row" class="label">
                  <span>{actual.class}</span>
                </th>
                {classes.map((predicted, column) => (
                  <td>
                    {row === column ? (
                      <span class="fixed">0</span>
                    ) : (
                      <NumberField
                        bare
                        label={`Cost of predicting ${actual.class} as ${predicted.class}`}
                        value={actual.costs[column]}
                        least={0}
                        placeholder="1"
                        onChange={(value) => setCost(row, column, value)}
                      />
                    )}
                  </td>
                ))}
                <td>
                  <NumberField
                    bare
                    label={`Prior of ${actual.class}`}
                    value={Number(actual.prior.toPrecision(4))}
                    least={0}
                    most={1}
                    onChange={(share) => share !== undefined && setPrior(row, share)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Note
        of={[
          "What each kind of error costs, and how common each class is taken to be. They weigh errors only: gains, lift and profit do not depend on them.",
        ]}
      />
    </div>
  );
}
