import { brief, element, percent, write } from "./dom.js";
import { live } from "./live.js";

export function provisional({ label, colour, confidence, verdict, network }) {
  const next = verdict && `Next best: ${network.classes[verdict.runnerUp].name}, at ${percent(verdict.runnerUpConfidence)}.`;
  const headline = confidence ? `So far it says ${label}, at ${percent(confidence)}` : "No digit so far";
  return { answer: confidence ? label : "", colour, headline, details: [next, "Provisional: this guess follows the pen."].filter(Boolean) };
}

// The live region stays in place while its text changes, so screen readers announce it.
export default class Verdict {
  constructor(root) {
    root.className = "sm-verdict";
    root.dataset.testid = "verdict";
    root.setAttribute("role", "status");
    this.root = root;
    this.badge = element("div", "sm-digit empty");
    this.words = element("div");
    root.append(this.badge, " ", this.words);
    element("strong", "", this.words);
    live.watchers.add(this.refresh);
  }

  update(data) {
    this.data = data;
    live.use(data.live);
    this.refresh();
  }

  refresh = () => {
    const reading = live.newerThan(this.data?.live);
    if (reading) this.show(reading.trace ? provisional(reading) : { answer: "", headline: this.data.live.problems[reading.problem], details: [] }, true);
    else if (this.data) this.show(this.data, false);
  };

  show({ answer, colour, headline, details }, isProvisional) {
    const { root, badge, words } = this;
    // A change of height would move the canvas under the pen.
    root.style.height = isProvisional ? root.style.height || `${root.getBoundingClientRect().height}px` : "";
    root.setAttribute("aria-busy", isProvisional); // or every move would be read aloud
    const isNumber = /^[\d?]+$/.test(answer);
    write(badge, isNumber ? answer : brief(answer, 18));
    badge.classList.toggle("empty", !answer);
    badge.classList.toggle("long", answer.length > (isNumber ? 6 : 2));
    badge.style.borderColor = (answer && colour) || "#8a92a3";
    [headline, ...details].forEach((line, at) => write(words.children[at] ?? element("span", "", words), at ? ` ${line}` : line));
    while (words.children.length > 1 + details.length) words.lastChild.remove();
  }

  destroy() {
    live.watchers.delete(this.refresh);
  }
}
