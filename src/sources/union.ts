import { CutlineError, quote, quoteAll } from "../data/error.js";
import { fold, tidy } from "../data/names.js";
import type { Relation, Selection, Want } from "./relation.js";

/** One file of a table. */
export interface Part {
  relation: Relation;
  /** For each of the table's columns, its position in this file. */
  positions: number[];
}

/** Lines the files' columns up with the first one's, by name. */
export function partsOf(relations: Relation[]): Part[] {
  const [first] = relations;
  return relations.map((relation) => {
    if (relation === first) return { relation, positions: [...first.names.keys()] };
    const positions = first.names.map(() => -1);
    let spare = [...relation.names.keys()];
    for (const simplify of [tidy, fold]) {
      const byName = new Map<string, number[]>();
      for (const position of spare) {
        const key = simplify(relation.names[position]);
        byName.set(key, [...(byName.get(key) ?? []), position]);
      }
      for (const [column, name] of first.names.entries()) {
        if (positions[column] < 0) positions[column] = byName.get(simplify(name))?.shift() ?? -1;
      }
      spare = [...byName.values()].flat();
    }
    const lacking = first.names.filter((_, column) => positions[column] < 0);
    const differences = [
      lacking.length > 0 && `lacks ${quoteAll(lacking)}`,
      spare.length > 0 && `adds ${quoteAll(spare.map((position) => relation.names[position]))}`,
    ].filter(Boolean);
    if (differences.length === 0) return { relation, positions };
    throw new CutlineError(
      "bad-file",
      `${quote(relation.file)} has other columns than ${quote(first.file)}: it ${differences.join(", and ")}. ` +
        "Files that are read together need the same columns.",
    );
  });
}

export const wantsOf = ({ positions }: Part, wants: Want[]): Want[] =>
  wants.map((want) => ({ ...want, column: positions[want.column] }));

/** The rows of every file, one file after another. A label is a number only if it is one in all of them. */
export async function selectAll(parts: Part[], wants: Want[]): Promise<Selection> {
  const selections: Selection[] = [];
  for (const part of parts) selections.push(await part.relation.select(wantsOf(part, wants)));
  const [{ numeric }] = selections;
  const differs = wants.map((_, i) => selections.some((selection) => selection.numeric[i] !== numeric[i]));
  if (differs.includes(true))
    return selectAll(
      parts,
      wants.map((want, i) => (differs[i] ? { ...want, as: "text" } : want)),
    );
  return { sql: selections.map(({ sql }) => sql).join(" UNION ALL "), numeric };
}
