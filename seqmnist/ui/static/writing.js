// A network that writes: its endings, which grow row by row, and the rows that it chooses among.
import { Surface, amberColour, bitmap, element, inkColour, percent, unpack } from "./dom.js";

export function endings(spec, parent, player) {
  const root = element("div", "sm-endings", parent);
  const [all, { width, cut, names }] = [unpack(spec.images), spec];
  const size = all.length / names.length;
  const colour = (value, at) => (at < cut * width ? inkColour : amberColour)(value);
  const tiles = names.map((name, number) => {
    const button = element("button", "", root);
    button.setAttribute("aria-pressed", number === spec.followed);
    button.title = "Follow this one below";
    button.onclick = () => player.send(number);
    const surface = new Surface("", button, `Ending ${number + 1}`);
    return [surface, element("span", "", button), bitmap(all.subarray(number * size, (number + 1) * size), width, colour)];
  });

  function draw() {
    const rows = Math.max(player.transport.reached + 1, cut, 1);
    tiles.forEach(([surface, caption, picture], number) => {
      surface.clear().drawImage(picture, 0, 0, width, rows, 0, 0, surface.width, (surface.height * rows) / picture.height);
      caption.textContent = rows < picture.height ? "\u00a0" : names[number];
    });
  }
  return { surfaces: tiles.map(([surface]) => surface), draw };
}

export function likeliest(spec, parent) {
  const root = element("figure", "sm-panel sm-likeliest", parent);
  const caption = element("figcaption", "", root);
  const list = element("ol", "", root);

  function draw(row) {
    const [options, isWritten] = [spec.options[row] ?? [], row + 1 >= spec.cut];
    caption.textContent = options.length ? `Likeliest for row ${row + 2}` : "No more rows";
    list.replaceChildren();
    for (const { pixels, chance, taken } of options) {
      const item = element("li", taken ? "taken" : "", list);
      const values = unpack(pixels);
      item.append(bitmap(values, values.length, taken && isWritten ? amberColour : inkColour));
      element("i", "", item).style.setProperty("--share", chance);
      element("b", "", item, percent(chance));
      element("span", "", item, taken ? (isWritten ? "picked" : "nearest") : "");
    }
  }
  return { surfaces: [], draw };
}
