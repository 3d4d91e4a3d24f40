import { Resvg, renderAsync } from "@resvg/resvg-js";
import { CutlineError } from "../../data/error.js";

const PIXELS_PER_POINT = 2;
/** A very large tree is drawn smaller, rather than fill the memory. */
const MOST_PIXELS = 1e8;

const ONE_LETTER = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><text y="15">a</text></svg>';

/** Text is drawn in the fonts that this computer has. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  const [width, height] = (/viewBox="0 0 (\d+) (\d+)"/.exec(svg) as string[]).slice(1).map(Number);
  const zoom = Math.min(PIXELS_PER_POINT, Math.sqrt(MOST_PIXELS / (width * height)));
  const drawn = renderAsync(svg, { fitTo: { mode: "zoom", value: zoom }, logLevel: "off" });
  // Without a font, the picture would silently have no words or numbers.
  const hasFont = new Resvg(ONE_LETTER, { logLevel: "off" }).innerBBox() !== undefined;
  const image = await drawn;
  if (hasFont) return image.asPng();
  throw new CutlineError(
    "cannot-write",
    "A .png needs a font, and this computer has none. Install one, such as DejaVu Sans, or write an .svg.",
  );
}
