// MNIST's own treatment, as in ink/field.py: fit the digit in a box, and centre it by mass.
import { around } from "./marks.js";
import { averaged, inked } from "./pen.js";

export const SIDE = 28;
const [BOX, PEN, FINE] = [20, 2.4, 5];

export function asDigit(marks) {
  const { left, top, size } = around(marks);
  const place = (value) => (value * (BOX - PEN) * FINE) / size + PEN * FINE;
  const strokes = marks.map(({ points }) => points.map(([x, y]) => [place(x - left), place(y - top)]));
  const grid = inked(strokes, SIDE * FINE, SIDE * FINE, (PEN * FINE) / 2);
  let [mass, sumX, sumY] = [0, 0, 0];
  grid.forEach((cells, y) => {
    for (let x = 0; x < cells.length; x++) if (cells[x]) mass++, (sumX += x), (sumY += y);
  });
  return averaged(grid, FINE, [sumX, sumY].map((total) => Math.round((SIDE / 2 + 0.5) * FINE - 0.5 - total / mass)));
}
