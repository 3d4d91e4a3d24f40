import type { Field } from "../../data/table.js";
import type { Vocabulary } from "../../data/target.js";
import type { Spelling } from "../../data/values.js";
import { fieldsOf } from "../../evaluation/memory/source.js";
import type { Plan } from "../../evaluation/plan.js";
import type { Source } from "../../evaluation/source.js";
import type { FileTable } from "../file-table.js";
import type { Session } from "../session.js";
import { vocabularyIn } from "../sql/labels.js";
import { sqlSource } from "../sql/source.js";
import { diskRanker } from "./ranker.js";
import { storeFields } from "./store.js";

/** The rows of a plan, worked on within the session's memory limit. */
export async function diskSource(session: Session, files: FileTable, plan: Plan): Promise<Source> {
  await session.limitMemory();
  return sqlSource(await storeFields(session, files, fieldsOf(plan)), plan, diskRanker(session));
}

export async function diskVocabulary(
  session: Session,
  files: FileTable,
  field: Field,
  spelling: Spelling,
): Promise<Vocabulary> {
  await session.limitMemory();
  return vocabularyIn(await storeFields(session, files, [field]), spelling);
}
