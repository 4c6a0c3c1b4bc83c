// What to look for, or else a step of the tour, which lights one part of the player and dims the rest.
import { element, rich } from "./dom.js";

export function guide(spec, parent, player) {
  const root = element("div", "sm-guide", parent);
  const words = element("p", "", root);
  words.setAttribute("aria-live", "polite");
  const buttons = element("div", "", root);
  const [next, leave, count] = ["button", "button", "span"].map((tag) => element(tag, "", buttons));
  leave.textContent = "End the tour";
  buttons.hidden = !spec.tour.length;

  // The step outlives this panel, which is made anew with each drawing.
  function show(step) {
    const stop = spec.tour[step];
    player.tourStep = stop ? step : -1;
    words.replaceChildren();
    rich(words, stop?.words ?? spec.words);
    if (stop) player.root.dataset.tour = stop.part;
    else delete player.root.dataset.tour;
    const isLast = step === spec.tour.length - 1;
    next.textContent = stop ? (isLast ? "Done" : "Next") : "Take the tour";
    count.textContent = stop ? `${step + 1} of ${spec.tour.length}` : "";
    leave.hidden = !stop || isLast;
  }

  next.onclick = () => {
    show(player.tourStep + 1);
    if (spec.tour[player.tourStep]?.plays && player.transport.labels.length) player.transport.play();
  };
  leave.onclick = () => (show(-1), next.focus());
  show(player.tourStep ?? -1);
  return { surfaces: [], draw() {}, take: () => true };
}
