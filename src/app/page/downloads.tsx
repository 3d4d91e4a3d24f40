import { Copyable } from "../../report/page/controls.js";
import { type Held, RUN_FILES, type Run } from "../protocol.js";
import { useActivity } from "./activity.js";
import { download, runJob } from "./api.js";
import { Status } from "./prompts.js";

export function Downloads({ data, output, run }: { data: Held; output: Held; run: Run }) {
  const rendering = useActivity();
  const kept = (name: string) => () => download(output, name);
  const rendered = (format: string) => () =>
    rendering.start(
      "Writing",
      (watch) => runJob({ kind: "render", data: data.id, run: output.id, format }, watch),
      ({ output: file }) => file && download(file, file.names[0]),
    );
  const ofTree: [string, string, () => void][] = [
    ["Saved tree", "To score rows later with cutline predict (.json).", kept(RUN_FILES.tree)],
    ["SQL", "The tree as a query for your database (.sql).", rendered(".sql")],
  ];
  const files: typeof ofTree = [
    ["Report", "One page to mail. It works offline and holds no rows (.html).", kept(RUN_FILES.report)],
    ["Workbook", "Every table, for Excel (.xlsx).", rendered(".xlsx")],
    ...(run.verb === "tree" ? ofTree : []),
    ["Options file", "These settings, to repeat the run with the command (.json).", kept(RUN_FILES.options)],
    ["Summary", "The answer and main tables as Markdown (.md).", rendered(".md")],
    ["Result", "Every figure, unrounded, for programs (.json).", kept(RUN_FILES.result)],
  ];
  return (
    <div class="sheet">
      <h2>Download</h2>
      <ul class="tiles">
        {files.map(([title, about, save]) => (
          <li>
            <button type="button" class="card" onClick={save}>
              <b>{title}</b>
              <span>{about}</span>
            </button>
          </li>
        ))}
      </ul>
      <Status activity={rendering} />
      <p class="note">Each chart and table in the report has its own buttons to save it as a picture or as CSV.</p>
      <h2>The same from a terminal</h2>
      <Copyable label="Command" text={run.command} />
      <p class="note">Run it in the folder that holds your file{run.config && " and the options file"}.</p>
    </div>
  );
}
