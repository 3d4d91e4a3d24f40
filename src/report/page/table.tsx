import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { csvOf } from "../files/csv.js";
import { count } from "../format.js";
import { formatCells, labelColumns, type ReportTable } from "../tables.js";
import { saveFile } from "./save.js";

const FIRST_ROWS = 40;

interface TableProps {
  table: ReportTable;
  /** The saved file's name, without its extension. */
  name: string;
  /** The row to set off. */
  marked?: number;
  /** How many rows show until the reader asks for all. */
  first?: number;
  /** Takes half of those from the end. */
  ends?: boolean;
  /** What is saved, where the table is an excerpt. */
  whole?(): ReportTable;
  /** Replaces a cell's text. */
  cell?(text: string, row: number, header: string, column: number): ComponentChildren;
  /** Goes under the table. */
  children?: ComponentChildren;
}

export function Table({
  table,
  name,
  marked,
  first = FIRST_ROWS,
  ends,
  whole,
  cell = (text) => text,
  children,
}: TableProps) {
  const [isWhole, setWhole] = useState(false);
  const cells = formatCells(table);
  const fromEnd = ends ? Math.floor(first / 2) : 0;
  const shown = [...cells.keys()].filter(
    (row) => isWhole || cells.length <= first + 1 || row < first - fromEnd || row >= cells.length - fromEnd,
  );
  const classes = labelColumns(table).map((isLabel) => (isLabel ? "label" : undefined));
  return (
    <div class="card" data-table={name}>
      <div class="card-head">
        <h3>{table.title}</h3>
        <button
          type="button"
          class="quiet"
          aria-label={`Save ${table.title} as CSV`}
          onClick={() => saveFile(`${name}.csv`, csvOf(whole?.() ?? table), "text/csv")}
        >
          CSV
        </button>
      </div>
      {/* biome-ignore lint/a11y: what scrolls must be within reach of the keyboard */}
      <div class="scroller" role="group" aria-label={table.title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {table.columns.map(({ header }, column) => (
                <th scope="col" class={classes[column]}>
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, place) => (
              <tr class={row === marked ? "marked" : place > 0 && shown[place - 1] < row - 1 ? "after-gap" : undefined}>
                {cells[row].map((text, column) => {
                  const Tag = column === 0 ? "th" : "td";
                  return (
                    <Tag scope={column === 0 ? "row" : undefined} class={classes[column]}>
                      <span>{cell(text, row, table.columns[column].header, column)}</span>
                    </Tag>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {shown.length < cells.length && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Show all {count(cells.length)} rows
        </button>
      )}
      {children}
    </div>
  );
}

/** A figure with a bar behind it, so that a column can be read at a glance. */
export function Bar({ share, children }: { share: number; children: ComponentChildren }) {
  return (
    <span class="bar">
      <span class="bar-track">
        <span class="bar-fill" style={{ width: `${100 * share}%` }} />
      </span>
      <span class="bar-figure">{children}</span>
    </span>
  );
}
