// A lane shows values over time, running across, as a number is read. Lanes share their columns.
import { SCAN, Surface, bitmap, clamp, element, inkColour, legend, number, percent, signedColour, unpack } from "./dom.js";

const FAINT = 0.28; // columns after the current one
const NARROWEST = 2.5; // pixels a column. A line that is longer than fits then moves along.

function transposed(values, across) {
  const length = values.length / across;
  return values.map((_, at) => values[(at % length) * across + Math.floor(at / length)]);
}

function drawValues(spec, values, colour) {
  const picture = bitmap(transposed(values, spec.columns), spec.length, colour);
  return (pen, { height, scale }, pitch, column, furthest) => {
    pen.imageSmoothingEnabled = spec.columns > height * scale; // or units would be dropped
    for (let at = 0; at <= furthest; at++) {
      pen.globalAlpha = at > column ? FAINT : 1;
      pen.drawImage(picture, at, 0, 1, spec.columns, Math.round(at * pitch), 0, Math.round((at + 1) * pitch) - Math.round(at * pitch), height);
    }
  };
}

// Below, the chance of each digit at each column. Above, the digit that this amounts to.
function drawSaid(spec, values, player) {
  const { classes } = player.data;
  return (pen, { height }, pitch, column, furthest) => {
    for (let at = 0; at <= furthest; at++) {
      pen.globalAlpha = at > column ? FAINT : 1;
      let top = height;
      classes.slice(0, -1).forEach(({ colour }, label) => {
        const tall = 0.4 * height * values[at * spec.columns + label];
        pen.fillStyle = colour;
        pen.fillRect(at * pitch, (top -= tall), pitch + 0.3, tall);
      });
    }
    Object.assign(pen, { textAlign: "center", fillStyle: player.theme.text });
    for (const call of spec.calls.filter((one) => one.column <= furthest)) {
      pen.globalAlpha = call.column > column ? FAINT : 1;
      pen.font = `700 ${Math.min(0.5 * height, 11 * pitch)}px ${player.theme.font}`;
      pen.fillText(classes[call.label].name, (call.column + 0.5) * pitch, 0.5 * height);
    }
  };
}

export function lane(spec, parent, player) {
  const { colours, classes } = player.data;
  const root = element("figure", `sm-panel sm-lane ${spec.scale}`, parent);
  const caption = element("figcaption", "", root, spec.title);
  const note = element("span", "sm-foot", caption, spec.across);
  const surface = new Surface("sm-history", root, `${spec.title}, column by column`);
  if (spec.scale === "signed") legend(note, [colours.negative, "transparent", colours.positive], `−${spec.limit}`, `+${spec.limit}`);
  if (spec.scale === "said") note.textContent = "A bar's height is its chance. No bar: nothing yet";
  const colour = spec.scale === "ink" ? inkColour : signedColour(colours, spec.limit);

  let [values, paint, pitch, offset] = [null, null, 1, 0];
  function take(next) {
    if (next.limit !== spec.limit) return false;
    [spec, values] = [next, unpack(next.values)];
    paint = spec.scale === "said" ? drawSaid(spec, values, player) : drawValues(spec, values, colour);
    return true;
  }
  take(spec);

  function draw(column) {
    const pen = surface.clear();
    if (column < 0) return;
    // Every lane takes its scale from the first, whose pixels are square where there is room.
    const [ink] = player.panels.find((panel) => panel.isInk).surfaces;
    pitch = clamp(surface.width / spec.length, NARROWEST, Math.max(ink.height / 28, NARROWEST));
    offset = clamp((column + 0.5) * pitch - 0.7 * surface.width, 0, Math.max(spec.length * pitch - surface.width, 0));
    pen.translate(-Math.round(offset), 0);
    paint(pen, surface, pitch, column, spec.scale === "ink" ? spec.length - 1 : player.transport.reached);
    Object.assign(pen, { globalAlpha: 1, lineWidth: 1.5, strokeStyle: spec.scale === "ink" ? SCAN : player.theme.text });
    if (spec.scale !== "said") pen.strokeRect(column * pitch, 0.5, pitch, surface.height - 1);
  }

  const columnAt = (event) => Math.floor((event.offsetX + offset) / pitch);
  surface.canvas.onclick = (event) => player.clicked(columnAt(event));
  player.hover(surface.canvas, (event) => {
    const [column, [, place]] = [columnAt(event), surface.cell(event, 1, spec.columns)];
    if (column >= player.transport.labels.length) return null;
    const here = values.subarray(column * spec.columns, (column + 1) * spec.columns);
    const most = Math.max(...here);
    const about = {
      ink: () => `pixel ${place + 1}: ${number(here[place])}`,
      signed: () => `unit ${spec.units[place] + 1}: ${number(here[place], 3)}`,
      said: () => `${classes[here.indexOf(most)].name} at ${percent(most)}`,
    };
    return `${player.rowName(column)}, ${about[spec.scale]()}`;
  });
  return { surfaces: [surface], draw, take, isInk: spec.scale === "ink" };
}
