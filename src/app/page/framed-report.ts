import type { OptionName } from "./controls.js";
import { catchDrops } from "./picker.js";
import { optionLabelled, plainWords } from "./wording.js";

// The framed report is the very file that is downloaded. This fits it into the app.

export interface Host {
  onFiles(files: File[]): void;
  onOption(option: OptionName): void;
}

/**
 * The panel sets money, costs and priors for the report, the downloads and the list alike. The report's own fields
 * for them would change only what it shows.
 */
const STYLE = `.masthead .theme, .masthead b, .money, .card:has(.stakes) { display: none }
.note code[role] { font: inherit; color: var(--text); text-decoration: underline; cursor: pointer }`;

/** In a note, a flag has a text node of its own, and the words around it change with it. */
function reword(passage: Element): void {
  const walker = passage.ownerDocument.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  const parts = plainWords(passage.textContent ?? "").split(/(“[^”]*”)/);
  const areAligned = passage.querySelector("code") && parts.length === texts.length;
  for (const [index, text] of texts.entries()) {
    const words = areAligned ? parts[index] : plainWords(text.data);
    if (words !== text.data) text.data = words;
  }
}

function pointAtControls(page: Document, { onOption }: Host): void {
  for (const passage of page.querySelectorAll(".note, .warnings li, .verdict, .lead, h1")) {
    if (passage.textContent?.includes("--")) reword(passage);
  }
  for (const name of page.querySelectorAll<HTMLElement>(".note code")) {
    const option = optionLabelled(name.textContent ?? "");
    if (!option) continue;
    name.setAttribute("role", "link");
    name.tabIndex = 0;
    name.onclick = () => onOption(option);
    name.onkeyup = ({ key }) => key === "Enter" && onOption(option);
  }
}

export function matchTheme(page: Document): void {
  page.documentElement.dataset.theme = document.documentElement.dataset.theme ?? "";
}

export function adopt(page: Document, host: Host): void {
  page.head.append(Object.assign(page.createElement("style"), { textContent: STYLE }));
  matchTheme(page);
  pointAtControls(page, host);
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => pointAtControls(page, host)).observe(page.body, changes);
  catchDrops(page, host.onFiles);
}
