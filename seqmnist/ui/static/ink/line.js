// A line of writing as the number reader sees it, as in ink/line.py.
import { argmax, least, most, quantile, range } from "../network/vectors.js";
import { SIDE } from "./field.js";
import { FineGrid } from "./pen.js";

export const [TALL, LEAD, TAIL] = [21, 3, 10];
const [WIDEST_GAP, MOST_COLUMNS, FINE, PEN_RADIUS, SLOPED_FROM, WINDOW] = [9, 1500, 3, 2, 2.4, 4];
const SLOPES = range(17).map((step) => (step - 8) / 20);

const spread = (values) => most(values) - least(values);

function level(xs, ys) {
  if (spread(xs) < 1.2 * spread(ys)) return ys;
  const tilted = SLOPES.map((slope) => ys.map((y, at) => y - slope * xs[at]));
  const best = tilted[argmax(SLOPES.map((slope, at) => -spread(tilted[at]) * (1 + Math.abs(slope) / 2)))];
  return spread(xs) > SLOPED_FROM * spread(best) ? best : ys;
}

function between(knots, x) {
  const [from, to] = [knots.findLast((knot) => knot.x <= x) ?? knots[0], knots.find((knot) => knot.x > x) ?? knots.at(-1)];
  return from === to ? from.middle : from.middle + ((x - from.x) / (to.x - from.x)) * (to.middle - from.middle);
}

// From the line's middle, and its height. A long line wanders, so a window follows it.
function centred(xs, ys, shortest) {
  const [middle, left, width] = [(least(ys) + most(ys)) / 2, least(xs), spread(xs)];
  let height = Math.max(spread(ys), shortest);
  ys = ys.map((y) => y - middle);
  for (let pass = 0; pass < 2 && width > 1.25 * WINDOW * height; pass++) {
    const reach = (WINDOW * height) / 2;
    const gaps = Math.floor(width / reach);
    const knots = range(gaps + 1).flatMap((step) => {
      const x = left + reach / 3 + (step / gaps) * (width - (2 * reach) / 3);
      const near = ys.filter((_, at) => Math.abs(xs[at] - x) <= reach);
      return near.length ? { x, middle: (least(near) + most(near)) / 2, height: spread(near) } : [];
    });
    ys = ys.map((y, at) => y - between(knots, xs[at]));
    height = Math.max(quantile(knots.map((knot) => knot.height), 0.75), shortest);
  }
  return [ys, height];
}

export function asNumber(marks) {
  marks = [...marks].sort((a, b) => a.left - b.left);
  const [xs, raw] = [0, 1].map((axis) => marks.flatMap(({ points }) => points.map((point) => point[axis])));
  const [ys, height] = centred(xs, level(xs, raw), (spread(xs) * TALL) / MOST_COLUMNS || 1e-9);
  const scale = TALL / height;
  // However far apart digits stand, it sees no more blank columns than it was trained on.
  let [origin, reached, next] = [marks[0].left, marks[0].left, 0];
  const strokes = marks.map(({ points, left, right }) => {
    origin += Math.max(left - reached - WIDEST_GAP / scale, 0);
    reached = Math.max(reached, right);
    return points.map(([x]) => [FINE * (LEAD + (x - origin) * scale), FINE * (SIDE / 2 + ys[next++] * scale)]);
  });
  const columns = Math.floor(LEAD + (reached - origin) * scale) + TAIL;
  return new FineGrid(columns, SIDE, FINE).draw(strokes, PEN_RADIUS).averaged();
}
