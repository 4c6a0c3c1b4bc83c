// Lays out panels and drives them from one clock. A panel has `surfaces` and draw(row).
// One that has take(spec) is offered new values in place, and says whether it could take them.
import { linkRow, linkedRow } from "./address.js";
import { chain, matrix } from "./chain.js";
import { diagram, equations } from "./diagram.js";
import { element, isCalm, theme } from "./dom.js";
import { guide } from "./guide.js";
import { lane } from "./lane.js";
import { live } from "./live.js";
import { loop } from "./loop.js";
import { map } from "./map.js";
import { download, pictureOf } from "./picture.js";
import { readOut } from "./read-out.js";
import { refilled } from "./refill.js";
import { tape } from "./tape.js";
import { Transport } from "./transport.js";
import { influence, upright } from "./upright.js";
import { endings, likeliest } from "./writing.js";

const PANELS = { tape, lane, endings, likeliest, upright, influence, readOut, map, diagram, equations, loop, guide, chain, matrix };
const SLIDE_SCALE = 2.5;
const [LIVE_MS, CATCH_UP_MS] = [3, 70];

export default class Player {
  constructor(root, send) {
    Object.assign(this, { root, send, panels: [], cells: {}, fetches: new Map(), turn: 0, framesOff: 0 });
    root.dataset.testid = "player";
    this.lead = element("div", "sm-lead", root);
    this.transport = new Transport(root, (row) => this.draw(row), (row) => this.data.embedding || linkRow(row), () => this.save());
    this.transport.chosen = linkedRow();
    this.stage = element("div", "", root);
    this.tooltip = element("div", "sm-tooltip", root);
    this.tooltip.hidden = true;
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.measure())); // which may resize it
    this.resizing.observe(this.stage);
    live.watchers.add(this.refresh);
  }

  async update(data) {
    this.newest = data;
    for (const cell of data.cells) this.cells[cell] ??= await import(`./cells/${cell}.js`);
    if (data !== this.newest) return;
    this.sent = data;
    this.refresh();
  }

  refresh = () => {
    const reading = live.newerThan(this.sent?.live);
    if (reading) this.show({ ...refilled(this.sent, reading), isLive: true });
    else if (this.sent && this.sent !== this.data) this.show(this.sent);
  };

  show(data) {
    const [before, { transport }] = [this.data, this];
    if (data.isLive && this.framesOff-- > 0) return this.catchUp(() => ((this.framesOff = 0), this.show(data)));
    const isNewLink = data.embedding?.prefix !== before?.embedding?.prefix;
    const isNewReading = data.reading !== before?.reading || data.backward !== before?.backward;
    // What has followed the pen stays as it is, when the answer comes.
    const hasFollowed = data.isLive || (before?.isLive && before.name === data.name);
    this.fresh = (isNewLink || isNewReading) && !hasFollowed;
    this.data = data;
    this.root.toggleAttribute("data-live", Boolean(data.isLive));
    const specs = [...data.lead, ...data.rows.flat()];
    const isKept = data.isLive && data.layout === (before?.layout ?? before) && this.panels.every((panel, at) => panel.take?.(specs[at]));
    if (!isKept) this.rebuild();

    const labels = Array.from({ length: data.reading === null ? 0 : data.length }, (_, row) => this.rowName(row, true));
    if (data.isLive) transport.pause();
    if (isNewReading && transport.chosen !== null && before && (data.isLive || this.fresh)) transport.choose(null);
    if (isNewLink && data.embedding) transport.pause(), transport.choose(data.embedding.row);
    this.isFollowing = isKept;
    transport.load(labels, data);
    this.isFollowing = false;
    if (this.fresh && data.plays && labels.length && transport.chosen === null && !isCalm()) transport.play();
  }

  rebuild() {
    const { data } = this;
    this.tooltip.hidden = true;
    this.root.className = `sm-player ${data.size}`;
    this.lead.replaceChildren();
    this.stage.replaceChildren();
    const earlier = this.fetches;
    [this.earlierFetches, this.fetches] = [earlier, new Map()];
    this.panels = [
      ...this.build(data.lead, this.lead),
      ...data.rows.flatMap((specs) => this.build(specs, element("div", "sm-row", this.stage))),
    ];
    for (const [url, { stopping }] of earlier) if (!this.fetches.has(url)) stopping.abort();
    this.measure(false);
  }

  rowName(row, withTotal = false) {
    const [{ word, length }, lines] = [this.data, this.data.lines ?? this.data.length];
    const [name, number, total] = row < lines ? [word, row + 1, lines] : ["Extra", row + 1 - lines, length - lines];
    return withTotal ? `${name} ${number} of ${total}` : `${name} ${number}`;
  }

  build(specs, parent) {
    return specs.flatMap((spec) => {
      if (spec.kind !== "group") return PANELS[spec.kind](spec, parent, this);
      const group = element("div", "sm-group", parent);
      group.style.setProperty("--accent", spec.colour);
      return this.build(spec.panels, group);
    });
  }

  // What the server sends later. It does so only once, and a change of theme rebuilds the panels.
  fetched(url) {
    const stopping = new AbortController();
    const ask = () => fetch(new URL(url, document.baseURI), { signal: stopping.signal }).then((sent) => sent.json());
    this.fetches.set(url, this.earlierFetches.get(url) ?? { stopping, result: ask() });
    return this.fetches.get(url).result;
  }

  measure(redraw = true, scale = devicePixelRatio) {
    this.theme = theme(this.root);
    for (const panel of this.panels) for (const surface of panel.surfaces) surface.measure(scale);
    if (redraw && this.data) this.draw(this.transport.position);
  }

  draw(row) {
    clearTimeout(this.catchingUp);
    if (!this.isFollowing) for (const panel of this.panels) panel.draw(row);
    else this.drawInTurn(row, this.panels.length);
  }

  // On a slow device, the panels take turns and leave frames out, so that the ink and the guess keep up.
  drawInTurn(row, left) {
    const until = performance.now() + LIVE_MS;
    do this.panels[++this.turn % this.panels.length].draw(row);
    while (--left && performance.now() < until);
    this.framesOff = left && 1;
    if (left) this.catchUp(() => this.drawInTurn(row, left));
  }

  catchUp(work) {
    clearTimeout(this.catchingUp);
    this.catchingUp = setTimeout(work, CATCH_UP_MS);
  }

  // On any screen, it is laid out for a slide first.
  async save() {
    const { root, transport } = this;
    const name = `${this.data.name} ${this.rowName(transport.position)}`;
    root.classList.add("saving");
    this.measure(true, SLIDE_SCALE);
    const picture = pictureOf(root, this.theme.ground, SLIDE_SCALE);
    root.classList.remove("saving");
    this.measure();
    download(await picture, name);
  }

  clicked(row, unit) {
    if (unit !== undefined) this.send(unit);
    else this.transport.jump(row);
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
    clearTimeout(this.catchingUp);
    live.watchers.delete(this.refresh);
    for (const { stopping } of this.fetches.values()) stopping.abort();
    this.transport.destroy();
    this.resizing.disconnect();
  }
}
