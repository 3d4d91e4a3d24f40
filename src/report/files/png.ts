import { renderAsync } from "@resvg/resvg-js";

const PIXELS_PER_POINT = 2;
/** A very large tree is drawn smaller, rather than fill the memory. */
const MOST_PIXELS = 1e8;

/** Text is drawn in the fonts that this computer has. */
export async function pngOf(svg: string): Promise<Uint8Array> {
  const [width, height] = (/viewBox="0 0 (\d+) (\d+)"/.exec(svg) as string[]).slice(1).map(Number);
  const zoom = Math.min(PIXELS_PER_POINT, Math.sqrt(MOST_PIXELS / (width * height)));
  return (await renderAsync(svg, { fitTo: { mode: "zoom", value: zoom }, logLevel: "off" })).asPng();
}
