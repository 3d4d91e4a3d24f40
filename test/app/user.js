import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** What someone does at the app's page, with their files in `folder`. */
export function userOf(page, folder) {
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const report = page.frameLocator("iframe[title=Report]");
  const save = async (control) => {
    const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return readFileSync(path);
  };
  return {
    report,
    save,
    download: (name) => save(button(name)),
    press: (name) => button(name).click(),
    answer: (question, name) => button(name, page.getByRole("region", { name: question })).click(),
    type: (label, text) => page.getByLabel(label, { exact: true }).first().fill(text),
    unfold: (title) => page.locator("summary", { hasText: title }).click(),
    expectHeadline: (text) =>
      expect.poll(() => report.locator("h1").textContent(), { timeout: 30_000 }).toContain(text),
    async drop(name) {
      const content = readFileSync(join(folder, name)).toString("base64");
      await page.locator("main").evaluate(
        (main, [name, content]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name));
          main.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, content],
      );
    },
  };
}
