import { useLayoutEffect, useRef } from "preact/hooks";
import { UPLOAD_LIMIT_GB } from "../protocol.js";

type OnFiles = (files: File[]) => void;

/** Takes files that are dropped anywhere on a page, which the browser would otherwise open in its place. */
export function catchDrops(page: Document, onFiles: OnFiles): () => void {
  const listening = new AbortController();
  const on = (type: "dragover" | "dragleave" | "drop", handle?: (files: File[]) => void) =>
    page.addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dragging", type === "dragover");
        handle?.([...event.dataTransfer.files]);
      },
      { signal: listening.signal },
    );
  on("dragover");
  on("dragleave");
  on("drop", (files) => files.length > 0 && onFiles(files));
  return () => listening.abort();
}

export function useDrops(onFiles: OnFiles): void {
  useLayoutEffect(() => catchDrops(document, onFiles), [onFiles]);
}

export function Picker({ title, held, onFiles }: { title: string; held?: string[]; onFiles: OnFiles }) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise the same file, once mended, could not be chosen again.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <div class={held ? "picker filled" : "picker"}>
      <p>{held?.join(", ") ?? title}</p>
      <button type="button" class={held ? undefined : "primary"} onClick={() => input.current?.click()}>
        {held ? "Choose another" : "Choose a file"}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
      {!held && (
        <p class="hint">
          CSV or other text, Excel (.xlsx), SPSS (.sav), Parquet or JSON, up to {UPLOAD_LIMIT_GB} GB. Nothing leaves
          this computer.
        </p>
      )}
    </div>
  );
}
