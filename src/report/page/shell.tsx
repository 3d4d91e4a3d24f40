import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Evaluation, Warning } from "../../evaluation/result.js";
import type { RepeatCommand } from "../command.js";
import { boundStatement, rowsStatement } from "../summary.js";
import { Copyable } from "./controls.js";

export function Masthead({ subject, children }: { subject: string; children?: ComponentChildren }) {
  const [isDark, setDark] = useState<boolean | null>(null);
  useEffect(() => {
    if (isDark !== null) document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }, [isDark]);
  const flip = () => setDark(!(isDark ?? matchMedia("(prefers-color-scheme: dark)").matches));
  return (
    <header class="masthead">
      <p>
        <b>cutline</b>
        <span>{subject}</span>
      </p>
      {children}
      <button
        type="button"
        class="theme"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={flip}
      >
        <svg width="16" height="16" aria-hidden="true">
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
          <path d="M8,1.5a6.5,6.5 0 0 1 0,13z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}

/** What follows a colon is the evidence, which goes on a line of its own. */
export function Headline({ text }: { text: string }) {
  const colon = text.lastIndexOf(": ") + 1;
  return (
    <h1>
      {colon > 0 && <span>{text.slice(0, colon)}</span>}
      <span>{text.slice(colon)}</span>
    </h1>
  );
}

export function Warnings({ warnings }: { warnings: Warning[] }) {
  if (warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {warnings.map(({ message }) => (
        <li>
          <b>Warning.</b> {message}
        </li>
      ))}
    </ul>
  );
}

interface FootProps {
  result: Evaluation;
  options: object;
  repeat: RepeatCommand;
  /** The reader's changes are among the options. */
  isChanged?: boolean;
}

export function Foot({ result, options, repeat, isChanged }: FootProps) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return (
    <footer>
      <h2>About this report</h2>
      <dl>
        <dt>Rows</dt>
        <dd>{[rowsStatement(result), result.found, boundStatement(result)].filter(Boolean).join(" ")}</dd>
        <dt>Options</dt>
        <dd>
          <ul class="options">
            {given.map(([option, value]) => (
              <li>
                <span class="faint">{option}</span>{" "}
                {[value]
                  .flat()
                  .map((item) => (typeof item === "string" ? item : JSON.stringify(item)))
                  .join(", ")}
              </li>
            ))}
          </ul>
        </dd>
        <dt>{isChanged ? "To repeat it, with your changes" : "To repeat it"}</dt>
        <dd>
          <Copyable label="Command" text={repeat.command} />
          {repeat.config && <Copyable label="options.json" text={JSON.stringify(repeat.config)} />}
        </dd>
      </dl>
    </footer>
  );
}
