// Which marks belong to the writing, as in ink/marks.py, which gives the reason for each number.
import { least, most, sum } from "../network/vectors.js";

const [SPECK, SMALL, NEAR, FAR, BROKEN, LOOSE, TINIEST_LINE] = [0.05, 0.25, 0.2, 0.6, 0.05, 0.3, 0.12];

// A stroke, with the box around it.
export function markOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top, right, bottom] = [least(xs), least(ys), most(xs), most(ys)];
  const [width, height] = [right - left, bottom - top];
  return { points, left, top, right, bottom, width, height, size: Math.max(width, height), x: (left + right) / 2, y: (top + bottom) / 2 };
}

export const around = (marks) => markOf(marks.flatMap(({ left, top, right, bottom }) => [[left, top], [right, bottom]]));

const gap = (a, b) => Math.hypot(Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));

export function withoutStrays(marks) {
  const largest = Math.min(most(marks.map(({ size }) => size)), 1.5 * most(marks.map(({ height }) => height)) || Infinity);
  let kept = marks.filter(({ size }) => size >= 0.4 * largest);
  for (;;) {
    const whole = around(kept);
    const reach = ({ size }) => (size < SMALL * largest ? NEAR : FAR) * Math.max(whole.height, largest);
    const more = marks.filter((mark) => kept.includes(mark) || (mark.size > SPECK * largest && gap(mark, whole) <= reach(mark)));
    if (more.length === kept.length) return kept;
    kept = more;
  }
}

export function partsOfASymbol(marks) {
  const largest = most(marks.map(({ size }) => size));
  const whole = around(marks.filter(({ size }) => size >= SMALL * largest));
  return marks.filter((mark) => gap(mark, whole) <= 0.8 * whole.size);
}

// Those that were kept, and any dot at the foot of a gap between them.
export function withPoints(marks, kept) {
  const { bottom, height } = around(kept);
  const isPoint = ({ x, y }) => {
    const [before, after] = [kept.filter(({ right }) => right < x).length, kept.filter(({ left }) => left > x).length];
    return before && after && before + after === kept.length && Math.abs(y - bottom) < 0.25 * height;
  };
  return marks.filter((mark) => kept.includes(mark) || isPoint(mark));
}

function isOneDigit(upper, lower) {
  const beneath = lower.filter(({ left, right }) => upper.length === 1 && left < upper[0].right && right > upper[0].left);
  if (beneath.length) lower = beneath;
  const [above, below, both] = [upper, lower, [...upper, ...lower]].map(around);
  const [shorter, taller] = [above.height, below.height].sort((a, b) => a - b);
  const isSquat = upper.length + lower.length === 2 && [above, below].every(({ width, height }) => height < 1.15 * width);
  return below.top - above.bottom < (isSquat || shorter < 0.7 * taller ? LOOSE : BROKEN) * taller && both.width < both.height;
}

// From left to right, each mark joins the line whose latest marks are level with it.
function chained(marks) {
  const lines = [];
  for (const mark of [...marks].sort((a, b) => a.left - b.left)) {
    const shares = lines.map((line) => {
      const { top, bottom, height } = around(line.slice(-2));
      return (Math.min(mark.bottom, bottom) - Math.max(mark.top, top)) / Math.min(mark.height, height);
    });
    if (most(shares) > 0.3) lines[shares.indexOf(most(shares))].push(mark);
    else lines.push([mark]);
  }
  return lines;
}

// The marks of each line of writing, from the top down.
export function linesOf(marks) {
  const heights = marks.map(({ height }) => height).sort((a, b) => a - b);
  if (!heights.at(-1)) return [marks];
  let weightLeft = 0.6 * sum(heights.map((height) => height ** 2));
  const usual = heights.find((height) => (weightLeft -= height ** 2) <= 0);
  const tall = marks.filter(({ height }) => height >= 0.45 * usual);
  const isLevel = (mark) => tall.some(({ top, bottom }) => mark.top < bottom && mark.bottom > top);
  const small = marks.filter((mark) => !isLevel(mark) && mark.height >= Math.max(TINIEST_LINE * usual, 0.7 * mark.width));
  const lines = [...chained(tall), ...chained(small).filter((line) => line.length > 1)].sort((a, b) => a[0].y - b[0].y);
  for (let below = lines.length - 1; below > 0; below--) {
    if (isOneDigit(lines[below - 1], lines[below])) lines[below - 1].push(...lines.splice(below, 1)[0]);
  }
  const placed = lines.flat();
  const nearest = (mark) => (placed.includes(mark) ? mark : placed.reduce((a, b) => (gap(b, mark) < gap(a, mark) ? b : a)));
  return lines.map((line) => marks.filter((mark) => line.includes(nearest(mark))));
}
