// The loop, and the same loop unrolled: a copy for each row, all with the same weights.
// Each arrow bears the letter of a weight matrix, and pointing at one lights all its copies.
import { SCAN, Surface, bitmap, clamp, element, inkColour, legend, percent, shape, signedColour, unpack } from "./dom.js";
import { bestGuess } from "./tape.js";

const PITCH = 33;
const LOOP_WIDTH = 150;
const MARGIN = 28; // before the first copy, for the arrow that brings the empty state
const NODE = 12; // a state's width
const GAP = 38; // an upright arrow's length
const GUESS_Y = 16;
const ROW_HEIGHT = 62;
const STATE_HEIGHTS = [128, 76, 56, 46]; // by the number of layers
const BAND = 0.45; // the gradient's most thickness at the start, as a share of a state's height
const LEAST_SCALE = 0.7; // a chain that would be smaller scrolls instead, at the next scale
const SCROLLING_SCALE = 0.85;

const SUPERSCRIPTS = Object.fromEntries([..."-0123456789"].map((plain, at) => [plain, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[at]]));

function brief(size) {
  if (size === 0 || size > 1e38) return size ? "∞" : "0";
  if (size >= 0.001 && size < 1000) return size.toFixed([10, 1, 0.0095].filter((step) => size < step).length).replace(/^0/, "");
  const power = [...String(Math.trunc(Math.log10(size)))].map((plain) => SUPERSCRIPTS[plain]).join("");
  return `${size < 1 ? "<" : ">"}10${power}`;
}

function lights(target, name, player) {
  target.dataset.weight = name;
  target.classList.add(`weight-${name[0]}`);
  const light = (on) => () => {
    player.root.toggleAttribute("data-lit", on);
    for (const copy of player.root.querySelectorAll("[data-weight]")) copy.classList.toggle("lit", on && copy.dataset.weight === name);
  };
  for (const start of ["pointerenter", "click"]) target.addEventListener(start, light(true));
  target.addEventListener("mouseleave", light(false));
  // An arrow that listened for the focus would be a stop for Tab, and there are dozens.
  if (target.tabIndex === 0) Object.assign(target, { onfocus: light(true), onblur: light(false) });
}

// One weight matrix, as a picture of its own.
export function matrix(spec, parent, player) {
  const root = element("figure", "sm-panel sm-matrix", parent);
  root.tabIndex = 0;
  lights(root, spec.name, player);
  const caption = element("figcaption", "", root);
  element("b", "", caption, spec.name);
  caption.append(` ${spec.title}`);
  const surface = new Surface("", root, `The weights ${spec.name}`);
  const foot = element("div", "sm-foot", root);
  element("span", "", foot, spec.note);
  const { colours } = player.data;
  legend(foot, [colours.negative, "transparent", colours.positive], `−${spec.limit}`, `+${spec.limit}`);
  const picture = bitmap(unpack(spec.values), spec.columns, signedColour(colours, spec.limit));
  const paint = () => surface.clear().drawImage(picture, 0, 0, surface.width, surface.height);
  return { surfaces: [{ measure: (scale) => (surface.measure(scale), paint()) }], draw() {} };
}

export function chain(spec, parent, player) {
  const [{ length, layers }, { classes, colours, backward, word }] = [spec, player.data];
  const [rows, guesses] = [unpack(spec.rows), unpack(spec.guesses)];
  const states = layers.map((layer) => unpack(layer.states));
  const sizes = backward ? layers.map((layer) => unpack(layer.gradient)) : [];
  const [tall, top] = [STATE_HEIGHTS[layers.length - 1], layers.length - 1];
  const stateY = (layer) => GUESS_Y + 14 + GAP + (top - layer) * (tall + GAP);
  const middleY = (layer) => stateY(layer) + tall / 2;
  const rowY = stateY(0) + tall + GAP;
  const [width, height] = [MARGIN + length * PITCH, rowY + ROW_HEIGHT + 20];
  const placeOf = (row) => MARGIN + row * PITCH + NODE / 2;

  const root = element("div", `sm-chain ${backward ? "backward" : ""} ${player.fresh && !backward ? "unfolding" : ""}`, parent);
  const looped = shape("svg", root, { viewBox: `0 0 ${LOOP_WIDTH} ${height}`, role: "img", "aria-label": "The cell, with its loop" });
  const scroller = element("div", "", root);
  const cue = element("p", "sm-note", root, "Scroll sideways for more.");
  const unrolled = shape("svg", scroller, { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `The same cell, ${length} times` });

  function arrow(group, name, path, [x, y, turn], [labelX, labelY]) {
    const drawn = shape("g", group, { class: "arrow" });
    shape("path", drawn, { d: path, class: "reach" });
    shape("path", drawn, { d: path, class: "wire" });
    shape("path", drawn, { d: "M0 0l-6 -3.5v7z", class: "tip", transform: `translate(${x} ${y}) rotate(${turn})` });
    if (!name) return;
    shape("text", drawn, { x: labelX, y: labelY }, name);
    lights(drawn, name, player);
  }
  const rising = (group, name, x, from) =>
    arrow(group, name, `M${x} ${from - 3}V${from - GAP + 8}`, [x, from - GAP + 3, -90], [x + 11, from - GAP / 2 + (backward ? 10 : 2)]);

  // A row's pixels or a layer's units, standing on end.
  const addresses = new Map();
  function strip(values, row, colour) {
    const count = values.length / length;
    if (!addresses.has(values)) addresses.set(values, []);
    return (addresses.get(values)[row] ??= bitmap(values.subarray(row * count, (row + 1) * count), 1, colour).toDataURL());
  }

  // One copy of the cell, centred on x. It gives back a way to fill it with a row's values.
  function copy(group, x, breadth, guessed) {
    const picture = (y, tallness, className) => {
      const box = { x: x - breadth / 2, y, width: breadth, height: tallness };
      shape("rect", group, { ...box, class: className });
      return shape("image", group, { ...box, preserveAspectRatio: "none", class: `value ${className}` });
    };
    const input = picture(rowY, ROW_HEIGHT, "input");
    const held = layers.map(({ input: name }, layer) => {
      rising(group, name, x, stateY(layer) + tall + GAP);
      return picture(stateY(layer), tall, "state");
    });
    if (guessed) rising(group, spec.head, x, stateY(top));
    const ring = guessed && shape("circle", group, { cx: x, cy: GUESS_Y, class: "value" });
    const answer = guessed && shape("text", group, { x, y: GUESS_Y, class: "value answer" });
    return (row) => {
      input.setAttribute("href", strip(rows, row, inkColour));
      held.forEach((image, layer) => image.setAttribute("href", strip(states[layer], row, signedColour(colours, layers[layer].limit))));
      if (!guessed) return;
      const [best, probability] = bestGuess(guesses, classes.length, row);
      answer.textContent = [...classes[best].name].slice(0, 2).join("");
      ring.setAttribute("r", 14 * Math.sqrt(probability));
      ring.setAttribute("fill", classes[best].colour);
    };
  }

  const LOOP_X = 72;
  const fillLoop = copy(looped, LOOP_X, 1.6 * NODE, true);
  const side = (y, text, className = "") => shape("text", looped, { x: 0, y, class: `side ${className}` }, text);
  side(GUESS_Y, "Guess");
  side(rowY + ROW_HEIGHT / 2, word);
  layers.forEach(({ recurrent }, layer) => {
    const [x, y, reach] = [LOOP_X + 0.8 * NODE + 1, middleY(layer), Math.min(tall / 2 - 6, 22)];
    side(y - 8, top ? "State," : "Hidden");
    side(y + 8, top ? `layer ${layer + 1}` : "state");
    arrow(looped, recurrent, `M${x} ${y - reach}h6a${reach} ${reach} 0 0 1 0 ${2 * reach}`, [x, y + reach, 180], [x + reach + 16, y]);
  });
  shape("text", looped, { x: LOOP_WIDTH - 9, y: (middleY(0) + middleY(top)) / 2, class: "equals" }, "=");
  shape("text", looped, { x: LOOP_X, y: height - 8, class: "title" }, "One cell, looped");

  const marker = shape("rect", unrolled, { y: 0.5, width: PITCH - 3, height: height - 1, rx: 6, class: "marker", stroke: SCAN });
  const copies = Array.from({ length }, (_, row) => {
    const [group, x] = [shape("g", unrolled, { class: "copy", style: `--from: ${-row * PITCH - MARGIN}px` }), placeOf(row)];
    shape("rect", group, { x: x - PITCH / 2, y: 0, width: PITCH, height, fill: "transparent" });
    copy(group, x, NODE, !backward || row === length - 1)(row);
    layers.forEach(({ recurrent }, layer) => {
      const [from, to, y] = [x - PITCH + NODE / 2 + 2, x - NODE / 2 - 1, middleY(layer)];
      const label = [x - PITCH / 2, backward ? stateY(layer) + 7 : y - 12];
      arrow(group, recurrent, backward ? `M${to} ${y}H${from + 4}` : `M${from} ${y}H${to - 4}`, backward ? [from - 1, y, 180] : [to, y, 0], label);
    });
    shape("text", group, { x, y: height - 8, class: "number" }, row + 1);
    if (backward && row < length - 1) {
      const [here, next] = [sizes[top][row], sizes[top][row + 1]];
      shape("text", group, { x, y: stateY(top) - 11, class: "size" }, brief(here));
      if (next > 0 && next < 1e38) shape("text", group, { x: x + PITCH / 2, y: stateY(top) + tall + 11, class: "size factor" }, `×${(here / next).toFixed(here / next < 9.5 ? 1 : 0)}`);
    }
    group.onclick = () => player.clicked(row);
    player.hover(group, () => {
      if (backward) return `${player.rowName(row)}: ${sizes.map((size, layer) => `${size[row].toPrecision(2)}${top ? ` in layer ${layer + 1}` : ""}`).join(", ")}`;
      const [best, probability] = bestGuess(guesses, classes.length, row);
      return `${player.rowName(row)}: ${classes[best].name} at ${percent(probability)}`;
    });
    return group;
  });
  const bands = sizes.map(() => shape("path", unrolled, { class: "band" }));
  if (backward) shape("text", unrolled, { x: placeOf(length - 2) + 8, y: GUESS_Y + 12, class: "size key" }, "← The gradient starts here, at 1");

  // One scale for all, on which the largest just fits.
  const thickness = tall * Math.min(BAND, 1 / Math.max(...sizes.flatMap((size) => [...size])));
  function drawBand(band, layer, first) {
    const half = (row) => (sizes[layer][row] * thickness) / 2;
    const passed = Array.from({ length: length - first }, (_, at) => first + at);
    const edge = (sign) => passed.map((row) => `${placeOf(row)} ${middleY(layer) + sign * half(row)}`);
    band.setAttribute("d", `M${[...edge(-1), ...edge(1).reverse()].join("L")}z`);
  }

  let scale = 1;
  function measure() {
    const fitting = root.clientWidth / (LOOP_WIDTH + width);
    cue.hidden = fitting >= LEAST_SCALE;
    scale = cue.hidden ? fitting : SCROLLING_SCALE;
    looped.setAttribute("width", scale * LOOP_WIDTH);
    unrolled.setAttribute("width", Math.floor(scale * width));
  }

  function draw(row) {
    if (row < 0) return;
    fillLoop(backward ? length - 1 : row);
    marker.setAttribute("x", placeOf(row) - (PITCH - 3) / 2);
    copies.forEach((group, at) => group.classList.toggle("later", backward ? at < row : at > row));
    bands.forEach((band, layer) => drawBand(band, layer, row));
    const { playing, chosen } = player.transport;
    const inView = backward && !playing && chosen === null ? length - 1 : row; // where it starts
    const [x, room] = [scale * placeOf(inView), 1.5 * scale * PITCH];
    scroller.scrollLeft = clamp(scroller.scrollLeft, x + room - scroller.clientWidth, x - room);
  }
  return { surfaces: [{ measure }], draw };
}
