// The drawing belongs to the browser. The server is told of each change, and the page, by an
// `sm-ink` event, of each move of the pen too.
//
// streamlit-drawable-canvas does the drawing. Mounted from Python, it could be cleared only by
// a round trip, which wipes any stroke made meanwhile. So its component is mounted from here.
import drawableCanvas from "./drawable-canvas.js";
import { element } from "./dom.js";
import { pathThrough } from "./ink/canvas.js";

const RESEND_MS = 2000;
const FLICK = 30; // pixels from one report of the pen to the next

const rounded = (path) => path.map(([command, ...at]) => [command, ...at.map((x) => Math.round(10 * x) / 10)]);

const announce = (ink) => dispatchEvent(new CustomEvent("sm-ink", { detail: ink }));

export const newToken = () => Math.random().toString(36).slice(2);

export default class Pad {
  constructor(root, _, tell) {
    Object.assign(this, { root, tell, paths: [], cleared: [], edits: new Set(), loads: 0 });
    root.className = "sm-pad";
    this.sheet = element("div", "sm-sheet", root);
    const canvas = element("div", "canvas-root", this.sheet);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "A canvas to draw on, with a mouse, a pen or a finger");
    this.picture = element("img", "", this.sheet);
    this.hint = element("p", "sm-hint", this.sheet);
    const buttons = element("div", "sm-pad-buttons", root);
    element("button", "", buttons, "Clear").onclick = () => this.act(() => this.clear());
    this.undoButton = element("button", "", buttons, "Undo");
    this.undoButton.onclick = () => this.act(() => this.undo());

    this.sheet.addEventListener("pointerdown", (event) => this.penDown(event), true);
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("pointermove", (event) => this.penMoved(event), { signal });
    for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, (event) => this.penUp(event), { signal });
    // Streamlit drops what is sent while the connection is down.
    this.timer = setInterval(() => this.unread && Date.now() - this.sentAt > RESEND_MS && this.send(), 250);
  }

  update(data) {
    const { ink, cover } = (this.data = data);
    if (ink.edit === this.unread) this.unread = null;
    if (!this.unread && !this.edits.has(ink.edit)) {
      this.edits.add(ink.edit);
      this.cleared = ink.cleared;
      this.edit = ink.edit;
      this.load(ink.paths);
      announce(null);
    }
    this.root.classList.toggle("wide", data.sheet.width > data.sheet.height);
    this.cover = this.unread ? null : cover;
    this.show();
  }

  penDown(event) {
    if (this.cover) this.act(() => this.clear()); // drawing over a test digit starts afresh
    if (!event.isPrimary || event.button) return;
    this.stroke = [];
    this.penMoved(event);
  }

  penMoved(event) {
    if (!this.stroke || !event.isPrimary) return;
    const [{ sheet }, box] = [this.data, this.sheet.querySelector(".upper-canvas").getBoundingClientRect()];
    this.stroke.push([((event.clientX - box.x) * sheet.width) / box.width, ((event.clientY - box.y) * sheet.height) / box.height]);
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.stroke) announce({ paths: [...this.paths, pathThrough(this.stroke)], sheet, isDown: true, stroke: this.stroke });
    });
  }

  penUp(event) {
    if (!this.stroke || !event.isPrimary) return;
    [this.lifted, this.stroke] = [this.stroke, null];
    setTimeout(() => {
      const before = this.edit;
      this.collect();
      if (this.edit === before) this.changed(); // the stroke has left no ink after all
    });
  }

  clear() {
    if (this.paths.length) this.cleared = this.paths;
    this.load([]);
  }

  undo() {
    if (this.cover) return; // the drawing is still beneath it
    if (this.paths.length) return this.load(this.paths.slice(0, -1));
    this.load(this.cleared);
    this.cleared = [];
  }

  act(change) {
    this.collect();
    change();
    this.changed();
  }

  // The canvas would report a stroke only after 200 ms. Its hidden toolbar does so at once.
  collect() {
    this.sheet.querySelector(".dc-toolbar button")?.click();
  }

  drawn(objects) {
    const paths = objects.map(({ path }) => rounded(path));
    if (this.loading || paths.length <= this.paths.length) return;
    const { mostPaths, mostPoints } = this.data;
    if (paths.length > mostPaths || paths.flat().length > mostPoints) return this.load(this.paths);
    this.paths = paths;
    // The canvas drops a stroke's last point but one. In a quick flick, that can be a corner.
    const [before, last] = this.lifted?.slice(-2) ?? [];
    if (last && Math.hypot(last[0] - before[0], last[1] - before[1]) > FLICK) this.load([...paths.slice(0, -1), rounded(pathThrough(this.lifted))]);
    this.lifted = null;
    this.changed();
  }

  changed() {
    this.cover = null;
    this.unread = this.edit = newToken();
    this.edits.add(this.unread);
    this.send();
    this.show();
    announce({ paths: this.paths, sheet: this.data.sheet, edit: this.edit });
  }

  send() {
    this.sentAt = Date.now();
    this.tell(this.report());
  }

  report() {
    return { edit: this.unread, paths: this.paths, cleared: this.cleared, at: this.sentAt };
  }

  // The canvas loads in the background, and of two loads at once, the longer would win. So it gets only the last.
  load(paths) {
    this.paths = paths;
    this.loading ??= Promise.resolve().then(() => {
      this.loading = null;
      if (!this.listening.signal.aborted) this.mount(this.paths);
    });
  }

  mount(paths) {
    const { width, height, pen } = this.data.sheet;
    const ink = { stroke: "#fff", strokeWidth: pen, strokeLineCap: "round", strokeLineJoin: "round" };
    const objects = paths.map((path) => ({ type: "Path", path, fill: null, ...ink }));
    this.dispose = drawableCanvas({
      parentElement: this.sheet,
      setStateValue: (name, value) => name === "drawing" && this.drawn(value.raw.objects),
      data: {
        // It loads a drawing only if that differs from the last one that it was given.
        initialDrawing: { objects, background: "#0b0d12", loads: ++this.loads },
        drawingMode: "freedraw",
        strokeColor: ink.stroke,
        strokeWidth: pen,
        canvasWidth: width,
        canvasHeight: height,
        backgroundImageURL: null,
        realtimeUpdateStreamlit: true,
      },
    });
  }

  show() {
    const { noun, covering } = this.data;
    this.root.classList.toggle("unread", Boolean(this.unread));
    this.root.classList.toggle("covered", Boolean(this.cover));
    if (this.cover) Object.assign(this.picture, { src: this.cover, alt: covering });
    this.hint.textContent = this.cover ? `${covering}. Draw to replace it.` : `Draw a ${noun} here`;
    this.hint.hidden = !this.cover && this.paths.length > 0;
    this.undoButton.disabled = !(this.cover || this.paths.length || this.cleared.length);
  }

  destroy() {
    this.listening.abort();
    announce(null);
    clearInterval(this.timer);
    this.dispose?.();
  }
}
