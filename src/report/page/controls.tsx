import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { parseNumber } from "../../data/values.js";

type Option<Value> = [value: Value, label: string];

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: Option<Value>[];
  onChange(value: Value): void;
}

/** A few choices, all in view. */
export function Switch<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="switch" aria-label={label}>
      {options.map(([own, text]) => (
        <button type="button" aria-pressed={own === value} onClick={() => onChange(own)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <span class="select">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([own]) => own === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </span>
  );
}

export const named = (names: string[]): Option<string>[] => names.map((name) => [name, name]);

interface NumberProps {
  label: string;
  /** Hides the label from all but screen readers. */
  bare?: boolean;
  value: number | undefined;
  least?: number;
  most?: number;
  placeholder?: string;
  onChange(value: number | undefined): void;
}

/** Thousands may be grouped as the page itself groups them. */
const typedNumber = (text: string) =>
  parseNumber(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text.trim()) ? text.replaceAll(",", "") : text);

/** What is typed counts at once. Text that is no such number is marked, and leaves the figures as they were. */
export function NumberField({ label, bare, value, least = -1e15, most = 1e15, placeholder, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const id = useId();
  const isValid = (text: string) => text.trim() === "" || (typedNumber(text) >= least && typedNumber(text) <= most);
  const isWrong = typed !== null && !isValid(typed);
  const range = most < 1e15 ? ` from ${least} to ${most}` : least === 0 ? ", 0 or more" : "";
  return (
    <span class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <input
        id={id}
        type="text"
        inputMode="decimal"
        autocomplete="off"
        placeholder={placeholder}
        aria-invalid={isWrong}
        value={typed ?? (value === undefined ? "" : String(Number(value.toPrecision(12))))}
        onInput={({ currentTarget: { value: text } }) => {
          setTyped(text);
          if (isValid(text)) onChange(text.trim() === "" ? undefined : typedNumber(text));
        }}
        onBlur={() => setTyped(null)}
      />
      {isWrong && <small role="alert">Type a plain number{range}, such as 0.5.</small>}
    </span>
  );
}

/** Text to take elsewhere. Where the clipboard is out of reach, it is selected for the reader to copy. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string | null>(null);
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      getSelection()?.selectAllChildren(code.current as HTMLElement);
    }
  };
  return (
    <div class="copyable">
      <span>{label}</span>
      <code ref={code} data-copy={label}>
        {text}
      </code>
      <button type="button" class="quiet" aria-label={`Copy ${label}`} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

interface SectionProps {
  title: string;
  lead?: string;
  /** Says what can be done here, which a printed page leaves out. */
  hint?: string;
  children: ComponentChildren;
}

export function Section({ title, lead, hint, children }: SectionProps) {
  return (
    <section>
      <h2>{title}</h2>
      {lead && <p class="lead">{lead}</p>}
      {hint && <p class="lead hint">{hint}</p>}
      {children}
    </section>
  );
}

/** Sentences in one paragraph; those that do not apply are left out. */
export function Note({ of }: { of: (string | null | undefined | false)[] }) {
  const text = of.filter(Boolean).join(" ");
  // A flag must not break at its dashes.
  const parts = text.split(/(?<= )(--[a-z-]+)/).map((part, index) => (index % 2 ? <code>{part}</code> : part));
  return text ? <p class="note">{parts}</p> : null;
}
