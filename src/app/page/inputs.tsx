import type { ComponentChildren } from "preact";
import { clemName } from "../../data/formulas.js";
import { plainWords } from "./wording.js";

/** Lines after the first show an expression with a caret under the mistake, and must keep their spacing. */
export function Message({ text, reword = plainWords }: { text: string; reword?(text: string): string }) {
  const isExpression = /\^+\s*$/.test(text);
  const [first, ...rest] = (isExpression ? text : reword(text)).split("\n");
  return (
    <>
      <p>{isExpression ? reword(first) : first}</p>
      {rest.length > 0 && <pre>{rest.join("\n")}</pre>}
    </>
  );
}

export interface Described {
  id?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

interface TextProps extends Described {
  value: string | undefined;
  placeholder?: string;
  onChange(text: string): void;
}

export function TextInput({ value = "", onChange, ...rest }: TextProps) {
  return (
    <input
      type="text"
      autocomplete="off"
      spellcheck={false}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
      {...rest}
    />
  );
}

interface PickProps<Value> extends Described {
  value: Value | undefined;
  unset: string;
  choices: (readonly [Value, string])[];
  onChange(value: Value | undefined): void;
}

export function Pick<Value>({ value, unset, choices: listed, onChange, ...rest }: PickProps<Value>) {
  // A value that is no longer on offer still counts, so it stays in view.
  const isListed = value === undefined || listed.some(([own]) => own === value);
  const choices = isListed ? listed : [...listed, [value, String(value)] as const];
  return (
    <select
      value={choices.findIndex(([own]) => own === value)}
      onChange={(event) => onChange(choices[event.currentTarget.selectedIndex - 1]?.[0])}
      {...rest}
    >
      <option value={-1}>{unset}</option>
      {choices.map(([, text], index) => (
        <option value={index}>{text}</option>
      ))}
    </select>
  );
}

interface FormulaProps extends TextProps {
  label: string;
  columns: string[];
  /** A picked column then joins the text, rather than replace it. */
  isCondition?: boolean;
}

/** On a closed list, an arrow key would pick the first column at once. */
function openOnArrow(event: KeyboardEvent): void {
  const list = event.currentTarget as HTMLSelectElement;
  if (event.key !== "ArrowDown" || !list.showPicker) return;
  event.preventDefault();
  list.showPicker();
}

/** Text that may name columns, with a list to pick them from. */
export function Formula({ label, columns, isCondition, ...text }: FormulaProps) {
  const insert = ({ currentTarget: list }: { currentTarget: HTMLSelectElement }) => {
    const name = columns[list.selectedIndex - 1];
    const earlier = text.value?.trim() ?? "";
    const continues = isCondition || /[-+*/(]$/.test(earlier);
    text.onChange(continues ? `${earlier} ${clemName(name)} `.trimStart() : name);
    list.selectedIndex = 0;
    (list.previousElementSibling as HTMLElement).focus();
  };
  return (
    <div class="formula">
      <TextInput {...text} />
      <select aria-label={`Pick a column for ${label}`} onChange={insert} onKeyDown={openOnArrow}>
        <option>Column</option>
        {columns.map((name) => (
          <option>{name}</option>
        ))}
      </select>
    </div>
  );
}

interface TickProps {
  id?: string;
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Tick({ onChange, children, ...rest }: TickProps) {
  return (
    <label class="tick">
      <input type="checkbox" onChange={(event) => onChange(event.currentTarget.checked)} {...rest} />
      <span>{children}</span>
    </label>
  );
}

export const toggled = <Item,>(items: Item[], item: Item, isIn: boolean): Item[] =>
  isIn ? [...items, item] : items.filter((other) => other !== item);
