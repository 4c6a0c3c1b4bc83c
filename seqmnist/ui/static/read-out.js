// The hidden state as a picture: the lines read so far in white, and those to come in amber.
import { Surface, amberColour, bitmap, element, inkColour, unpack } from "./dom.js";

function meter(parent, name) {
  const line = element("div", "sm-meter", parent);
  element("span", "", line, name);
  const [bar, figure] = [element("i", "", line), element("b", "", line)];
  return (share) => {
    bar.style.setProperty("--share", share);
    figure.textContent = `${Math.round(100 * share)}%`;
  };
}

const sliced = (pictures, size) => ({ count: pictures.length / size, pictureAt: (row) => pictures.subarray(row * size, (row + 1) * size) });

export function readOut(spec, parent, player) {
  const { width, height, lines, byColumn } = spec;
  const root = element("figure", "sm-panel sm-read-out", parent);
  element("figcaption", "", root, spec.title);
  const body = element("div", "sm-body", root);
  const surface = new Surface("sm-history", body, spec.title);
  const waiting = element("p", "sm-waiting", body);
  const key = element("div", "sm-foot sm-key", root);
  element("span", "", key, "read").prepend(element("i"));
  element("span", "", key, "still to come").prepend(element("i", "to-come"));
  const meters = spec.meters.map(([field, name]) => [field, meter(root, name)]);
  if (spec.note) element("p", "sm-note", root, spec.note);

  let [found, picture] = [null, undefined];
  const stepOf = lines.map((_, line) => lines.indexOf(line));

  function draw(row) {
    const pen = surface.clear();
    if (row < 0 || !found) return;
    row = Math.min(row, found.count - 1);
    const isRead = (at) => stepOf[byColumn ? at % width : Math.floor(at / width)] <= row;
    const colour = (value, at) => (isRead(at) ? inkColour : amberColour)(value / 255);
    picture = bitmap(found.pictureAt(row), width, colour, picture);
    pen.drawImage(picture, 0, 0, surface.width, surface.height);
    for (const [field, show] of meters) show(found[field][row]);
  }

  function arrive(result) {
    found = result.pictures ? { ...result, ...sliced(unpack(result.pictures, Uint8Array), width * height) } : result;
    waiting.remove();
  }

  player.hover(surface.canvas, () => found && `A linear fit, made on ${found.examples}`);
  if (spec.found) arrive(spec.found);
  else if (spec.later) {
    waiting.textContent = "Learning to read this state…";
    player.fetched(spec.later).then(
      (result) => (arrive(result), draw(player.transport.position)),
      () => (waiting.textContent = "This picture did not arrive. Reload the page to try again."),
    );
  }
  const take = (next) => (found && next.found ? (arrive(next.found), true) : !found && !next.found);
  return { surfaces: [surface], draw, take };
}
