import type { Decision, Group } from "../../evaluation/result.js";
import type { Misclassification } from "../../measures/misclassification.js";
import { percent } from "../format.js";
import * as say from "../summary.js";
import { misclassificationTable, onGroup } from "../tables.js";
import { StakesFields } from "./assumptions.js";
import { Note, Section } from "./controls.js";
import type { Exploration } from "./exploration.js";
import { ModelSelect } from "./switches.js";
import { Table } from "./table.js";

const FIRST_CLASS_COLUMN = 2;
const MOST_CLASSES_SIDE_BY_SIDE = 3;

export interface GroupErrors {
  group: Group;
  table: Misclassification;
  /** The cut that made the table; null where the model's own predicted classes did. */
  cut: Decision | null;
}

/** The misclassification table, beside that of a second group if one is given, and what errors are taken to cost. */
export function Errors({ exploration, tables }: { exploration: Exploration; tables: GroupErrors[] }) {
  const { result, model } = exploration;
  const [own] = tables;
  const origin = ({ cut }: GroupErrors) =>
    cut
      ? `The top ${percent(cut.depth)} are predicted to be hits.`
      : `By the classes that ${model.name} itself predicts${model.ranking ? ", until you move the cut" : ""}.`;
  const inOrder = tables.toSorted((a, b) => result.groups.indexOf(a.group) - result.groups.indexOf(b.group));
  return (
    <Section title="Errors" lead="Each row is an actual class, and → is the class that was predicted.">
      {!model.ranking && (
        <div class="switches">
          <ModelSelect exploration={exploration} />
        </div>
      )}
      <div class={own.table.classes.length > MOST_CLASSES_SIDE_BY_SIDE ? "stack" : "pair"}>
        {inOrder.map((errors) => {
          const { group, table } = errors;
          const isRight = (row: number, column: number) =>
            row < table.classes.length && column === row + FIRST_CLASS_COLUMN;
          return (
            <Table
              key={group.name}
              name={errors === own ? "misclassification" : "misclassification-beside"}
              table={misclassificationTable(model.name + onGroup(result, group), table)}
              marked={table.classes.length}
              cell={(text, row, _, column) => (isRight(row, column) ? <span class="right">{text}</span> : text)}
            >
              <Note of={[origin(errors), say.ratesStatement(table), say.priorsStatement(result, table)]} />
            </Table>
          );
        })}
        <StakesFields key="stakes" exploration={exploration} table={own.table} />
      </div>
    </Section>
  );
}
