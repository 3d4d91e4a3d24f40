let corners = new Int32Array(0);

/**
 * Marks the corners of the rising convex hull of the points (x, y) from 0 to `last`, where x never falls. Whatever the
 * price of x and the worth of y, the best cut is at one of them: so are those by profit, error cost, KS and F1.
 */
export function markHull(x: Float64Array, y: Float64Array, last: number, keep: Uint8Array): void {
  if (corners.length <= last) corners = new Int32Array(2 * last + 1);
  const count = findCorners(x, y, last, corners);
  for (let i = 0; i < count; i++) keep[corners[i]] = 1;
}

/** Andrew's monotone chain. Nearly every point lies under the line from the latest corner to the end, and is passed over. */
function findCorners(x: Float64Array, y: Float64Array, last: number, stack: Int32Array): number {
  const endX = x[last];
  const endY = y[last];
  let top = 0;
  let cornerX = x[0];
  let cornerY = y[0];
  for (let point = 1, stop = last | 0; point <= stop; point++) {
    const pointX = x[point];
    const pointY = y[point];
    if ((pointY - cornerY) * (endX - cornerX) < (endY - cornerY) * (pointX - cornerX) || pointY <= cornerY) continue;
    for (; top > 0; top--) {
      const beforeX = x[stack[top - 1]];
      const beforeY = y[stack[top - 1]];
      if ((cornerY - beforeY) * (pointX - cornerX) > (pointY - cornerY) * (cornerX - beforeX)) break;
      cornerX = beforeX;
      cornerY = beforeY;
    }
    stack[++top] = point;
    cornerX = pointX;
    cornerY = pointY;
  }
  return top + 1;
}
