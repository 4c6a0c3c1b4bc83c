// A writer's controls, and its endings for what is in hand.
import { element, unpack } from "../dom.js";
import { luck } from "../network/network.js";
import { join, most, range, ranking, split } from "../network/vectors.js";
import { chancesAfter, endingsOf, nearestToken } from "../network/writing.js";
import { field } from "./controls.js";

export class Writer {
  constructor(network, { tokens, cut, temperature, count, likeliest }, controls, changed) {
    Object.assign(this, { network, count, likeliest, cut: cut.value, temperature: temperature.value, followed: 0, seed: 1 });
    this.tokens = split(unpack(tokens), network.classes.length);
    const set = (name) => (value) => ((this[name] = value), changed());
    this.cutter = field(controls, "Cut after row", { type: "range", ...cut }, set("cut"));
    field(controls, "Temperature", { type: "range", step: 0.05, ...temperature }, set("temperature"));
    element("button", "", controls, "Write again").onclick = () => set("seed")(Math.floor(Math.random() * 2 ** 30));
  }

  // The followed ending as a reading, and what changes in the writer's own panels.
  write(image) {
    const { network, tokens, temperature, seed, followed, count, likeliest } = this;
    const cut = image ? this.cut : 0;
    this.cutter.disabled = !image;
    const asked = [image, cut, temperature, seed];
    if (!this.asked?.every((one, at) => one === asked[at])) {
      this.asked = asked;
      this.endings = endingsOf(network, tokens, image?.slice(0, cut) ?? [], { count, temperature, chance: luck(seed) });
    }
    const trace = this.endings[followed];
    const options = trace.rows.slice(1).map((next, row) => {
      const [chances, taken] = [chancesAfter(trace, row, temperature), nearestToken(tokens, next)];
      const listed = new Set([...ranking(chances).slice(0, likeliest), taken]);
      return [...listed].map((token) => ({ pixels: tokens[token], chance: chances[token], taken: token === taken }));
    });
    const images = join(this.endings.flatMap(({ rows }) => rows));
    const rest = cut ? cut - 1 : Math.min(trace.rows.findIndex((row) => most(row) > 0) + 4, trace.rows.length - 2);
    const more = {
      endings: { images, cut, followed, names: range(count).map((at) => `No. ${at + 1}`) },
      likeliest: { options, cut },
      tape: { writtenFrom: cut },
    };
    return { network, trace, image: this.endings, rest, cut, more };
  }
}
