// Buttons that show an icon, which their name chooses.
import { element } from "./dom.js";

const ICONS = {
  Play: "M8 5v14l11-7z",
  Pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  "Step back": "M6 6h2v12H6zM18 6v12l-9-6z",
  "Step forward": "M16 6h2v12h-2zM6 6v12l9-6z",
  "Save as a picture": "M11 4h2v7h4l-5 5-5-5h4zM5 18h14v2H5z",
};

export function nameIcon(button, label) {
  if (button.title === label) return;
  button.title = label;
  button.setAttribute("aria-label", label);
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[label]}"/></svg>`;
}

export function iconButton(parent, label, action, className = "") {
  const made = element("button", className, parent);
  nameIcon(made, label);
  made.onclick = action;
  return made;
}
