import { clamp, element, write } from "./dom.js";
import { iconButton, nameIcon } from "./icons.js";

const ROWS_A_SECOND = 9;
const AT_THE_END_MS = 900;
const REWIND_MS = 25; // a row
const SPEEDS = [0.25, 0.5, 1, 2, 4];
// Arrow keys belong to these while one of them has the focus.
const OWNS_ARROWS = "input, select, textarea, [role=slider], [role=radio], [role=menu], [role=tab]";

// The clock and its controls. Positions count from 0, and `show` is called with each.
// Playing runs to the end, and then winds back to the place of rest. `told` hears of a position
// that the user has chosen in its place, and of null when there is none.
export class Transport {
  constructor(parent, show, told, save) {
    Object.assign(this, { parent, show, told, position: 0, labels: [], playing: false, chosen: null });
    const bar = element("div", "sm-transport", parent);
    const button = (...described) => iconButton(bar, ...described);
    this.toggle = button("Play", () => (this.playing ? this.jump(this.position) : this.play()), "main");
    button("Step back", () => this.jump(this.position - 1));
    button("Step forward", () => this.jump(this.position + 1));
    this.scrubber = Object.assign(element("input", "", bar), { type: "range", min: 1 });
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber - 1);
    this.readout = element("span", "sm-position", bar);
    this.speed = element("select", "", bar);
    this.speed.setAttribute("aria-label", "Speed");
    for (const speed of SPEEDS) this.speed.add(new Option(`${speed}×`, speed, false, speed === 1));
    button("Save as a picture", save);
    this.controls = bar.querySelectorAll("button, input, select");

    this.onKey = (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!move || event.altKey || event.metaKey || event.target.closest?.(OWNS_ARROWS)) return;
      event.preventDefault();
      this.jump(this.position + move);
    };
    addEventListener("keydown", this.onKey);
  }

  // With no labels there is nothing to play.
  load(labels, { word, rest, backward, pace }) {
    if (labels.length !== this.labels.length || word !== this.word) {
      this.scrubber.max = Math.max(labels.length, 1);
      this.scrubber.setAttribute("aria-label", word);
      for (const control of this.controls) control.disabled = !labels.length;
    }
    Object.assign(this, { labels, word, rest, backward, pace });
    if (!labels.length) this.pause();
    if (!this.playing) this.reached = labels.length - 1;
    this.seek(this.playing ? this.position : (this.chosen ?? rest));
  }

  choose(position) {
    this.chosen = position;
    this.told(position);
  }

  seek(position) {
    this.position = Math.min(Math.max(position, 0), this.labels.length - 1);
    this.reached = Math.max(this.reached, this.position);
    this.scrubber.value = this.position + 1;
    write(this.readout, this.labels[this.position] ?? "");
    this.scrubber.setAttribute("aria-valuetext", this.readout.textContent);
    this.show(this.position);
  }

  jump(position) {
    this.pause();
    this.seek(position);
    this.choose(this.position);
  }

  play() {
    this.pause();
    const last = this.labels.length - 1;
    const [start, end] = this.backward ? [last, 0] : [0, last];
    if (this.chosen === null || this.position === end) (this.reached = 0), this.seek(start);
    this.choose(null);
    this.showPlaying(true);
    let [before, waited, rewinding] = [performance.now(), 0, false];
    const tick = (now) => {
      waited += clamp(now - before, 0, 200);
      before = now;
      const atEnd = this.position === (this.backward ? 0 : this.labels.length - 1);
      if ((rewinding || atEnd) && this.position === this.rest) return this.pause(), this.seek(this.rest);
      const wait = rewinding ? REWIND_MS : atEnd ? AT_THE_END_MS : 1000 / ROWS_A_SECOND / this.pace / this.speed.value;
      if (waited >= wait) {
        waited %= wait;
        rewinding ||= atEnd;
        this.seek(this.position + (rewinding ? Math.sign(this.rest - this.position) : this.backward ? -1 : 1));
      }
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.showPlaying(false);
  }

  showPlaying(playing) {
    this.playing = playing;
    this.parent.toggleAttribute("data-playing", playing);
    nameIcon(this.toggle, playing ? "Pause" : "Play");
  }

  destroy() {
    this.pause();
    removeEventListener("keydown", this.onKey);
  }
}
