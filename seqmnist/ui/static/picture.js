// Saves part of a page as a sharp PNG, by painting its boxes, canvases, drawings and words again.
// Browsers can picture HTML only inside an SVG, where it has no fonts, and Safari no canvases.
import { element } from "./dom.js";

const MARGIN = 16;
const LEFT_OUT = ".sm-guide, .sm-tooltip, .sm-transport > :not(.sm-position), [hidden]";
const SVG_STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-linejoin", "opacity", "visibility", "image-rendering"];

export function download(address, name) {
  const fileName = name.toLowerCase().replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu).join("-");
  Object.assign(element("a"), { href: address, download: `${fileName}.png` }).click();
}

function paintBox(pen, { x, y, width, height }, style) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, parseFloat(style.borderRadius) || 0);
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  if (style.outlineStyle === "solid") Object.assign(pen, { strokeStyle: style.outlineColor, lineWidth: 2 * parseFloat(style.outlineWidth) }).stroke();
  const stops = [...style.backgroundImage.matchAll(/(rgba?\(.+?\))(?: ([\d.]+)(?:%|px))?/g)];
  if (!stops.length) return;
  const gradient = (pen.fillStyle = pen.createLinearGradient(x, 0, x + width, 0));
  let reached = 0;
  stops.forEach(([, colour, at], index) => {
    reached = Math.min(Math.max(reached, at ? at / 100 : index / (stops.length - 1)), 1);
    gradient.addColorStop(reached, colour === "rgba(0, 0, 0, 0)" ? pen.canvas.dataset.ground : colour);
  });
  pen.fill();
}

function paintFrame(pen, { x, y, width, height }, style) {
  const lineWidth = parseFloat(style.borderWidth);
  if (lineWidth) Object.assign(pen, { strokeStyle: style.borderColor, lineWidth }).strokeRect(x, y, width, height);
}

const fontOf = (style) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

// From the middle of a line of text.
function toBaseline(pen) {
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText("x");
  return (above - below) / 2;
}

// Browsers disagree on where the words of a drawing lie, so these go by its own coordinates.
function paintLabel(pen, label, style) {
  const { a, b, c, d, e, f } = label.getScreenCTM();
  pen.save();
  pen.transform(a, b, c, d, e, f);
  Object.assign(pen, { font: fontOf(style), fillStyle: style.fill, textAlign: style.textAnchor === "middle" ? "center" : style.textAnchor });
  pen.fillText(label.textContent, label.getAttribute("x"), Number(label.getAttribute("y")) + (style.dominantBaseline === "central" ? toBaseline(pen) : 0));
  pen.restore();
}

function paintWords(pen, node, style) {
  const [range, isUpright] = [document.createRange(), style.writingMode.startsWith("vertical")];
  Object.assign(pen, { font: fontOf(style), fillStyle: style.color, textAlign: "center" });
  for (const { 0: word, index } of node.data.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    pen.save();
    pen.translate(x + width / 2, y + height / 2);
    if (isUpright) pen.rotate(-Math.PI / 2);
    pen.fillText(word, 0, toBaseline(pen), isUpright ? height : width);
    pen.restore();
  }
}

// Its words are painted with the others, in the page's font.
async function shapesOf(svg, { width, height }) {
  const copy = svg.cloneNode(true);
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((part, at) => {
    const style = getComputedStyle(originals[at]);
    for (const name of SVG_STYLES) part.style.setProperty(name, style.getPropertyValue(name));
    if (part.tagName === "text") part.remove();
  });
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  return image;
}

// Shapes take a moment to load, and go on the layer below the words.
function paint(node, layers, opacity, loading) {
  const style = getComputedStyle(node);
  if (node.matches(LEFT_OUT) || style.display === "none" || style.visibility === "hidden") return;
  const [box, { shapes, words }] = [node.getBoundingClientRect(), layers];
  shapes.globalAlpha = opacity *= style.opacity;
  const place = (image) => shapes.drawImage(image, box.x, box.y, box.width, box.height);
  if (node instanceof HTMLElement) paintBox(shapes, box, style);
  if (node instanceof HTMLCanvasElement && node.width) place(node), paintFrame(shapes, box, style);
  if (node instanceof SVGSVGElement) loading.push(shapesOf(node, box).then((image) => ((shapes.globalAlpha = 1), place(image))));
  for (const child of node.childNodes) {
    words.globalAlpha = opacity;
    if (node instanceof SVGTextElement) paintLabel(words, node, style);
    else if (child instanceof Text) paintWords(words, child, style);
    else paint(child, layers, opacity, loading);
  }
}

// It takes in the page at once, and so the caller may change that while it waits.
export async function pictureOf(root, ground, scale) {
  const { x, y, width, height } = root.getBoundingClientRect();
  const [shapes, words] = [0, 1].map(() => {
    const size = { width: scale * (width + 2 * MARGIN), height: scale * (height + 2 * MARGIN) };
    const pen = Object.assign(element("canvas"), size).getContext("2d");
    pen.setTransform(scale, 0, 0, scale, scale * (MARGIN - x), scale * (MARGIN - y));
    return Object.assign(pen, { imageSmoothingEnabled: false, textRendering: "geometricPrecision" });
  });
  const [whole, loading] = [[x - MARGIN, y - MARGIN, shapes.canvas.width / scale, shapes.canvas.height / scale], []];
  shapes.canvas.dataset.ground = shapes.fillStyle = ground;
  shapes.fillRect(...whole);
  paint(root, { shapes, words }, 1, loading);
  await Promise.all(loading);
  Object.assign(shapes, { globalAlpha: 1 }).drawImage(words.canvas, ...whole);
  return shapes.canvas.toDataURL();
}
