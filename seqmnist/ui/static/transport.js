import { clamp, element } from "./dom.js";

const STEPS_A_SECOND = 10;
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const ICONS = {
  Play: "M8 5v14l11-7z",
  Pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  "Step back": "M6 6h2v12H6zM18 6v12l-9-6z",
  "Step forward": "M16 6h2v12h-2zM6 6v12l9-6z",
};
// Arrow keys belong to these while one of them has the focus.
const OWNS_ARROWS = "input, select, textarea, [role=slider], [role=radio], [role=menu], [role=tab]";

function name(button, label) {
  if (button.title === label) return;
  button.title = label;
  button.setAttribute("aria-label", label);
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[label]}"/></svg>`;
}

// The clock and its controls. `show` is called with each new position, from 0.
export class Transport {
  constructor(parent, show) {
    Object.assign(this, { show, position: 0, labels: [], playing: false, pace: 1 });
    const bar = element("div", "sm-transport", parent);
    const button = (label, action, className = "") => {
      const made = element("button", className, bar);
      name(made, label);
      made.onclick = action;
      return made;
    };
    this.toggle = button("Play", () => (this.playing ? this.pause() : this.play()), "main");
    button("Step back", () => this.jump(this.position - 1));
    button("Step forward", () => this.jump(this.position + 1));
    this.scrubber = Object.assign(element("input", "", bar), { type: "range", min: 1 });
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber - 1);
    this.readout = element("span", "sm-readout", bar);
    this.speed = element("select", "", bar);
    this.speed.setAttribute("aria-label", "Speed");
    for (const speed of SPEEDS) this.speed.add(new Option(`${speed}×`, speed, false, speed === 1));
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
  load(labels, subject, pace) {
    Object.assign(this, { labels, pace });
    this.scrubber.max = Math.max(labels.length, 1);
    this.scrubber.setAttribute("aria-label", subject);
    for (const control of this.controls) control.disabled = !labels.length;
    if (!labels.length) this.pause();
    this.seek(this.position);
  }

  seek(position) {
    this.position = Math.min(Math.max(position, 0), this.labels.length - 1);
    this.scrubber.value = this.position + 1;
    this.readout.textContent = this.labels[this.position] ?? "";
    this.scrubber.setAttribute("aria-valuetext", this.readout.textContent);
    this.show(this.position);
  }

  jump(position) {
    this.pause();
    this.seek(position);
  }

  play() {
    this.pause();
    const last = () => this.position >= this.labels.length - 1;
    if (last()) this.seek(0);
    this.playing = true;
    name(this.toggle, "Pause");
    let [before, due] = [performance.now(), 0];
    const tick = (now) => {
      due += (clamp(now - before, 0, 200) / 1000) * STEPS_A_SECOND * this.pace * this.speed.value;
      before = now;
      if (due >= 1) this.seek(this.position + Math.floor(due));
      due %= 1;
      if (last()) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.playing = false;
    name(this.toggle, "Play");
  }

  destroy() {
    this.pause();
    removeEventListener("keydown", this.onKey);
  }
}
