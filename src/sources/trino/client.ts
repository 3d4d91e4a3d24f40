import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { CutlineError } from "../../data/error.js";
import type { Supervision } from "../../threads/run.js";
import type { Value } from "../sql/database.js";
import type { Cluster } from "./cluster.js";

const PAGE = v.object({
  id: v.string(),
  nextUri: v.nullish(v.string()),
  columns: v.nullish(v.array(v.object({ name: v.string(), type: v.string() }))),
  data: v.nullish(v.custom<Value[][]>(Array.isArray)),
  stats: v.nullish(v.object({ state: v.nullish(v.string()), progressPercentage: v.nullish(v.unknown()) })),
  error: v.nullish(
    v.object({ message: v.nullish(v.string()), errorName: v.nullish(v.string()), errorType: v.nullish(v.string()) }),
  ),
});

type Page = v.InferOutput<typeof PAGE>;

export interface Answer {
  columns: { name: string; type: string }[];
  /** JSON would round a BIGINT above 2^53, so queries give such numbers as text. */
  rows: Value[][];
}

/** The statuses after which Trino's protocol says to try again. */
const BUSY = [429, 502, 503, 504];
const PAUSES_MILLISECONDS = [50, 100, 200, 400, 800, 1600, 2000, 2000, 2000];
const LONGEST_PAUSE_MILLISECONDS = 30_000;
/** A coordinator answers within seconds even while a query runs, so one that is silent for this long is lost. */
const ANSWER_MILLISECONDS = 60_000;
const CANCEL_MILLISECONDS = 2000;
const LONGEST_REASON = 400;

/** Speaks Trino's client protocol. A query gives all of its rows or throws. */
export class Client {
  private readonly cluster: Cluster;
  private readonly supervision: Supervision;
  private queries = 0;

  constructor(cluster: Cluster, supervision: Supervision) {
    this.cluster = cluster;
    this.supervision = supervision;
  }

  /** `refusalIn` may know a better message than Trino's for a failure. */
  async query(sql: string, stage: string, refusalIn?: (message: string) => Error | null): Promise<Answer> {
    const answer: Answer = { columns: [], rows: [] };
    const shown = `${stage} on Trino (query ${++this.queries})`;
    let next: string | undefined;
    try {
      for (
        let page = await this.fetchPage(`${this.cluster.url}/v1/statement`, sql);
        ;
        page = await this.fetchPage(next)
      ) {
        next = page.nextUri ? this.checked(page.nextUri) : undefined;
        if (page.error || page.stats?.state === "FAILED") {
          throw refusalIn?.(this.cluster.redact(page.error?.message ?? "")) ?? this.failure(page);
        }
        answer.columns = page.columns ?? answer.columns;
        for (const row of page.data ?? []) answer.rows.push(row);
        if (next === undefined) return answer;
        const percent = page.stats?.progressPercentage;
        this.supervision.onProgress?.({ stage: shown, fraction: typeof percent === "number" ? percent / 100 : null });
      }
    } catch (error) {
      if (next !== undefined) await this.cancel(next);
      this.supervision.signal?.throwIfAborted();
      throw error;
    }
  }

  /** Asking for the same page again is safe, and so is sending a statement again: it runs only once its page is asked for. */
  private async fetchPage(url: string, statement?: string): Promise<Page> {
    const { signal } = this.supervision;
    for (let attempt = 0; ; attempt++) {
      const reply = await this.send(url, statement);
      signal?.throwIfAborted();
      if (reply instanceof Error && this.queries === 1 && statement !== undefined) {
        throw this.problem("cannot be reached", reply.message, "Check the address, and that the cluster is running.");
      }
      if (!(reply instanceof Error || BUSY.includes(reply.status))) return this.pageOf(reply.status, reply.text);
      if (attempt === PAUSES_MILLISECONDS.length) {
        const reason = reply instanceof Error ? reply.message : `HTTP ${reply.status}`;
        throw this.problem("has stopped answering", reason, "Check the cluster and the connection, and run it again.");
      }
      const asked = reply instanceof Error ? 0 : Math.min(1000 * reply.retryAfter, LONGEST_PAUSE_MILLISECONDS);
      await sleep(asked > 0 ? asked : PAUSES_MILLISECONDS[attempt], undefined, { signal });
    }
  }

  /** Gives the error, rather than throwing it, when no whole reply came. */
  private async send(url: string, body: string | undefined) {
    const { signal } = this.supervision;
    try {
      const response = await fetch(url, {
        ...{ method: body === undefined ? "GET" : "POST", body, headers: this.cluster.headers, redirect: "manual" },
        signal: AbortSignal.any([AbortSignal.timeout(ANSWER_MILLISECONDS), ...(signal ? [signal] : [])]),
      });
      const retryAfter = Number(response.headers.get("Retry-After"));
      return { status: response.status, retryAfter, text: await response.text() };
    } catch (error) {
      const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      return new Error(message || code);
    }
  }

  private pageOf(status: number, text: string): Page {
    if (status === 401 || status === 403) {
      const remedy = "Check TRINO_USER, and TRINO_PASSWORD or TRINO_TOKEN.";
      throw this.problem("did not let us in", `HTTP ${status}`, remedy);
    }
    if (status >= 300 && status < 400) {
      throw this.problem(
        "redirects to another address",
        `HTTP ${status}`,
        "Give --trino the coordinator's own address.",
      );
    }
    if (status !== 200) {
      const reason = `HTTP ${status}${text && !text.trimStart().startsWith("<") ? `, ${text}` : ""}`;
      throw this.problem("refused a request", reason, "Check the address and the cluster, and run it again.");
    }
    try {
      return v.parse(PAGE, JSON.parse(text));
    } catch {
      throw this.problem(
        "sent something else than a page of results",
        "HTTP 200",
        "Check that this is Trino's address.",
      );
    }
  }

  /** Whoever can write a page must not be able to send our credentials elsewhere. */
  private checked(nextUri: string): string {
    const url = URL.canParse(nextUri) ? new URL(nextUri) : null;
    if (url?.origin === new URL(this.cluster.url).origin && !url.username && !url.password) return nextUri;
    throw this.problem(
      "points to another address for its results",
      url?.origin ?? "not an address",
      "Give --trino that address if you trust it. Behind a proxy, the cluster needs http-server.process-forwarded=true.",
    );
  }

  /** Should this fail, the cluster drops the query by itself once nobody has asked for its pages for some minutes. */
  private async cancel(nextUri: string): Promise<void> {
    const signal = AbortSignal.timeout(CANCEL_MILLISECONDS);
    await fetch(nextUri, { method: "DELETE", headers: this.cluster.headers, redirect: "manual", signal })
      .then((response) => response.body?.cancel())
      .catch(() => {});
  }

  private failure({ id, error }: Page): CutlineError {
    const remedy =
      error?.errorType === "USER_ERROR"
        ? "Check the table's name and columns, and that you may read it."
        : "Nothing was computed from it. Check the cluster, and run it again.";
    const reason = `${error?.errorName ?? "FAILED"} in ${id}: ${error?.message ?? "no reason was given"}`;
    return this.problem("could not finish a query", reason, remedy);
  }

  /** `reason` is somebody else's text. */
  private problem(what: string, reason: string, remedy: string): CutlineError {
    const shown = this.cluster
      .redact(reason)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .slice(0, LONGEST_REASON);
    return new CutlineError("warehouse", `Trino at ${this.cluster.url} ${what} (${shown}). ${remedy}`);
  }
}
