import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const onPath = () =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

const executablePath = process.env.CUTLINE_TEST_CHROMIUM ?? onPath();

/** For `describe.skipIf`. In CI nothing is skipped, so a missing browser fails there. */
export const withoutBrowser = !executablePath && !process.env.CI;

export function launchBrowser() {
  if (!executablePath) throw new Error("Install Chromium, or give its path in CUTLINE_TEST_CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
