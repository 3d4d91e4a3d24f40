let points = new Int32Array(0);
let corners = new Int32Array(0);

/** The first point, and those up to `end` where y has just risen. The list holds until the next call. */
export function risingPoints(y: Float64Array, end: number): Int32Array {
  if (points.length <= end) {
    points = new Int32Array(2 * end + 1);
    corners = new Int32Array(2 * end + 1);
  }
  return points.subarray(0, listRising(y, end, points));
}

function listRising(y: Float64Array, end: number, into: Int32Array): number {
  let count = 1;
  for (let point = 1, before = y[0]; point <= end; point++) {
    const value = y[point];
    into[count] = point;
    count += +(value > before);
    before = value;
  }
  return count;
}

/**
 * Marks the corners of the rising convex hull of some points (x, y), where x never falls. Whatever the price of x
 * and the worth of y, the best cut is at one of them: so are those by profit, error cost, KS and F1.
 */
export function markHull(x: Float64Array, y: Float64Array, candidates: Int32Array, keep: Uint8Array): void {
  const count = findCorners(x, y, candidates, corners);
  for (let i = 0; i < count; i++) keep[corners[i]] = 1;
}

/** Andrew's monotone chain. The last corner, and the edge that leads to it, are kept at hand. */
function findCorners(x: Float64Array, y: Float64Array, candidates: Int32Array, stack: Int32Array): number {
  let top = 0;
  let cornerX = x[0];
  let cornerY = y[0];
  let edgeX = 0;
  let edgeY = 0;
  for (let next = 1; next < candidates.length; next++) {
    const point = candidates[next];
    const pointX = x[point];
    const pointY = y[point];
    if (pointY <= cornerY) continue;
    while (top > 0 && edgeY * (pointX - cornerX) <= (pointY - cornerY) * edgeX) {
      top--;
      cornerX = x[stack[top]];
      cornerY = y[stack[top]];
      const before = stack[top > 0 ? top - 1 : 0];
      edgeX = cornerX - x[before];
      edgeY = cornerY - y[before];
    }
    stack[++top] = point;
    edgeX = pointX - cornerX;
    edgeY = pointY - cornerY;
    cornerX = pointX;
    cornerY = pointY;
  }
  return top + 1;
}
