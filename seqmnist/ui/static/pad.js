import { element } from "./dom.js";

// The canvas's own toolbar cannot be turned off. It covers the controls above it on hover, and
// on a phone it is invisible and still takes touches. Styles reach it only inside its shadow root.
const NO_TOOLBAR = new CSSStyleSheet();
NO_TOOLBAR.replaceSync(".dc-toolbar { display: none !important; }");

export default class Pad {
  constructor(root) {
    this.hint = element("p", "sm-hint", root, "Draw a digit here");
    const hideToolbar = () => {
      for (const { shadowRoot } of root.closest(".st-key-pad")?.querySelectorAll("div") ?? []) {
        if (shadowRoot && !shadowRoot.adoptedStyleSheets.includes(NO_TOOLBAR)) {
          shadowRoot.adoptedStyleSheets = [...shadowRoot.adoptedStyleSheets, NO_TOOLBAR];
        }
      }
    };
    hideToolbar();
    this.timer = setInterval(hideToolbar, 100); // Clear and Undo bring a new canvas
  }

  update({ empty }) {
    this.hint.hidden = !empty;
  }

  destroy() {
    clearInterval(this.timer);
  }
}
