// Ink on a fine grid, averaged down to pixels. A canvas would smooth its lines differently in each
// browser, and some add noise to what is read back from one.
import { range } from "../network/vectors.js";

const HALF_A_CELL = 0.5; // a band takes in the cells that its outline passes through

// As OpenCV draws a line: a band from each point to the next, and a disc on the nearest cell to each.
export function inked(strokes, width, height, radius) {
  const grid = range(height).map(() => new Uint8Array(width));
  const band = radius + HALF_A_CELL;
  for (const points of strokes) {
    points.forEach(([x, y], at) => {
      const [fromX, fromY] = points[Math.max(at - 1, 0)];
      const [runX, runY, discX, discY] = [x - fromX, y - fromY, Math.round(x), Math.round(y)];
      const length = Math.hypot(runX, runY);
      const reach = radius * length + HALF_A_CELL * Math.max(Math.abs(runX), Math.abs(runY));
      const [left, right] = [Math.max(Math.floor(Math.min(x, fromX) - band), 0), Math.min(Math.max(x, fromX) + band, width - 1)];
      const [top, bottom] = [Math.max(Math.floor(Math.min(y, fromY) - band), 0), Math.min(Math.max(y, fromY) + band, height - 1)];
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const along = (column - fromX) * runX + (row - fromY) * runY;
          const across = (column - fromX) * runY - (row - fromY) * runX;
          const isInBand = length && Math.abs(along - length ** 2 / 2) <= length ** 2 / 2 + HALF_A_CELL * length && Math.abs(across) <= reach;
          if (isInBand || (column - discX) ** 2 + (row - discY) ** 2 <= radius ** 2) grid[row][column] = 1;
        }
      }
    });
  }
  return grid;
}

// The grid is first moved by so many of its cells.
export function averaged(grid, fine, [right, down] = [0, 0]) {
  const image = range(grid.length / fine).map(() => new Float32Array(grid[0].length / fine));
  grid.forEach((cells, y) => {
    const row = image[Math.floor((y + down) / fine)];
    for (let x = 0; row && x < cells.length; x++) if (cells[x]) row[Math.floor((x + right) / fine)] += 1;
  });
  return image.map((row) => row.map((count) => Math.round((255 * count) / fine ** 2) / 255));
}
