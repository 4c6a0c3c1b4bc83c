// What the files in cells/ draw with. Each exports circuit(input, settings): one unit on a sheet
// 560 × 300. The settings are the cell's own, and the `word` for a row.
// A box is [x, y, label, value], a sign [x, y, symbol] and a wire [value, points].
// Values are named as in the cell's `unit_values`. A label may be a function, which is given a
// way to look them up. A wire with no value carries a whole vector. `shares` lists the values
// that run from 0 to 1, as gates do.

export const STATE_BUS = 232;
export const INPUT_BUS = 278;
export const ACTIVATIONS = { tanh: "tanh", relu: "ReLU" };

// The two wires that rise into a block from the old state and from the input.
export const feeds = (name, x) => [
  [`${name}_state`, [x - 16, STATE_BUS, x - 16, 188]],
  [`${name}_row`, [x + 16, INPUT_BUS, x + 16, 188]],
];
