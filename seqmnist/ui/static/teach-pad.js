// Teach's pad: one tap or key keeps the drawing as an example, and clears the canvas at once.
//
// What was kept goes with every report until the server has read one, so none is lost on the way.
import { element, isCalm } from "./dom.js";
import Pad, { newToken } from "./pad.js";

// The keys count from 1, unless the names are keys themselves. The key 1 must never mean a "0".
function keysFor(symbols) {
  const own = symbols.map(({ name }) => (/^[!-~]$/.test(name) ? name : null));
  return own.every(Boolean) || own.some((key) => /\d/.test(key)) ? own : [..."1234567890"];
}

export default class TeachPad extends Pad {
  constructor(root, send, tell) {
    super(root, send, tell);
    this.examples = [];
    root.classList.add("sm-teach-pad");
    this.prompt = element("p", "sm-keep-prompt", null);
    this.keepers = element("div", "sm-keepers", null);
    this.sheet.after(this.prompt, this.keepers);
    this.onKey = (event) => {
      const isTyping = event.target.closest?.("input:not([type=checkbox]), textarea, select");
      const symbol = this.data.symbols[keysFor(this.data.symbols).indexOf(event.key)];
      if (!symbol || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.keep(symbol.id);
    };
    addEventListener("keydown", this.onKey);
  }

  update(data) {
    if (data.ink.edit === this.unread) this.examples = [];
    if (!this.unread && !this.edits.has(data.ink.edit)) this.lastKept = data.ink.last_kept;
    super.update(data);
    // Ink that was meant for another set is not offered to this one.
    const [drawnFor, hasInk] = [this.set ?? data.ink.set, this.paths.length > 0];
    this.set = data.set;
    if (hasInk && drawnFor !== data.set) this.act(() => this.clear());
    // A button that was made anew between the press and the release would lose the tap.
    const listed = JSON.stringify([data.set, data.symbols.map(({ id, name }) => [id, name])]);
    if (listed !== this.listed) this.makeButtons();
    this.listed = listed;
    data.symbols.forEach(({ examples }, at) => (this.counts[at].textContent = examples.toLocaleString("en")));
  }

  makeButtons() {
    const keys = keysFor(this.data.symbols);
    this.keepers.replaceChildren();
    this.counts = this.data.symbols.map(({ id, name, colour }, at) => {
      const button = element("button", "", this.keepers);
      button.style.setProperty("--colour", colour);
      button.setAttribute("aria-label", `Keep as ${name}`);
      button.dataset.symbol = id;
      button.onclick = () => this.keep(id);
      if (keys[at] && keys[at] !== name) element("kbd", "", button, keys[at]);
      element("bdi", "", button, name);
      return element("small", "", button);
    });
  }

  keep(symbol) {
    this.collect();
    const pressed = this.keepers.querySelector(`[data-symbol="${symbol}"]`);
    if (!this.paths.length) return this.hint.animate(isCalm() ? { color: ["#fff", "#9aa3b5"] } : { scale: [1, 1.2, 1] }, 300);
    const kept = { token: newToken(), set: this.data.set };
    this.examples.push({ ...kept, symbol, paths: this.paths });
    this.clear();
    this.lastKept = kept;
    this.changed();
    pressed.animate({ backgroundColor: [pressed.style.getPropertyValue("--colour"), "transparent"] }, 500);
  }

  clear() {
    if (this.paths.length) this.lastKept = null;
    super.clear();
  }

  // Undo brings a kept drawing back to the canvas, and so takes it out of the set.
  undo() {
    if (this.lastKept && !this.paths.length) {
      if (this.lastKept.set === this.data.set) this.examples.push(this.lastKept);
      this.lastKept = null;
    }
    super.undo();
  }

  report() {
    return { ...super.report(), set: this.data.set, examples: this.examples, last_kept: this.lastKept };
  }

  show() {
    super.show();
    const takesBack = this.lastKept?.set === this.data.set && !this.paths.length;
    this.undoButton.textContent = takesBack ? "Undo the last keep" : "Undo";
    const isAnswered = this.data.answers && this.paths.length > 0;
    this.prompt.textContent = `${isAnswered ? "Wrong? " : ""}Keep it as an example of:`;
  }

  destroy() {
    removeEventListener("keydown", this.onKey);
    super.destroy();
  }
}
