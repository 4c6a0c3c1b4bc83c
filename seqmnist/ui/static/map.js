// Paths through two principal components. The last path is that of the example in hand.
import { Surface, brief, element, number, unpack } from "./dom.js";

const MOST_NAMED = 26; // with more classes, hovering names them

const MARGIN = 18;

export function map(spec, parent, player) {
  const root = element("figure", "sm-panel sm-map", parent);
  element("figcaption", "", root, spec.title);
  const surface = new Surface("", root, "Hidden states as points on a map");
  const foot = element("div", "sm-foot", root);
  spec.axes.forEach((name, axis) => element("span", "", foot, `${"→↑"[axis]} ${name}`));

  const [values, { labels }] = [unpack(spec.paths), spec];
  const [own, count] = [labels.length, labels.length + 1];
  const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]];
  values.forEach((value, at) => {
    low[at % 2] = Math.min(low[at % 2], value);
    high[at % 2] = Math.max(high[at % 2], value);
  });
  const value = (row, path, axis) => values[2 * (row * count + path) + axis];
  const share = (row, path, axis) => (value(row, path, axis) - low[axis]) / (high[axis] - low[axis] || 1);
  const place = (row, path) => [
    MARGIN + share(row, path, 0) * (surface.width - 2 * MARGIN),
    MARGIN + (1 - share(row, path, 1)) * (surface.height - 2 * MARGIN),
  ];
  const { classes, noun } = player.data;
  const members = classes.map((_, label) => [...labels.keys()].filter((at) => labels[at] === label));

  // The trails up to each row are kept as a picture, so scrubbing never redraws thousands of lines.
  let trails = [];
  function trailsTo(row) {
    const { width, height } = surface;
    if (trails[0]?.width !== width || trails[0].height !== height) trails = [];
    for (let next = trails.length; next <= row; next++) {
      const pen = Object.assign(element("canvas"), { width, height }).getContext("2d");
      trails.push(pen.canvas);
      if (!next) continue;
      pen.drawImage(trails[next - 1], 0, 0);
      pen.globalAlpha = 0.14;
      members.forEach((paths, label) => {
        pen.strokeStyle = classes[label].colour;
        pen.beginPath();
        for (const path of paths) pen.moveTo(...place(next - 1, path)), pen.lineTo(...place(next, path));
        pen.stroke();
      });
    }
    return trails[row];
  }

  let current = 0;
  player.hover(surface.canvas, ({ offsetX, offsetY }) => {
    const away = (path) => Math.hypot(place(current, path)[0] - offsetX, place(current, path)[1] - offsetY);
    const path = [...Array(count).keys()].reduce((a, b) => (away(b) <= away(a) ? b : a));
    const at = [0, 1].map((axis) => number(value(current, path, axis))).join(", ");
    return away(path) < 12 ? `${path === own ? `This ${noun}` : `A ${classes[labels[path]].name}`}: ${at}` : null;
  });

  function dot(pen, [x, y], radius) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  function draw(row) {
    const pen = surface.clear();
    if (row < 0 || !surface.width) return;
    current = row;
    const { text, ground, font, size } = player.theme;
    pen.imageSmoothingEnabled = true;
    pen.drawImage(trailsTo(row), 0, 0, surface.width, surface.height);
    members.forEach((paths, label) => {
      pen.fillStyle = classes[label].colour;
      for (const path of paths) dot(pen, place(row, path), 2.6);
    });

    pen.beginPath();
    for (let time = 0; time <= row; time++) pen.lineTo(...place(time, own));
    Object.assign(pen, { lineJoin: "round", strokeStyle: text, fillStyle: text, lineWidth: 3 });
    pen.stroke();
    dot(pen, place(row, own), 7);

    Object.assign(pen, { font: `700 ${(classes.some(({ name }) => name.length > 2) ? 0.9 : 1.4) * size}px ${font}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { strokeStyle: ground, lineWidth: 5 });
    members.forEach((paths, label) => {
      if (!paths.length || classes.length > MOST_NAMED) return;
      const mean = (axis) => paths.reduce((sum, path) => sum + place(row, path)[axis], 0) / paths.length;
      pen.fillStyle = classes[label].colour;
      pen.strokeText(brief(classes[label].name, 10), mean(0), mean(1));
      pen.fillText(brief(classes[label].name, 10), mean(0), mean(1));
    });
  }
  return { surfaces: [surface], draw };
}
