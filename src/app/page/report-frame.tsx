import { useEffect, useRef, useState } from "preact/hooks";
import { adopt, type Host, matchTheme } from "./framed-report.js";

interface FrameProps extends Host {
  url: string;
  isStale: boolean;
}

/** A new report loads behind the old one, and takes its place at the same scroll position. */
export function ReportFrame({ url, isStale, ...host }: FrameProps) {
  const [shownUrl, setShownUrl] = useState<string | null>(null);
  const shown = useRef<Window | null>(null);
  useEffect(() => {
    const observer = new MutationObserver(() => shown.current && matchTheme(shown.current.document));
    observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    return () => observer.disconnect();
  }, []);
  const show = async (own: string, frame: HTMLIFrameElement) => {
    const view = frame.contentWindow as Window;
    adopt(view.document, host);
    // Its charts take their size in the frames after it loads.
    for (let frames = 0; frames < 3 && shown.current?.scrollY; frames++) await new Promise(requestAnimationFrame);
    if (!frame.isConnected) return;
    view.scrollTo(0, shown.current?.scrollY ?? 0);
    shown.current = view;
    setShownUrl(own);
  };
  return (
    <div class={isStale ? "frames stale" : "frames"}>
      {[...new Set([shownUrl ?? url, url])].map((own) => (
        <iframe
          key={own}
          src={own}
          title={own === shownUrl ? "Report" : "Next report"}
          class={own === shownUrl ? undefined : "loading"}
          onLoad={(event) => show(own, event.currentTarget)}
        />
      ))}
    </div>
  );
}
