// Ink on a fine grid, averaged down to pixels. A canvas would smooth its lines differently in each
// browser, and some add noise to what is read back from one.
import { split } from "../network/vectors.js";

const HALF_A_CELL = 0.5; // a band takes in the cells that its outline passes through

export class FineGrid {
  constructor(width, height, fine) {
    Object.assign(this, { fine, width: width * fine, height: height * fine });
    this.cells = new Uint8Array(this.width * this.height);
  }

  // As OpenCV draws a line: a band from each point to the next, and a disc on the nearest cell to each.
  draw(strokes, radius) {
    for (const points of strokes) {
      points.forEach((point, at) => {
        this.disc(Math.round(point[0]), Math.round(point[1]), radius);
        if (at) this.band(points[at - 1], point, radius);
      });
    }
    return this;
  }

  span(row, left, right) {
    if (row < 0 || row >= this.height) return;
    const last = Math.min(right, this.width - 1);
    for (let column = Math.max(Math.ceil(left), 0); column <= last; column++) this.cells[row * this.width + column] = 1;
  }

  disc(x, y, radius) {
    for (let down = -radius; down <= radius; down++) {
      const half = Math.sqrt(radius * radius - down * down);
      this.span(y + down, x - half, x + half);
    }
  }

  // In each row, it lies between its two sides, and between its two ends.
  band(from, to, radius) {
    const runX = to[0] - from[0] || 1e-9;
    const runY = to[1] - from[1] || 1e-9;
    const length = Math.sqrt(runX * runX + runY * runY);
    if (length < 1e-6) return;
    const toSides = (radius * length + HALF_A_CELL * Math.max(Math.abs(runX), Math.abs(runY))) / Math.abs(runY);
    const toEnds = ((length / 2 + HALF_A_CELL) * length) / Math.abs(runX);
    const x = from[0] + runX / 2;
    const y = from[1] + runY / 2;
    const reach = Math.abs(runY) / 2 + radius + HALF_A_CELL;
    for (let row = Math.ceil(y - reach); row <= y + reach; row++) {
      const along = x + ((row - y) * runX) / runY;
      const across = x - ((row - y) * runY) / runX;
      this.span(row, Math.max(along - toSides, across - toEnds), Math.min(along + toSides, across + toEnds));
    }
  }

  eachInked(visit) {
    const { cells, width } = this;
    for (let at = cells.indexOf(1), end = cells.lastIndexOf(1); at <= end; at++) if (cells[at]) visit(at % width, Math.floor(at / width));
  }

  get centreOfMass() {
    let [mass, sumX, sumY] = [0, 0, 0];
    this.eachInked((x, y) => (mass++, (sumX += x), (sumY += y)));
    return [sumX / mass, sumY / mass];
  }

  // The ink is first moved by so many cells.
  averaged(right = 0, down = 0) {
    const { fine } = this;
    const [width, height] = [this.width / fine, this.height / fine];
    const counts = Array(width * height).fill(0);
    this.eachInked((x, y) => {
      const column = Math.floor((x + right) / fine);
      const row = Math.floor((y + down) / fine);
      if (column >= 0 && column < width && row >= 0 && row < height) counts[row * width + column]++;
    });
    return split(counts.map((count) => Math.round((255 * count) / (fine * fine)) / 255), height);
  }
}
