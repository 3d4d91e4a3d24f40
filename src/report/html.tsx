import { script, scriptHash, style } from "cutline:report-page";
import { renderToString } from "preact-render-to-string";
import { DARK, FONTS, LIGHT, variablesOf } from "./charts/palette.js";
import { store } from "./page/stored.js";
import { evaluationOf, type Result } from "./result.js";
import { subjectOf } from "./summary.js";
import { toText } from "./text.js";

/** Only the page's own script may run, and nothing may be fetched. A page that frames the report must allow as much. */
export const REPORT_POLICY = `default-src 'none'; script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;

/** Paper is always light. */
const THEMES =
  `:root{--fonts:${FONTS};${variablesOf(LIGHT)}}` +
  `@media screen{:root[data-theme=dark]{${variablesOf(DARK)}}}` +
  `@media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${variablesOf(DARK)}}}`;

/** The report as one page that works offline. It holds sums over the rows, and no row itself. */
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
          <pre>{toText(evaluationOf(result))}</pre>
        </noscript>
        <script id="figures" type="text/plain" {...raw(store(result))} />
        <script {...raw(script)} />
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
