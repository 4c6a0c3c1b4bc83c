// One unit's circuit and equations, with its own numbers at the current row.
import { element, number, rich, shape, unpack } from "./dom.js";

const unpackAll = (values) => Object.fromEntries(Object.entries(values).map(([name, v]) => [name, unpack(v)]));

export function diagram(spec, parent, player) {
  const root = element("figure", "sm-panel sm-diagram", parent);
  const title = `Unit ${spec.marked + 1} of ${spec.title}`;
  element("figcaption", "", root, title);
  const sheet = shape("svg", root, { viewBox: "0 0 560 300", role: "img", "aria-label": title });
  element("p", "sm-note", root, "A wire's width is its value: orange is above zero, blue below, and green a share.");
  const arrow = shape("marker", sheet, {
    id: "sm-arrow", markerUnits: "userSpaceOnUse", markerWidth: 9, markerHeight: 10, refX: 9, refY: 5, orient: "auto",
  });
  shape("path", arrow, { d: "M0 0L9 5L0 10z" });

  const [values, { colours }, painters] = [unpackAll(spec.values), player.data, []];
  const { boxes, signs, wires, shares = [], headings = [] } = player.cells[spec.cell].circuit(spec.input, { ...spec.settings, word: player.data.word });
  let current = 0;
  const colour = (name, value) => (shares.includes(name) ? colours.gate : value < 0 ? colours.negative : colours.positive);
  const strength = (value) => Math.min(Math.abs(value), 1);

  for (const [name, points, bus] of wires) {
    const live = name && shape("polyline", sheet, { points });
    shape("polyline", sheet, { points, class: "track", ...(bus ? {} : { "marker-end": "url(#sm-arrow)" }) });
    if (!live) continue;
    const reach = shape("polyline", sheet, { points, stroke: "transparent", "stroke-width": 14 });
    player.hover(reach, () => number(values[name][current], 3));
    painters.push([name, (value) => {
      live.setAttribute("stroke", colour(name, value));
      live.setAttribute("stroke-width", 8 * strength(value));
    }]);
  }
  for (const [x, y, words] of headings) shape("text", sheet, { x, y }, words);
  for (const [x, y, symbol] of signs) {
    const width = symbol.length > 1 ? 50 : 28;
    shape("rect", sheet, { x: x - width / 2, y: y - 14, width, height: 28, rx: 14, class: "ground outline" });
    shape("text", sheet, { x, y, class: "sign" }, symbol);
  }
  for (const [x, y, label, name] of boxes) {
    const height = name ? 44 : 30;
    const box = { x: x - 44, y: y - height / 2, width: 88, height, rx: 7 };
    shape("rect", sheet, { ...box, class: "ground outline" });
    const tint = name && shape("rect", sheet, box);
    const title = shape("text", sheet, { x, y: name ? y - 10 : y, class: label.length > 11 ? "long" : "" }, label.call ? "" : label);
    if (!name) continue;
    const readout = shape("text", sheet, { x, y: y + 10, class: "value" });
    painters.push([name, (value) => {
      if (label.call) title.textContent = label((other) => values[other][current]);
      readout.textContent = number(value);
      tint.setAttribute("fill", colour(name, value));
      tint.setAttribute("opacity", 0.55 * strength(value));
    }]);
  }

  const draw = (row) => {
    current = Math.max(row, 0);
    for (const [name, paint] of painters) paint(values[name][current]);
  };
  return { surfaces: [], draw };
}

export function equations(spec, parent) {
  const root = element("div", "sm-panel sm-equations", parent);
  const values = unpackAll(spec.values);
  const lines = spec.equations.map(([name, notation, numbers]) => {
    const line = element("p", "", root);
    element("strong", "", line, name);
    rich(element("span", "", line), notation).setAttribute("aria-label", notation);
    const result = numbers.match(/{(\w+)}$/)[1];
    return [element("code", "", line), result in (spec.held ?? {}) ? `Held at {${result}}, whatever its sum is` : numbers];
  });
  const draw = (row) => {
    for (const [code, numbers] of lines) {
      const filled = numbers.replace(/{(\w+)}/g, (_, name) => number(values[name][Math.max(row, 0)], 3));
      code.textContent = filled.replaceAll("+ −", "− ");
    }
  };
  return { surfaces: [], draw };
}
