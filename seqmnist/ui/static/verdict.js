import { element } from "./dom.js";

// The live region stays in place while its text changes, so screen readers announce it.
export default class Verdict {
  constructor(root) {
    root.className = "sm-verdict";
    root.dataset.testid = "verdict";
    root.setAttribute("role", "status");
    this.root = root;
  }

  update({ answer, colour, headline, details }) {
    const badge = element("div", answer ? "sm-digit" : "sm-digit empty", null, answer);
    badge.classList.toggle("long", answer.length > (/^[\d?]+$/.test(answer) ? 6 : 2));
    if (answer) badge.style.borderColor = colour;
    const words = element("div");
    element("strong", "", words, headline);
    for (const line of details) words.append(" ", element("span", "", null, line));
    this.root.replaceChildren(badge, " ", words);
  }
}
