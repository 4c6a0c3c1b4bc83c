// The picture the right way up, whatever order it is read in.
import { SCAN, Surface, bitmap, element, inkColour, legend, number, signedColour, unpack } from "./dom.js";

function frame(spec, parent) {
  const root = element("figure", `sm-panel sm-${spec.kind}`, parent);
  element("figcaption", "", root, spec.title);
  const surface = new Surface("", root, spec.title);
  surface.canvas.style.aspectRatio = spec.width / spec.height;
  return [root, surface];
}

function scanLine(pen, spec, row, { width, height }, colour) {
  if (row >= spec.lines.length) return;
  const cell = width / spec.width;
  const start = spec.lines[row] * cell;
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  pen.strokeRect(...(spec.byColumn ? [start, 0, cell, height] : [0, start, width, cell]));
}

export function upright(spec, parent) {
  const [, surface] = frame(spec, parent);
  const image = bitmap(unpack(spec.image), spec.width, inkColour);
  const draw = (row) => {
    const pen = surface.clear();
    if (row < 0) return;
    pen.drawImage(image, 0, 0, surface.width, surface.height);
    scanLine(pen, spec, row, surface, SCAN);
  };
  return { surfaces: [surface], draw };
}

function outline(ink, { width, height }) {
  const path = new Path2D();
  const inked = (x, y) => x >= 0 && x < width && ink[y * width + x] > 0.4;
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      if (inked(x, y) !== inked(x - 1, y)) path.moveTo(x, y), path.lineTo(x, y + 1);
      if (inked(x, y) !== inked(x, y - 1)) path.moveTo(x, y), path.lineTo(x + 1, y);
    }
  }
  return path;
}

// A signed value for each pixel, for the last row so far that was asked about, under the ink's outline.
export function influence(spec, parent, player) {
  const [[root, surface], { width, height }] = [frame(spec, parent), spec];
  const { colours } = player.data;
  const foot = element("div", "sm-foot", root);
  legend(foot, [colours.negative, "transparent", colours.positive], "against", "for");
  const about = element("span", "", foot);
  const [all, edges] = [unpack(spec.values), outline(unpack(spec.image), spec)];
  let values = [];
  player.hover(surface.canvas, (event) => {
    const [x, y] = surface.cell(event, width, height);
    return `Row ${y + 1}, pixel ${x + 1}: ${number(values[y * width + x] ?? 0, 3)}`;
  });

  const draw = (row) => {
    const [pen, size] = [surface.clear(), surface.width];
    if (row < 0) return;
    const asked = Math.max(spec.asked.findLastIndex((one) => one <= row), 0);
    values = all.subarray(asked * width * height, (asked + 1) * width * height);
    const limit = Math.max(...values.map(Math.abs));
    about.textContent = `The guess after ${player.rowName(spec.asked[asked]).toLowerCase()}: ${spec.guesses[asked]}`;
    pen.drawImage(bitmap(values, width, signedColour(colours, limit || 1)), 0, 0, size, surface.height);
    scanLine(pen, spec, row, surface, "#8a92a3");
    pen.scale(size / width, size / width);
    pen.strokeStyle = player.theme.text;
    pen.lineWidth = width / size;
    pen.stroke(edges);
  };
  return { surfaces: [surface], draw };
}
