// Small helpers for elements, canvases and colours.

export function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

// In place, which costs the page's styles and layout far less than a new node would.
export function write(parent, text) {
  if (!parent.firstChild) parent.append(text);
  else if (parent.firstChild.data !== text) parent.firstChild.data = text;
}

export function shape(tag, parent, attributes = {}, text = "") {
  const made = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text !== "") made.textContent = text;
  return made;
}

// Text with **bold** parts, and with subscripts: W_z, and xₜ, which few fonts have as a letter.
export function rich(parent, text) {
  text.split(/\*\*(.+?)\*\*|_(\w)|([ₜ₋₁]+)/).forEach((part, at) => {
    if (part && at % 4) element(at % 4 === 1 ? "strong" : "sub", "", parent, part.normalize("NFKC"));
    else if (part) parent.append(part);
  });
  return parent;
}

// What was worked out in the browser is an array already.
export function unpack(base64, Numbers = Float32Array) {
  if (typeof base64 !== "string") return base64;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Numbers(bytes.buffer);
}

// A name's end is kept, since that is where numbered names differ.
export function brief(name, most) {
  const letters = [...name];
  return letters.length <= most ? name : [...letters.slice(0, most - 3), "…", ...letters.slice(-2)].join("");
}

export const isCalm = () => matchMedia("(prefers-reduced-motion)").matches;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

export function number(value, digits = 2) {
  const text = Math.abs(value) >= 1e5 ? value.toExponential(digits) : value.toFixed(digits);
  return (Number(text) === 0 ? text.replace("-", "") : text).replace("-", "−");
}

export function percent(probability) {
  if (probability > 0.999) return ">99.9%";
  return probability < 0.001 ? "<0.1%" : `${(100 * probability).toFixed(1)}%`;
}

export function theme(root) {
  const style = getComputedStyle(root);
  const value = (name) => style.getPropertyValue(name).trim();
  return {
    text: value("--st-text-color"),
    ground: value("--st-background-color"),
    panel: value("--st-secondary-background-color"),
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
  };
}

// A canvas that is as sharp as the screen, and is drawn on in CSS pixels.
export class Surface {
  constructor(className, parent, label) {
    this.canvas = element("canvas", className, parent);
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", label);
    this.pen = this.canvas.getContext("2d");
    this.width = this.height = 0;
  }

  measure(scale) {
    [this.width, this.height, this.scale] = [this.canvas.clientWidth, this.canvas.clientHeight, scale];
    this.canvas.width = Math.round(this.width * scale);
    this.canvas.height = Math.round(this.height * scale);
  }

  clear() {
    this.pen.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    this.pen.globalAlpha = 1;
    this.pen.imageSmoothingEnabled = false;
    this.pen.clearRect(0, 0, this.width, this.height);
    return this.pen;
  }

  // Where a pointer is, as a column and a row of a grid laid over the canvas.
  cell(event, columns, rows) {
    return [
      clamp(Math.floor((event.offsetX / this.width) * columns), 0, columns - 1),
      clamp(Math.floor((event.offsetY / this.height) * rows), 0, rows - 1),
    ];
  }
}

// One pixel for each value. `colour` gives [red, green, blue, alpha] for a value and its index.
export function bitmap(values, columns, colour, canvas = element("canvas")) {
  const image = new ImageData(columns, values.length / columns);
  if (canvas.width !== image.width || canvas.height !== image.height) [canvas.width, canvas.height] = [image.width, image.height];
  const { data } = image;
  for (let at = 0; at < values.length; at++) {
    const parts = colour(values[at], at);
    for (let part = 0; part < 4; part++) data[4 * at + part] = parts[part];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export const SCAN = "#ffb03b";
export const inkColour = (value) => [11 + 244 * value, 13 + 242 * value, 18 + 237 * value, 255];
export const amberColour = (value) => [11 + 244 * value, 13 + 163 * value, 18 + 41 * value, 255];

export function signedColour(colours, limit) {
  const [negative, positive] = [rgb(colours.negative), rgb(colours.positive)];
  return (value) => {
    const hue = value < 0 ? negative : positive;
    return [hue[0], hue[1], hue[2], (255 * Math.abs(value)) / limit];
  };
}

export function legend(parent, colours, low, high) {
  const scale = element("span", "sm-legend", parent);
  element("span", "", scale, low);
  element("i", "", scale).style.background = `linear-gradient(to right, ${colours.join()})`;
  element("span", "", scale, high);
}
