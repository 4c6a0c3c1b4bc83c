// A tape shows values over time, running down, with the current row enlarged beneath it.
import {
  SCAN, Surface, bitmap, clamp, element, inkColour, legend, number, percent, rgb, signedColour,
  unpack,
} from "./dom.js";

export class Tape {
  constructor(spec, parent, player) {
    Object.assign(this, { spec, player, all: unpack(spec.values), frames: [] });
    const { title, length, scale } = spec;
    this.root = element("figure", `sm-panel sm-tape ${scale}`, parent);
    this.caption = element("figcaption", "", this.root, title);
    const body = element("div", "sm-body", this.root);
    this.history = new Surface("sm-history", body, `${title}, row by row`);
    this.now = new Surface("sm-now", this.root, `${title}, at the current row`);
    this.foot = element("div", "sm-foot", this.root);
    this.label = element("span", "", this.foot, spec.across);
    if (spec.note) element("p", "sm-note", this.root, spec.note);
    this.surfaces = [this.history, this.now];
    this.body = body;

    const at = (event) => this.history.cell(event, spec.columns, length);
    player.hover(this.history.canvas, (event) => this.tip(...at(event)));
    player.hover(this.now.canvas, (event) => this.tip(at(event)[0], this.row));
    // A click's own place is rounded to whole pixels, and a unit can be narrower than one.
    this.history.canvas.onpointerup = (event) => (this.pressed = at(event));
    this.history.canvas.onclick = (event) => {
      const [column, row] = this.pressed ?? at(event);
      player.clicked(row, spec.units?.[column]);
    };
  }

  tip(column, row) {
    if (row < 0 || this.row < 0) return null;
    const value = this.values[row * this.spec.columns + column];
    return `${this.player.data.word} ${row + 1}, ${this.describe(column, value)}`;
  }

  draw(row, frame) {
    const { columns, length } = this.spec;
    this.row = row = Math.min(row, length - 1);
    frame = Math.min(frame, this.all.length / (columns * length) - 1);
    this.values = this.all.subarray(frame * columns * length, (frame + 1) * columns * length);
    const [pen, now] = [this.history.clear(), this.now.clear()];
    if (row < 0) return;
    const [{ width, height }, rowHeight] = [this.history, this.history.height / length];
    this.drawHistory(pen, width, height, rowHeight, frame);
    this.drawNow(now, this.now.width, this.now.height, this.values.subarray(row * columns));
    pen.globalAlpha = 1;
    pen.strokeStyle = this.spec.scale === "ink" ? SCAN : this.player.theme.text;
    pen.lineWidth = this.spec.scale === "ink" ? 2 : 1;
    pen.strokeRect(0.5, row * rowHeight + 0.5, width - 1, rowHeight - 1);
  }

  // The rows read so far.
  paint(pen, width, rowHeight, frame) {
    const { columns } = this.spec;
    this.frames[frame] ??= bitmap(this.values, columns, this.colour);
    pen.imageSmoothingEnabled = columns > width * devicePixelRatio; // or units would be dropped
    const edge = (row) => Math.round(row * rowHeight * devicePixelRatio) / devicePixelRatio;
    for (let row = 0; row <= this.row; row++) {
      // One at a time, so that smoothing never blends a row into the next.
      pen.drawImage(this.frames[frame], 0, row, columns, 1, 0, edge(row), width, edge(row + 1) - edge(row));
    }
  }
}

class InkTape extends Tape {
  colour = inkColour;

  constructor(spec, parent, player) {
    super(spec, parent, player);
    const ticks = element("div", "sm-ticks", this.body);
    const gap = 7 * Math.ceil(spec.length / 42);
    for (let row = 0; row <= spec.length; row += gap) {
      const shown = Math.max(row, 1);
      element("span", "", ticks, shown).style.top = `${(100 * (shown - 0.5)) / spec.length}%`;
    }
  }

  describe = (column, value) => `pixel ${column + 1}: ${number(value)}`;

  drawHistory(pen, width, height, rowHeight, frame) {
    this.paint(pen, width, rowHeight, frame);
    pen.globalAlpha = 0.3; // the rows still to come
    pen.drawImage(this.frames[frame], 0, 0, width, height);
  }

  drawNow(pen, width, height, values) {
    const cell = width / this.spec.columns;
    pen.fillStyle = "#5b6375"; // shows between the pixels
    pen.fillRect(0, 0, width, 1.5 * cell + 2);
    for (let x = 0; x < this.spec.columns; x++) {
      pen.fillStyle = `rgb(${inkColour(values[x]).slice(0, 3)})`;
      pen.fillRect(x * cell + 0.5, 1, cell - 1, 1.5 * cell);
      pen.fillStyle = SCAN;
      pen.fillRect(x * cell + 0.5, height, cell - 1, -Math.max(values[x] * (height - 2 * cell), 1));
    }
  }
}

class StateTape extends Tape {
  constructor(spec, parent, player) {
    super(spec, parent, player);
    const { colours } = player.data;
    this.signed = spec.scale === "signed";
    if (this.signed) {
      this.colour = signedColour(colours, spec.limit);
      const ends = [colours.negative, "transparent", colours.positive];
      legend(this.foot, ends, `−${spec.limit}`, `+${spec.limit}`);
    } else {
      const gate = rgb(colours.gate);
      this.colour = (value) => [...gate, 255 * value];
      legend(this.foot, ["transparent", colours.gate], "shut", "open");
    }
  }

  describe = (column, value) => `unit ${this.spec.units[column] + 1}: ${number(value, 3)}`;

  drawHistory(pen, width, height, rowHeight, frame) {
    this.paint(pen, width, rowHeight, frame);
    const column = this.spec.units.indexOf(this.spec.marked);
    if (column < 0) return;
    const cell = width / this.spec.columns;
    pen.strokeStyle = this.player.theme.text;
    pen.lineWidth = 1;
    pen.strokeRect(column * cell - 1, -1, cell + 2, height + 2);
  }

  drawNow(pen, width, height, values) {
    const { colours } = this.player.data;
    const [cell, base] = [width / this.spec.columns, this.signed ? height / 2 : height];
    for (let x = 0; x < this.spec.columns; x++) {
      const share = clamp(values[x] / this.spec.limit, -1, 1);
      pen.fillStyle = this.signed ? (share < 0 ? colours.negative : colours.positive) : colours.gate;
      pen.fillRect(x * cell, base, cell > 4 ? cell - 1 : cell, -share * base);
    }
  }
}

class GuessTape extends Tape {
  describe = (column, value) => `${this.player.data.noun} ${this.player.data.classes[column].name}: ${percent(value)}`;

  drawHistory(pen, width, height, rowHeight) {
    const { classes } = this.player.data;
    const cell = width / classes.length;
    classes.forEach(({ colour }, column) => {
      pen.fillStyle = colour;
      for (let row = 0; row <= this.row; row++) {
        const breadth = this.values[row * classes.length + column] * cell;
        pen.fillRect((column + 0.5) * cell - breadth / 2, row * rowHeight, breadth, rowHeight + 0.3);
      }
    });
  }

  drawNow(pen, width, height, values) {
    const [{ text, font, size }, { classes }] = [this.player.theme, this.player.data];
    const [cell, floor] = [width / classes.length, height - size];
    const best = values.indexOf(Math.max(...values.subarray(0, classes.length)));
    pen.textAlign = "center";
    classes.forEach(({ name, colour }, column) => {
      pen.fillStyle = colour;
      pen.fillRect(column * cell + 1, floor, cell - 2, -Math.max(values[column] * floor, 1));
      pen.fillStyle = text;
      pen.font = `${column === best ? 700 : 400} ${Math.min(0.9 * size, 1.35 * cell)}px ${font}`;
      pen.fillText(name, (column + 0.5) * cell, height - 2);
    });
    this.label.textContent = `${classes[best].name} at ${percent(values[best])}`;
  }
}

// One value for each row, as a bar.
class BarTape extends Tape {
  describe = (column, value) => number(value, 3);

  draw(row) {
    super.draw(row, this.spec.byRow ? Math.max(row, 0) : 0);
  }

  drawHistory(pen, width, height, rowHeight) {
    const { colours } = this.player.data;
    const signed = !this.spec.byRow;
    this.limit = Math.max(...this.values.map(Math.abs), signed ? 1 : 1e-30);
    const [zero, reach] = signed ? [width / 2, width / 2] : [0, width];
    this.bar = (target, value, top, thickness) => {
      target.fillStyle = signed ? (value < 0 ? colours.negative : colours.positive) : "#8a92a3";
      target.fillRect(zero, top, (reach * value) / this.limit, thickness);
    };
    for (let row = 0; row <= this.row; row++) {
      this.bar(pen, this.values[row], row * rowHeight + 0.5, Math.max(rowHeight - 1, 1));
    }
  }

  drawNow(pen, width, height, [value]) {
    const { text, font, size } = this.player.theme;
    const end = Number(this.limit.toPrecision(2));
    this.bar(pen, value, 0, Math.min(height - size, size));
    pen.fillStyle = text;
    pen.font = `${0.8 * size}px ${font}`;
    const ticks = this.spec.byRow ? [0, "", end] : [`−${end}`, 0, `+${end}`];
    ticks.forEach((tick, at) => {
      pen.textAlign = ["left", "center", "right"][at];
      pen.fillText(tick, (at * width) / 2, Math.min(height - 2, 2 * size));
    });
    this.label.textContent = `${this.spec.across}: ${number(value, 3)}`;
  }
}

export function tape(spec, parent, player) {
  if (spec.scale === "own") return new player.cells[spec.cell].OwnTape(spec, parent, player);
  const Kind = { ink: InkTape, probability: GuessTape, bars: BarTape }[spec.scale] ?? StateTape;
  return new Kind(spec, parent, player);
}
