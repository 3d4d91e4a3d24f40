const paneOf = (event: Event) => event.currentTarget as HTMLElement;

/** Lets a mouse drag a scrolling pane by the background of the drawing in it. Fingers scroll it already. */
export const PANNING = {
  onPointerDown(event: PointerEvent) {
    const isBackground = event.target instanceof SVGSVGElement;
    if (isBackground && event.pointerType === "mouse" && event.button === 0)
      paneOf(event).setPointerCapture(event.pointerId);
  },
  onPointerMove(event: PointerEvent) {
    if (paneOf(event).hasPointerCapture(event.pointerId)) paneOf(event).scrollBy(-event.movementX, -event.movementY);
  },
};
