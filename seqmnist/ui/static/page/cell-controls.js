// Which layer and unit The cell shows, and which gates are held.
import { liveliestUnit } from "../network/units.js";
import { range } from "../network/vectors.js";
import { choice, field } from "./controls.js";

const HOLDS = [[undefined, "Free"], [1, "Open"], [0, "Shut"]];

export class CellControls {
  held = {};

  constructor({ layers, settings }, gates, parent, changed) {
    Object.assign(this, { gates, layer: layers.length - 1 });
    const set = (name) => (value) => ((this[name] = value), changed());
    if (layers.length > 1) choice(parent, "Layer", range(layers.length).map((at) => [at, at + 1]), this.layer, set("layer"));
    this.field = field(parent, "Unit", { type: "number", min: 1, max: settings.units, value: 1 }, (unit) => set("unit")(unit - 1));
    for (const [name, { title }] of Object.entries(gates)) {
      choice(parent, title, HOLDS, undefined, (value) => {
        if (value === undefined) delete this.held[name];
        else this.held[name] = value;
        changed();
      });
    }
  }

  // Until the user chooses one, it is the liveliest in the first reading that it is shown.
  unitFor(reading) {
    if (reading) this.unit ??= liveliestUnit(reading.trace.layers[this.layer], reading.rest);
    this.field.value = (this.unit ?? 0) + 1;
    return this.unit ?? 0;
  }

  // As in "the update gate held open", or else nothing.
  get change() {
    const parts = Object.entries(this.held).map(([name, value]) => `the ${this.gates[name].title.toLowerCase()} held ${value ? "open" : "shut"}`);
    return parts.join(" and ");
  }
}
