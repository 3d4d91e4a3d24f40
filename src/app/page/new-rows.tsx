import { useEffect, useState } from "preact/hooks";
import { selectEntries } from "../../evaluation/selection.js";
import { Switch } from "../../report/page/controls.js";
import { type Held, type JobRequest, ROW_FORMATS, type Run } from "../protocol.js";
import { useActivity, useJob } from "./activity.js";
import { discard, download, holdExample, upload } from "./api.js";
import { type OptionName, READING } from "./controls.js";
import { type Form, faultyOptions, optionsOf } from "./form.js";
import { Fields, Fold } from "./panel.js";
import { Picker } from "./picker.js";
import { AskReach, Faults, Status } from "./prompts.js";
import { type Values, withValue } from "./values.js";
import { plainWords } from "./wording.js";

type Kind = "select" | "predict";

const FORMAT_NAMES = { ".csv": "CSV", ".xlsx": "Excel", ".parquet": "Parquet" };
const PAUSE = 300;

interface NewRowsProps {
  /** Null while the report is out of date. */
  report: { output: Held; run: Run } | null;
  /** Jobs run only while they can be seen. */
  isShown: boolean;
  files: File[] | null;
  onFiles(files: File[]): void;
  example?: string;
}

/** Applies the report's model and cut to a second file. */
export function NewRows({ report, isShown, files, onFiles, example }: NewRowsProps) {
  const [data, setData] = useState<Held | null>(null);
  const [values, setValues] = useState<Values>({});
  const [wanted, setWanted] = useState<Kind>("predict");
  const [format, setFormat] = useState<string>(".csv");
  const opening = useActivity();
  const hold = (held: Held) => {
    setData(held);
    setValues({ ...values, sheet: undefined, encoding: undefined, decimal: undefined });
  };
  useEffect(() => {
    if (files) opening.start("Opening", (watch) => upload(files, watch), hold);
  }, [files]);
  useEffect(() => () => discard(data), [data]);

  const run = report?.run;
  const kind = run?.verb === "tree" ? wanted : "select";
  const bare: Form = {
    name: "new",
    entries: kind === "select" ? selectEntries : {},
    values: run?.verb === "tree" ? { ...values, model: undefined } : values,
    set: (option, value) => setValues(withValue(values, option, value)),
    columns: [],
    run,
  };
  const preview = useJob(
    data && { kind: "preview", data: data.id, options: optionsOf(bare, READING) },
    "Reading",
    PAUSE,
  );
  const form = { ...bare, columns: preview.latest?.answer.columns ?? [] };
  const faults = preview.current ? faultyOptions(form) : [];
  const options = optionsOf(form);
  const lacksCut =
    kind === "select" && !run?.hasCut && !("top" in options || "threshold" in options || "model" in options);
  const isReady = isShown && report && data && preview.current && faults.length === 0 && !lacksCut;
  const request: JobRequest<Kind> | null = isReady
    ? { kind, data: data.id, run: report.output.id, options, format }
    : null;
  const job = useJob(request, kind === "select" ? "Selecting" : "Predicting", PAUSE);
  const written = job.current?.output;
  useEffect(() => () => discard(job.latest?.output), [job.latest]);
  if (!run) return null;

  const choices: OptionName[] = run.scoredModels.length > 1 ? ["top", "threshold", "model"] : ["top", "threshold"];
  return (
    <div class="sheet">
      <h2>{run.verb === "tree" ? "Predictions, or a list to call" : "A list to call"}</h2>
      <p>
        Bring rows whose outcome is not known yet, with the same {run.verb === "tree" ? "predictor" : "score"} columns.
      </p>
      <Picker title="Drop a second file here" held={data?.names} onFiles={onFiles} />
      {example && !data && (
        <button type="button" class="link" onClick={() => opening.start("Opening", () => holdExample(example), hold)}>
          Try it with the example {example}
        </button>
      )}
      <Status activity={opening} />
      {data && (
        <div class="card choices">
          {run.verb === "tree" && (
            <Switch<Kind>
              label="What to make"
              value={kind}
              options={[
                ["predict", "A prediction for every row"],
                ["select", "The list to call, best first"],
              ]}
              onChange={setWanted}
            />
          )}
          {kind === "select" && (
            <>
              {lacksCut && <AskReach form={form} />}
              {run.hasCut && (
                <p>
                  The list ends at the cut that the report opens with, unless you type another here. Dragging the
                  report's cut does not move it.
                </p>
              )}
              <Fields form={form} options={choices} />
            </>
          )}
          <Fold
            form={form}
            title="More options"
            options={kind === "select" ? ["where", "group", "seed", ...READING] : READING}
          />
          {faults.length > 0 && <Faults form={form} options={faults} />}
          <Status activity={preview.current ? job : preview} form={form} />
          <div role="status">
            {job.current?.answer.sentences.map((sentence) => (
              <p>{plainWords(sentence)}</p>
            ))}
          </div>
          <div class="answers">
            <button
              type="button"
              class="primary"
              disabled={!written}
              onClick={() => written && download(written, written.names[0])}
            >
              {kind === "select" ? "Download the list" : "Download the predictions"}
            </button>
            <Switch<string>
              label="Format"
              value={format}
              options={ROW_FORMATS.map((own) => [own, FORMAT_NAMES[own]])}
              onChange={setFormat}
            />
          </div>
        </div>
      )}
    </div>
  );
}
