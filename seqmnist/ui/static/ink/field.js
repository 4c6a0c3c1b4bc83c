// MNIST's own treatment, as in ink/field.py: fit the digit in a box, and centre it by mass.
import { around } from "./marks.js";
import { FineGrid } from "./pen.js";

export const SIDE = 28;
const [BOX, PEN, FINE] = [20, 2.4, 5];

export function asDigit(marks) {
  const { left, top, size } = around(marks);
  const place = (value) => (value * (BOX - PEN) * FINE) / size + PEN * FINE;
  const strokes = marks.map(({ points }) => points.map(([x, y]) => [place(x - left), place(y - top)]));
  const grid = new FineGrid(SIDE, SIDE, FINE).draw(strokes, (PEN * FINE) / 2);
  return grid.averaged(...grid.centreOfMass.map((centre) => Math.round((SIDE / 2 + 0.5) * FINE - 0.5 - centre)));
}
