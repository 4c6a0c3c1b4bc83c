// A tape shows values over time, running down, so that the eye can go across from one to the next.
import { SCAN, Surface, amberColour, bitmap, brief, element, inkColour, legend, number, percent, rgb, signedColour, unpack, write } from "./dom.js";

const FAINT = 0.28; // rows after the current one
const WIDE_COLUMN = 5; // in pixels: wide enough to be ruled off from the next
const MOST_CLASSES = 10;

export class Tape {
  constructor(spec, parent, player) {
    Object.assign(this, { spec, player, values: unpack(spec.values) });
    const { title, length, scale } = spec;
    this.root = element("figure", `sm-panel sm-tape ${scale}`, parent);
    this.caption = element("figcaption", "", this.root, title);
    this.body = element("div", "sm-body", this.root);
    this.history = new Surface("sm-history", this.body, `${title}, ${player.data.word.toLowerCase()} by ${player.data.word.toLowerCase()}`);
    this.foot = element("div", "sm-foot", this.root);
    this.label = element("span", "", this.foot, spec.across);
    if (spec.note) element("p", "sm-note", this.root, spec.note);
    this.surfaces = [this.history];

    const at = (event) => this.history.cell(event, this.columns, length);
    player.hover(this.history.canvas, (event) => this.tip(...at(event)));
    // A click's own place is rounded to whole pixels, and a unit can be narrower than one.
    this.history.canvas.onpointerup = (event) => (this.pressed = at(event));
    this.history.canvas.onclick = (event) => {
      const [column, row] = this.pressed ?? at(event);
      player.clicked(row, spec.marked === undefined ? undefined : spec.units?.[column]);
    };
  }

  take(spec) {
    if (spec.limit !== this.spec.limit || spec.length !== this.spec.length) return false;
    Object.assign(this, { spec, values: unpack(spec.values), isPictured: false });
    return true;
  }

  get columns() {
    return this.spec.columns;
  }

  tip(column, row) {
    if (this.row < 0) return null;
    return `${this.player.rowName(row)}, ${this.describe(column, this.values[row * this.spec.columns + column])}`;
  }

  // The last row that is drawn at all.
  get furthest() {
    return Math.min(this.player.transport.reached, this.spec.length - 1);
  }

  // Where nothing plays, a faint state would pass for a weak one.
  get fades() {
    return this.player.data.plays;
  }

  draw(row) {
    this.row = row = Math.min(row, this.spec.length - 1);
    const pen = this.history.clear();
    if (row < 0) return;
    const [{ width, height }, rowHeight] = [this.history, this.history.height / this.spec.length];
    this.drawHistory(pen, width, height, rowHeight);
    pen.globalAlpha = 1;
    pen.strokeStyle = this.spec.scale === "ink" ? SCAN : this.player.theme.text;
    pen.lineWidth = this.spec.scale === "ink" ? 2 : 1.5;
    pen.strokeRect(0.5, row * rowHeight + 0.5, width - 1, rowHeight - 1);
  }

  drawHistory(pen, width, height, rowHeight) {
    const { columns } = this.spec;
    if (!this.isPictured) [this.picture, this.isPictured] = [bitmap(this.values, columns, this.colour, this.picture), true];
    pen.imageSmoothingEnabled = columns > width * this.history.scale; // or units would be dropped
    const edge = (row) => Math.round(row * rowHeight * this.history.scale) / this.history.scale;
    const paint = (from, to) => {
      pen.globalAlpha = from > this.row && this.fades ? FAINT : 1;
      if (from < to) pen.drawImage(this.picture, 0, from, columns, to - from, 0, edge(from), width, edge(to) - edge(from));
    };
    // One at a time, so that smoothing never blends a row into the next.
    if (pen.imageSmoothingEnabled) for (let row = 0; row <= this.furthest; row++) paint(row, row + 1);
    else paint(0, this.row + 1), paint(this.row + 1, this.furthest + 1);
  }
}

class InkTape extends Tape {
  colour = (value, at) => (at >= this.spec.writtenFrom * this.spec.columns ? amberColour : inkColour)(value);

  constructor(spec, parent, player) {
    super(spec, parent, player);
    const ticks = element("div", "sm-ticks", this.body);
    const gap = 7 * Math.ceil(spec.length / 42);
    for (let row = 0; row <= spec.length; row += gap) {
      const shown = Math.max(row, 1);
      element("span", "", ticks, shown).style.top = `${(100 * (shown - 0.5)) / spec.length}%`;
    }
  }

  get furthest() {
    return Math.max(super.furthest, (this.spec.writtenFrom ?? this.spec.length) - 1);
  }

  get fades() {
    return !this.player.data.backward;
  }

  describe = (column, value) => `pixel ${column + 1}: ${number(value)}`;
}

class StateTape extends Tape {
  constructor(spec, parent, player) {
    super(spec, parent, player);
    const { colours } = player.data;
    if (spec.scale === "signed") {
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

  drawHistory(pen, width, height, rowHeight) {
    super.drawHistory(pen, width, height, rowHeight);
    const [{ columns, units, marked }, cell] = [this.spec, width / this.spec.columns];
    for (let column = 1; cell >= WIDE_COLUMN && column < columns; column++) pen.clearRect(Math.round(column * cell), 0, 1, height);
    if (!units.includes(marked)) return;
    Object.assign(pen, { globalAlpha: 1, strokeStyle: this.player.theme.text, lineWidth: 1 });
    pen.strokeRect(units.indexOf(marked) * cell - 1, -1, cell + 2, height + 2);
  }
}

class GuessTape extends Tape {
  constructor(spec, parent, player) {
    super(spec, parent, player);
    const { classes } = player.data;
    const peak = (label) => Math.max(...Array.from({ length: spec.length }, (_, row) => this.values[row * classes.length + label]));
    const ranked = classes.map((_, label) => [peak(label), label]).sort(([a], [b]) => b - a);
    this.shown = ranked.slice(0, MOST_CLASSES).map(([, label]) => label).sort((a, b) => a - b);
    const axis = element("div", "sm-classes");
    this.foot.before(axis);
    this.names = this.shown.map((label) => element("span", "", axis, brief(classes[label].name, 9)));
    const letters = Math.max(...this.names.map((name) => [...name.textContent].length));
    axis.classList.toggle("wordy", letters > 1 && letters * this.shown.length > 16);
    if (classes.length > MOST_CLASSES) element("p", "sm-note", this.root, `The ${MOST_CLASSES} likeliest of ${classes.length}.`);
  }

  take(spec) {
    return this.player.data.classes.length <= MOST_CLASSES && super.take(spec);
  }

  get columns() {
    return this.shown.length;
  }

  tip(column, row) {
    return super.tip(this.shown[column], row);
  }

  describe = (label, value) => `${this.player.data.noun} ${this.player.data.classes[label].name}: ${percent(value)}`;

  draw(row) {
    super.draw(row);
    const { classes } = this.player.data;
    const [best, probability] = bestGuess(this.values, classes.length, this.row);
    this.names.forEach((name, column) => name.classList.toggle("best", this.shown[column] === best));
    write(this.label, row < 0 ? "\u00a0" : `${brief(classes[best].name, 12)} at ${percent(probability)}`);
  }

  drawHistory(pen, width, height, rowHeight) {
    const { classes } = this.player.data;
    const cell = width / this.columns;
    this.shown.forEach((label, column) => {
      pen.fillStyle = classes[label].colour;
      for (let row = 0; row <= this.furthest; row++) {
        const breadth = this.values[row * classes.length + label] * cell;
        if (breadth < 0.01) continue;
        pen.globalAlpha = row > this.row && this.fades ? FAINT : 1;
        pen.fillRect((column + 0.5) * cell - breadth / 2, row * rowHeight, breadth, rowHeight + 0.3);
      }
    });
  }
}

// The likeliest class at a row, and its probability.
export function bestGuess(probabilities, classes, row) {
  const now = row < 0 ? [] : probabilities.subarray(row * classes, (row + 1) * classes);
  const most = Math.max(...now);
  return [now.indexOf(most), most];
}

export function tape(spec, parent, player) {
  if (spec.scale === "own") return new player.cells[spec.cell].OwnTape(spec, parent, player);
  const Kind = { ink: InkTape, probability: GuessTape }[spec.scale] ?? StateTape;
  return new Kind(spec, parent, player);
}
