import { useEffect, useState } from "preact/hooks";
import type { Verb } from "../../report/result.js";
import type { Held } from "../protocol.js";
import { TOKEN } from "./api.js";
import type { Values } from "./values.js";

/** The open file and all that was chosen for it. */
export interface Project {
  data: Held;
  verb: Verb;
  values: Values;
  /** The example of new rows that goes with it. */
  newRows?: string;
}

/** It outlasts a reload of the tab. */
export function useProject(): [Project | null, (project: Project | null) => void] {
  const [project, setProject] = useState<Project | null>(() => JSON.parse(sessionStorage.getItem(TOKEN) ?? "null"));
  useEffect(() => sessionStorage.setItem(TOKEN, JSON.stringify(project)), [project]);
  return [project, setProject];
}
