import type { Progress } from "../../work/work.js";
import type { Answers, Finished, Held, JobEvent, JobRequest, Problem } from "../protocol.js";
import { tooLargeToUpload, UPLOAD_LIMIT } from "../protocol.js";

export const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

const STOPPED = "The app does not answer. Start cutline app again, and open the address that it prints.";

const urlOf = (path: string, query: Record<string, string> = {}) =>
  `${path}?${new URLSearchParams({ ...query, token: TOKEN })}`;

export const fileUrl = ({ id }: Held, name: string, query?: { show: "" }): string =>
  urlOf(`/files/${id}/${encodeURIComponent(name)}`, query);

class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

const refusal = (message: string) => new Refusal({ message, question: null });

/** Any failure but a refusal is the connection's. */
export const problemIn = (error: unknown): Problem => (error instanceof Refusal ? error : refusal(STOPPED)).problem;

async function post(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(urlOf(path), { method: "POST", ...init });
  if (response.ok) return response;
  throw new Refusal((await response.json()).problem);
}

export const holdExample = async (name: string): Promise<Held> => (await post(`/examples/${name}`)).json();

/** If this fails, the files still go when the app ends. */
export function discard(held: Held | null | undefined): void {
  if (held) fetch(urlOf(`/files/${held.id}`), { method: "DELETE" }).catch(() => {});
}

export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Several files are read as one table. */
export async function upload(files: File[], watch: Watch): Promise<Held> {
  const large = files.find(({ size }) => size > UPLOAD_LIMIT);
  if (large) throw refusal(tooLargeToUpload(large.name));
  let held = await uploadOne(files[0], "", watch);
  for (const file of files.slice(1)) held = await uploadOne(file, held.id, watch);
  return held;
}

/** Not `fetch`, which tells nothing of an upload's progress. */
async function uploadOne(file: File, beside: string, { signal, onProgress }: Watch): Promise<Held> {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw refusal(`"${file.name}" is a folder, or cannot be read. Choose a file.`);
    });
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf("/files", { name: file.name, beside }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) =>
      onProgress({ stage: `Opening ${file.name}`, fraction: loaded / file.size });
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 200) resolve(response);
      else reject(response ? new Refusal(response.problem) : refusal(STOPPED));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

export async function runJob<Kind extends keyof Answers>(
  request: JobRequest<Kind>,
  { signal, onProgress }: Watch,
): Promise<Finished<Answers[Kind]>> {
  const { body } = await post("/jobs", { body: JSON.stringify(request), signal });
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done) throw refusal(STOPPED);
    const lines = (pending + value).split("\n");
    pending = lines.pop() as string;
    for (const event of lines.map((line): JobEvent<Answers[Kind]> => JSON.parse(line))) {
      if ("answer" in event) return event;
      if ("problem" in event) throw new Refusal(event.problem);
      onProgress(event.progress);
    }
  }
}

export function download(held: Held, name: string): void {
  Object.assign(document.createElement("a"), { href: fileUrl(held, name), download: name }).click();
}
