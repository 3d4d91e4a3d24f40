import { render } from "preact";
import type { Example } from "../examples.js";
import { useActivity } from "./activity.js";
import { discard, holdExample, upload } from "./api.js";
import { type Project, useProject } from "./project.js";
import { Start } from "./start.js";
import { Workspace } from "./workspace.js";
import "./style.css";

function App() {
  const [project, keep] = useProject();
  const opening = useActivity();
  const setProject = (next: Project | null) => {
    if (next?.data !== project?.data) discard(project?.data);
    keep(next);
  };
  const onFiles = (files: File[]) =>
    opening.start(
      "Opening",
      (watch) => upload(files, watch),
      (data) => setProject({ data, verb: "evaluate", values: {} }),
    );
  const onExample = ({ file, verb, values, newRows }: Example) =>
    opening.start(
      "Opening",
      () => holdExample(file),
      (data) => setProject({ data, verb, values, newRows }),
    );
  if (!project) return <Start {...{ opening, onFiles, onExample }} />;
  return <Workspace key={project.data.id} {...{ project, setProject, opening, onFiles }} />;
}

render(<App />, document.getElementById("app") as HTMLElement);
