import { type Command, Option } from "commander";
import { parseNumber } from "../data/values.js";

/** Text that is no number is passed on as it is, for the library to refuse in its own words. */
export const numeric = (text: string): number | string => (Number.isNaN(parseNumber(text)) ? text : parseNumber(text));

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const commaList = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",")];

const percentages = (text: string) => text.split(",").map((depth) => numeric(depth.replace("%", "")));

/** The flags, what they mean, and how their text is read. */
export type Flag = [flags: string, help: string, parse?: (text: string, earlier: never) => unknown];

export function addFlags(command: Command, heading: string, flags: Flag[]): void {
  for (const [names, help, parse] of flags) {
    const option = new Option(names, help).helpGroup(heading);
    command.addOption(parse ? option.argParser(parse as (text: string, earlier: unknown) => unknown) : option);
  }
}

export const TARGET_FLAGS: Flag[] = [
  ["--target <column>", "the actual outcome"],
  ["--hit <value>", "the class to find (default: yes, true, 1 or the like)"],
];

export const ROW_FLAGS: Flag[] = [
  ["--weight <x>", "row weights"],
  ["--frequency-weights", "the weights count repeated records"],
  ["--where <condition>", "keep only the rows where this holds"],
  ["--population-rate <rate>", "the real share of hits, for an oversampled file", numeric],
  ["--population-size <n>", "the real number of rows, for a sample", numeric],
];

export const MONEY_FLAGS: Flag[] = [
  ["--revenue <x>", "what each selected hit earns"],
  ["--cost <x>", "what each selected row costs"],
  ["--fixed-cost <n>", "paid once, if anybody is selected", numeric],
  ["--budget <n>", "the most that the campaign may cost", numeric],
  ["--error-cost <actual:predicted=n>", "what one kind of error costs (default 1); repeatable", repeated],
  ["--priors <priors>", "data, equal, or shares such as yes=0.1,no=0.9"],
];

export const CUT_FLAGS: Flag[] = [
  ["--cutoff <rule>", "a threshold, or profit, cost, ks, f1, top:20%, recall:90% or precision:80%", numeric],
  [
    "--quantiles <n>",
    "2 to 1000 equal groups, or quartiles, quintiles, deciles (default), vingtiles, percentiles",
    numeric,
  ],
  ["--depths <list>", "group edges in percent, such as 0.5,1,5", percentages],
];

export const READ_FLAGS: Flag[] = [
  ["--sheet <name>", "the workbook's sheet"],
  ["--encoding <name>", "the text encoding (default: detected)"],
  ["--decimal <point|comma>", "the decimal mark, where the numbers leave it open"],
  ["--missing <list>", "the words for a missing value, in place of NA, null, ? and the like", commaList],
  ["--letter-case <ignore|keep>", "whether labels such as Aa and AA are one class"],
];

export const RUN_FLAGS: Flag[] = [
  ["--config <file>", "read options from a JSON file; flags win"],
  ["--threads <n>", "how many cores to use (default: all)", numeric],
];

export const JSON_FLAG: Flag = ["--json", "print the whole result as JSON"];

export const MEMORY_FLAG: Flag = [
  "--memory-limit <size>",
  "the most memory to use, such as 2GB (default: half of what there is)",
];
