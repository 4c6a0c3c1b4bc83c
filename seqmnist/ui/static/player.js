// Lays out panels and drives them from one clock. A panel has `surfaces` and draw(row, frame).
import { element, theme } from "./dom.js";
import { diagram, equations } from "./diagram.js";
import { space } from "./space.js";
import { tape } from "./tape.js";
import { Transport } from "./transport.js";
import { influence, upright } from "./upright.js";

const PANELS = { tape, upright, influence, space, diagram, equations };
const FRAME_PACE = 0.12; // a whole reading needs longer on screen than one row

export default class Player {
  constructor(root, send) {
    Object.assign(this, { root, send, panels: [], cells: {} });
    root.dataset.testid = "player";
    this.transport = new Transport(root, (position) => this.draw(position));
    this.stage = element("div", "", root);
    this.tooltip = element("div", "sm-tooltip", root);
    this.tooltip.hidden = true;
    this.resizing = new ResizeObserver(() => this.measure());
    this.resizing.observe(this.stage);
  }

  async update(data) {
    this.newest = data;
    for (const cell of data.cells) this.cells[cell] ??= await import(`./cells/${cell}.js`);
    if (data === this.newest) this.show(data);
  }

  show(data) {
    const subject = [data.reading, data.start, data.frames.length].join();
    const fresh = subject !== this.subject;
    this.subject = subject;
    this.data = data;
    this.tooltip.hidden = true;
    this.root.className = `sm-player ${data.size}`;
    this.stage.replaceChildren();
    this.panels = data.rows.flatMap((specs) => this.build(specs, element("div", "sm-row", this.stage)));
    this.measure(false);

    const { word, length, lines, frames } = data;
    const rows = Array.from({ length }, (_, row) =>
      row < lines ? `${word} ${row + 1} of ${lines}` : `Extra ${row + 1 - lines} of ${length - lines}`,
    );
    const labels = data.reading === null ? [] : frames.length ? frames : rows;
    const atEnd = this.transport.position === this.transport.labels.length - 1;
    this.transport.load(labels, frames.length ? "Training step" : word, frames.length ? FRAME_PACE : 1);
    if (!labels.length) return;
    if (fresh) this.transport.jump(data.start ?? labels.length);
    else if (atEnd && !this.transport.playing) this.transport.jump(labels.length);
    const still = data.start !== null || matchMedia("(prefers-reduced-motion)").matches;
    if (fresh && !still) this.transport.play();
  }

  build(specs, parent) {
    return specs.flatMap((spec) => {
      if (spec.kind !== "group") return PANELS[spec.kind](spec, parent, this);
      const group = element("div", "sm-group", parent);
      group.style.setProperty("--accent", spec.colour);
      return this.build(spec.panels, group);
    });
  }

  measure(redraw = true) {
    this.theme = theme(this.root);
    for (const panel of this.panels) for (const surface of panel.surfaces) surface.measure();
    if (redraw && this.data) this.draw(this.transport.position);
  }

  draw(position) {
    const byFrame = this.data.frames.length && position >= 0;
    const [row, frame] = byFrame ? [this.data.length - 1, position] : [position, 0];
    for (const panel of this.panels) panel.draw(row, frame);
  }

  clicked(row, unit) {
    if (this.data.picking && unit !== undefined) this.send(unit);
    else if (!this.data.frames.length) this.transport.jump(row);
  }

  hover(target, describe) {
    target.onpointermove = target.onpointerdown = (event) => {
      const text = describe(event);
      this.tooltip.hidden = !text;
      this.tooltip.textContent = text;
      const box = this.root.getBoundingClientRect();
      const left = Math.min(event.clientX - box.left + 12, box.width - this.tooltip.offsetWidth);
      this.tooltip.style.translate = `${left}px ${event.clientY - box.top - 36}px`;
    };
    target.onpointerleave = () => (this.tooltip.hidden = true);
  }

  destroy() {
    this.newest = null;
    this.transport.destroy();
    this.resizing.disconnect();
  }
}
