// The Present button. present.css does the rest. The browser remembers it, so a slide's link opens as large.
import { element } from "./dom.js";

const REMEMBERED = "seqmnist presenting";
const AWAKE_MS = 2500;
const TOP_EDGE = 14;
const CLICKER = { PageDown: ".st-key-next button", PageUp: ".st-key-back button" };

// A presenter's remote sends these keys.
function onKey(event) {
  const button = event.key in CLICKER && document.querySelector(CLICKER[event.key]);
  if (!button) return;
  event.preventDefault();
  document.activeElement?.blur(); // a link that had the focus would bring the pages' links back
  button.click();
}

export class Present {
  constructor() {
    this.button = element("button", "sm-present", document.querySelector(".stApp"));
    this.button.onclick = () => {
      this.show(!this.isOn);
      localStorage.setItem(REMEMBERED, this.isOn);
    };
    // While presenting, the button shows only when the pointer has just moved.
    this.wake = ({ clientY, target, buttons, type }) => {
      if (buttons && type === "pointermove") return; // a stroke needs the time
      const { classList } = document.documentElement;
      const stays = classList.contains("at-the-top") && target.closest?.('[data-testid="stHeader"]');
      classList.toggle("at-the-top", this.isOn && Boolean(clientY < TOP_EDGE || stays));
      this.button.classList.add("awake");
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.button.classList.remove("awake"), AWAKE_MS);
    };
    for (const sign of ["pointermove", "pointerdown"]) addEventListener(sign, this.wake);
    this.show(localStorage.getItem(REMEMBERED) === "true");
  }

  show(isOn) {
    this.isOn = isOn;
    this.button.textContent = isOn ? "Stop presenting" : "Present";
    document.documentElement.classList.toggle("presenting", isOn);
    (isOn ? addEventListener : removeEventListener)("keydown", onKey);
  }

  destroy() {
    this.show(false);
    for (const sign of ["pointermove", "pointerdown"]) removeEventListener(sign, this.wake);
    this.button.remove();
  }
}
