import { brief, element } from "./dom.js";

// The live region stays in place while its text changes, so screen readers announce it.
export default class Verdict {
  constructor(root) {
    root.className = "sm-verdict";
    root.dataset.testid = "verdict";
    root.setAttribute("role", "status");
    this.root = root;
  }

  update({ answer, colour, headline, details }) {
    const isNumber = /^[\d?]+$/.test(answer);
    const badge = element("div", answer ? "sm-digit" : "sm-digit empty", null, isNumber ? answer : brief(answer, 18));
    badge.classList.toggle("long", answer.length > (isNumber ? 6 : 2));
    if (answer) badge.style.borderColor = colour;
    const words = element("div");
    element("strong", "", words, headline);
    for (const line of details) words.append(" ", element("span", "", null, line));
    this.root.replaceChildren(badge, " ", words);
  }
}
