import { useState } from "preact/hooks";
import { Switch } from "../../report/page/controls.js";
import { Masthead } from "../../report/page/shell.js";
import type { Verb } from "../../report/result.js";
import { RUN_FILES } from "../protocol.js";
import type { Activity } from "./activity.js";
import { type Analysis, useAnalysis } from "./analysis.js";
import { fileUrl } from "./api.js";
import { Downloads } from "./downloads.js";
import { goTo } from "./field.js";
import { FirstRows } from "./first-rows.js";
import { NewRows } from "./new-rows.js";
import { Panel } from "./panel.js";
import { Picker, useDrops } from "./picker.js";
import type { Project } from "./project.js";
import { AskModels, AskTarget, Faults, Status } from "./prompts.js";
import { ReportFrame } from "./report-frame.js";

const VIEWS = { rows: "Your data", report: "Report", new: "Use on new rows", downloads: "Download" };

type View = keyof typeof VIEWS;

interface WorkspaceProps {
  project: Project;
  /** Null closes the file. */
  setProject(project: Project | null): void;
  opening: Activity;
  onFiles(files: File[]): void;
}

export function Workspace({ project, setProject, opening, onFiles }: WorkspaceProps) {
  const analysis = useAnalysis(project, setProject);
  const { form, preview, job } = analysis;
  const [chosen, setView] = useState<View>("report");
  const [second, setSecond] = useState<File[] | null>(null);
  const latest = job.latest?.output;
  const report = job.current && latest ? { output: latest, run: job.current.answer } : null;
  const view = latest ? chosen : "rows";
  const setVerb = (verb: Verb) => setProject({ ...project, verb });
  const onSecond = (files: File[]) => {
    setSecond(files);
    setView("new");
  };
  // Until there is a report to apply, a dropped file takes the place of the first.
  useDrops(latest ? onSecond : onFiles);
  const subject = project.data.names.join(", ");
  return (
    <div class="workspace">
      <Masthead subject={subject}>
        {latest && (
          <Switch label="View" value={view} options={Object.entries(VIEWS) as [View, string][]} onChange={setView} />
        )}
        <button type="button" onClick={() => setProject(null)}>
          Open another file
        </button>
      </Masthead>
      <Panel form={form} verb={project.verb} setVerb={setVerb} />
      <main aria-label="Results" aria-busy={job.progress !== undefined}>
        <h1 class="unseen">{subject}</h1>
        <div class="next" aria-live="polite">
          <Status activity={opening} />
          <NextStep analysis={analysis} onTree={() => setVerb("tree")} />
        </div>
        <div class="views">
          {latest && (
            <div class={view === "report" ? "view" : "view away"}>
              <ReportFrame
                key={form.run?.verb}
                onOption={(option) => goTo(form, option)}
                url={fileUrl(latest, RUN_FILES.report, { show: "" })}
                isStale={!report}
                onFiles={onSecond}
              />
            </div>
          )}
          <div class="view" hidden={view !== "new"}>
            <NewRows
              report={report}
              isShown={view === "new"}
              files={second}
              onFiles={onSecond}
              example={project.newRows}
            />
          </div>
          {view !== "report" && (view !== "new" || !report) && (
            <div class="view">
              {view === "rows" && preview.current && <FirstRows preview={preview.current.answer} form={form} />}
              {!preview.latest && preview.problem?.question === null && (
                <div class="sheet">
                  <Picker title="Drop another file here" onFiles={onFiles} />
                </div>
              )}
              {view === "downloads" && report && <Downloads data={project.data} {...report} />}
              {view !== "rows" && !report && <p class="sheet faint">This is ready once the report is up to date.</p>}
            </div>
          )}
        </div>
      </main>
    </div>
  );
}

/** The first thing that stands between the user and a report. */
function NextStep({ analysis, onTree }: { analysis: Analysis; onTree(): void }) {
  const { form, preview, outcome, job, faults, lacksModels } = analysis;
  if (!preview.current) return <Status activity={preview} form={form} />;
  if (!form.values.target) return <AskTarget form={form} likely={preview.current.answer.likelyTargets} />;
  if (!outcome.current) return <Status activity={outcome} form={form} />;
  if (faults.length > 0) return <Faults form={form} options={faults} />;
  if (lacksModels) return <AskModels form={form} onTree={onTree} />;
  return <Status activity={job} form={form} />;
}
