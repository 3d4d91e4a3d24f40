import { flagOf } from "../../evaluation/flags.js";
import { CONTROLS, type OptionName } from "./controls.js";

// The library's messages name flags. Here they come to name the page's controls.

const OPTION_OF_FLAG = new Map<string, OptionName>([
  ...(Object.keys(CONTROLS) as OptionName[]).map((option) => [flagOf(option), option] as const),
  ["--predicted", "models"],
  ["--confidence", "models"],
]);

/** Quoted text is matched too, so that a user's own words are passed over whole. */
const FLAG = /"(?:[^"\\\n]|\\.)*"|(?<![\w-])--[a-z]+(?:-[a-z]+)*/g;

const REWRITES: [RegExp, string][] = [
  [/^--from\b/, "The report's model"],
  [/(?: For example|, as in):\n {2}cutline [\s\S]*/g, "."],
  [/negate it, as in --score=\S+\./g, 'tick "Low means hit" beside it.'],
  [/, as in --[a-z-]+ (?:"(?:[^"\\]|\\.)*"|\S+)\.(?= |$)/g, "."],
  [/Give a condition such as --hit-when ("[^"]*")/g, "Type a condition such as $1 under --hit-when"],
  [/\b(?:Add|Use) (--[a-z-]+) (?!and |or |to |for |if )(?=[^\s-])/g, "Set $1 to "],
  [/\b(?:add|use|try) (--[a-z-]+) (?!and |or |to |for |if )(?=[^\s-])/g, "set $1 to "],
  [/\bAdd (?=--)/g, "Set "],
  [/\b(?:add|use) (?=--)/g, "set "],
  [/\bLeave out (?=--)/g, "Clear "],
  [/\b((?:[Nn]ame|[Gg]ive|[Ll]ist|[Cc]hoose|Set) [^.]*?) with (?=--)/g, "$1 under "],
];

export function plainWords(message: string): string {
  const reworded = REWRITES.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
  return reworded.replace(FLAG, (flag) => {
    const option = OPTION_OF_FLAG.get(flag);
    return option ? `“${CONTROLS[option].label}”` : flag;
  });
}

/** The option whose control is named by words that `plainWords` wrote. */
export const optionLabelled = (words: string): OptionName | undefined =>
  [...OPTION_OF_FLAG.values()].find((option) => words === `“${CONTROLS[option].label}”`);

export const optionsNamedIn = (message: string): OptionName[] => [
  ...new Set((message.match(FLAG) ?? []).flatMap((flag) => OPTION_OF_FLAG.get(flag) ?? [])),
];

/** Beside its own control, a message need not say which that is, nor list the columns. */
export const faultWords = (message: string): string =>
  plainWords(
    message
      .replace(/^--[a-z-]+ (?=must)/, "This ")
      .replace(/^--[a-z-]+[:,] (.)/, (_, first) => first.toUpperCase())
      .replace(/ The columns are .*/, ""),
  );

/** What a question is about, without the advice on flags that its buttons replace. */
export const contextOf = (message: string): string =>
  plainWords(
    message.replace(/^--[a-z-]+: (.)/, (_, first) => first.toUpperCase()).replace(/\. [A-Z][^."]*--[\s\S]*/, "."),
  );
