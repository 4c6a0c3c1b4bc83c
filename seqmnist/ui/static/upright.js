// The digit the right way up, whatever order it is read in.
import { SCAN, Surface, bitmap, element, inkColour, legend, number, signedColour, unpack } from "./dom.js";

function frame(spec, parent) {
  const root = element("figure", `sm-panel sm-${spec.kind}`, parent);
  element("figcaption", "", root, spec.title);
  return [root, new Surface("", root, spec.title), spec.lines.length];
}

function scanLine(pen, spec, row, size, colour) {
  if (row >= spec.lines.length) return;
  const cell = size / spec.lines.length;
  const start = spec.lines[row] * cell;
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  pen.strokeRect(...(spec.byColumn ? [start, 0, cell, size] : [0, start, size, cell]));
}

export function upright(spec, parent) {
  const [, surface, side] = frame(spec, parent);
  const image = bitmap(unpack(spec.image), side, inkColour);
  const draw = (row) => {
    const pen = surface.clear();
    if (row < 0) return;
    pen.drawImage(image, 0, 0, surface.width, surface.width);
    scanLine(pen, spec, row, surface.width, SCAN);
  };
  return { surfaces: [surface], draw };
}

function outline(ink, side) {
  const path = new Path2D();
  const inked = (x, y) => x >= 0 && x < side && ink[y * side + x] > 0.4;
  for (let y = 0; y <= side; y++) {
    for (let x = 0; x <= side; x++) {
      if (inked(x, y) !== inked(x - 1, y)) path.moveTo(x, y), path.lineTo(x, y + 1);
      if (inked(x, y) !== inked(x, y - 1)) path.moveTo(x, y), path.lineTo(x + 1, y);
    }
  }
  return path;
}

// A signed value for each pixel, which changes with the current row, under the digit's outline.
export function influence(spec, parent, player) {
  const [root, surface, side] = frame(spec, parent);
  const { colours } = player.data;
  const foot = element("div", "sm-foot", root);
  legend(foot, [colours.negative, "transparent", colours.positive], "opposes", "supports");
  const reach = element("span", "", foot);
  const [all, edges] = [unpack(spec.values), outline(unpack(spec.image), side)];
  let values = [];
  player.hover(surface.canvas, (event) => {
    const [x, y] = surface.cell(event, side, side);
    return `Row ${y + 1}, pixel ${x + 1}: ${number(values[y * side + x] ?? 0, 3)}`;
  });

  const draw = (row) => {
    const [pen, size] = [surface.clear(), surface.width];
    if (row < 0) return;
    values = all.subarray(row * side * side, (row + 1) * side * side);
    const limit = Math.max(...values.map(Math.abs));
    reach.textContent = `±${Number(limit.toPrecision(2))}`;
    pen.drawImage(bitmap(values, side, signedColour(colours, limit || 1)), 0, 0, size, size);
    scanLine(pen, spec, row, size, "#8a92a3");
    pen.scale(size / side, size / side);
    pen.strokeStyle = player.theme.text;
    pen.lineWidth = side / size;
    pen.stroke(edges);
  };
  return { surfaces: [surface], draw };
}
