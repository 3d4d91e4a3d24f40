import { script, scriptHash, style } from "cutline:report-page";
import { renderToString } from "preact-render-to-string";
import { THEMES } from "./charts/palette.js";
import { resolutionOf } from "./lists.js";
import { coarsened } from "./page/coarsen.js";
import { store } from "./page/stored.js";
import { evaluationOf, isTreeFit, type Result } from "./result.js";
import { subjectOf } from "./summary.js";
import { toText } from "./to-text.js";

/** Only the page's own script may run, and nothing may be fetched. A page that frames the report must allow as much. */
export const REPORT_POLICY = `default-src 'none'; script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;

/** With the script and the styles, this makes under a megabyte. More than three models get more room. */
const MOST_STORED_LETTERS = 740_000;
const COARSER_RESOLUTIONS = [200, 100, 20];

/** The finest form of the figures that is small enough to mail. */
function figuresOf(result: Result): string {
  const evaluation = evaluationOf(result);
  const { models } = evaluation.groups[0];
  const finest = resolutionOf(evaluation.groups[0]);
  let figures = store(result);
  for (const resolution of COARSER_RESOLUTIONS.filter((coarser) => coarser <= finest)) {
    if (figures.length <= MOST_STORED_LETTERS * Math.max(1, models.length / 3)) break;
    const smaller = coarsened(evaluation, resolution);
    figures = store(isTreeFit(result) ? { ...result, evaluation: smaller } : smaller);
  }
  return figures;
}

/** The report as one page that works offline. It holds sums by score, and no other column of the data. */
export function toHtml(result: Result): string {
  const raw = (text: string) => ({ dangerouslySetInnerHTML: { __html: text } });
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={REPORT_POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${subjectOf(evaluationOf(result), result.files)} · cutline`}</title>
        <link rel="icon" href="data:," />
        <style {...raw(THEMES + style)} />
      </head>
      <body>
        <div id="report" />
        <noscript>
          <p>The charts need JavaScript: open this file in a browser. Here is the summary.</p>
          <pre>{toText(result)}</pre>
        </noscript>
        <script id="figures" type="text/plain" {...raw(figuresOf(result))} />
        <script {...raw(script)} />
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
