// The drawing canvas's SVG paths become strokes, as in ink/canvas.py. A point is [x, y].

export const TAP_SIZE = 10;

function pointsOf(path) {
  const points = [];
  for (const [command, ...numbers] of path) {
    const [from, to] = [points.at(-1), numbers.slice(-2)];
    const along = (share) => to.map((end, axis) => (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * numbers[axis] + share ** 2 * end);
    points.push(...(command === "Q" && from ? [0.25, 0.5, 0.75, 1].map(along) : [to]));
  }
  return points;
}

// The pieces of a stroke that leave ink. The canvas follows the pen beyond its edge too.
function visible(points, { width, height, pen }) {
  const edges = [width, height].map((size) => [-pen / 2, size + pen / 2]);
  const isInside = (point) => edges.every(([low, high], axis) => point[axis] > low - 1e-6 && point[axis] < high + 1e-6);
  if (points.every(isInside)) return [points];
  const pieces = [[]];
  points.forEach((to, at) => {
    // Points are added where the stroke crosses a line through one of the edges.
    const from = points[Math.max(at - 1, 0)];
    const crossings = edges.flatMap((both, axis) => both.map((edge) => (edge - from[axis]) / (to[axis] - from[axis])));
    for (const share of [...crossings.filter((one) => one > 0 && one < 1).sort((a, b) => a - b), 1]) {
      const point = from.map((start, axis) => start + share * (to[axis] - start));
      if (isInside(point)) pieces.at(-1).push(point);
      else pieces.push([]);
    }
  });
  return pieces.filter((piece) => piece.length);
}

export const strokesOf = (paths, sheet) => paths.flatMap((path) => visible(pointsOf(path), sheet));

// The curve that the canvas draws through the pen's places.
export function pathThrough(points) {
  const curves = points.slice(1).map(([x, y], at) => ["Q", ...points[at], (points[at][0] + x) / 2, (points[at][1] + y) / 2]);
  return [["M", ...points[0]], ...curves, ["L", ...points.at(-1)]];
}
