import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../../work/work.js";
import type { Answers, Finished, JobRequest, Problem } from "../protocol.js";
import { problemIn, runJob, type Watch } from "./api.js";

interface State {
  /** Set while it runs. */
  progress?: Progress;
  problem?: Problem;
  isCancelled?: boolean;
}

/** Something that takes time, may fail and can be cancelled. Starting it again cancels the earlier attempt. */
export interface Activity extends State {
  start<Value>(stage: string, work: (watch: Watch) => Promise<Value>, onDone: (value: Value) => void): void;
  cancel(): void;
  reset(): void;
  retry(): void;
}

export function useActivity(): Activity {
  const [state, setState] = useState<State>({});
  const attempt = useRef({ controller: new AbortController(), again() {} });
  const stop = (next: State) => {
    attempt.current.controller.abort();
    setState(next);
  };
  useEffect(() => () => attempt.current.controller.abort(), []);
  const start: Activity["start"] = async (stage, work, onDone) => {
    stop({ progress: { stage, fraction: null } });
    attempt.current = { controller: new AbortController(), again: () => start(stage, work, onDone) };
    const { signal } = attempt.current.controller;
    try {
      const value = await work({ signal, onProgress: (progress) => signal.aborted || setState({ progress }) });
      if (signal.aborted) return;
      setState({});
      onDone(value);
    } catch (error) {
      if (!signal.aborted) setState({ problem: problemIn(error) });
    }
  };
  return {
    ...state,
    start,
    cancel: () => stop({ isCancelled: true }),
    reset: () => stop({}),
    retry: () => attempt.current.again(),
  };
}

export interface Following<Answer> extends Activity {
  /** The answer to the request as it is now. */
  current: Finished<Answer> | null;
  /** The answer to this request or an earlier one. */
  latest: Finished<Answer> | null;
}

/** Keeps a job's answer in step with its request, once that has stood still for `pause` milliseconds. */
export function useJob<Kind extends keyof Answers>(
  request: JobRequest<Kind> | null,
  stage: string,
  pause: number,
): Following<Answers[Kind]> {
  const activity = useActivity();
  const [done, setDone] = useState<{ key: string; finished: Finished<Answers[Kind]> } | null>(null);
  const key = JSON.stringify(request);
  useEffect(() => {
    if (!request || done?.key === key) return activity.reset();
    const work = async (watch: Watch) => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      return runJob(request, watch);
    };
    activity.start(stage, work, (finished) => setDone({ key, finished }));
  }, [key]);
  return { ...activity, current: done?.key === key ? done.finished : null, latest: done?.finished ?? null };
}
