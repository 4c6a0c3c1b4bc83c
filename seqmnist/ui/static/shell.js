// What holds on every page, and can only be done in the browser.
import { linkedRow, withRow } from "./address.js";
import { isCalm } from "./dom.js";
import { Present } from "./present.js";

// Step is meant to be pressed again and again.
const ONE_CLICK = ":is(.stButton, .stFormSubmitButton, .stLinkButton):not(.st-key-step *)";

function onClick(event) {
  // A double click's second half would press whatever has taken the button's place.
  if (event.detail > 1 && event.target.closest(ONE_CLICK)) {
    event.preventDefault();
    event.stopPropagation();
  }
  // On a phone, what a start button sets going is below the screen's edge.
  const start = event.target.closest('.st-key-controls [kind="primary"]');
  if (start && matchMedia("(max-width: 720px)").matches) start.scrollIntoView({ behavior: isCalm() ? "instant" : "smooth" });
  // On a phone, Streamlit leaves the menu open over the page that was chosen.
  if (event.target.closest('[data-testid="stSidebarNavLink"]')) {
    const close = '[data-testid="stSidebarCollapseButton"] [aria-expanded="true"]';
    setTimeout(() => document.querySelector(close)?.click());
  }
}

// A number field drops a decimal comma unseen, so that 0,01 is 1. It also reads 1.000 as 1.
function onTyping(event) {
  const { type, step } = event.target;
  if (type !== "number" || !/[.,]/.test(event.data ?? "")) return;
  event.preventDefault();
  const isWhole = Number.isInteger(Number(step));
  const text = isWhole ? event.data.replace(/[.,]/g, "") : event.data.replace(",", ".");
  if (text) document.execCommand("insertText", false, text);
}

// Streamlit makes every change of a setting a step of history, on which Back would do nothing.
history.pushState = (state, title, url) => {
  if (new URL(url, location).pathname === location.pathname) history.replaceState(state, title, withRow(url, linkedRow()));
  else History.prototype.pushState.call(history, state, title, url);
};

export default class Shell {
  constructor() {
    addEventListener("click", onClick, true);
    addEventListener("beforeinput", onTyping, true);
  }

  update({ seat, mayPresent }) {
    if (mayPresent) this.present ??= new Present();
    this.seat = seat;
    if (seat) this.timer ??= setInterval(() => this.ask(), 1000 * seat.seconds);
    if (seat && !seat.letIn) location.reload();
  }

  // After a restart, or once someone else has sat down, the door says what to do.
  async ask() {
    const answer = await fetch(new URL(this.seat.at, document.baseURI)).catch(() => null);
    if (answer?.ok && (await answer.text()) !== this.seat.browser) location.reload();
  }

  destroy() {
    removeEventListener("click", onClick, true);
    removeEventListener("beforeinput", onTyping, true);
    clearInterval(this.timer);
    this.present?.destroy();
  }
}
