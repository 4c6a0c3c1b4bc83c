// One unit's own numbers, row by row, as network/units.py gives them.
import { argmax, range, sum, weigh } from "./vectors.js";

// The parts that are added up in each of a recurrent cell's blocks.
export const usualTerms = (weights, step) => ({
  row: weigh(step.input, weights.input),
  bias: weights.bias,
  ...(weights.recurrent && { state: weigh(step.old_hidden, weights.recurrent) }),
});

function recurrentValues({ blocks, terms = usualTerms }, weights, step, unit) {
  const found = Object.fromEntries(Object.entries(step).map(([name, values]) => [name, values?.[unit]]));
  const parts = Object.entries(terms(weights, step));
  blocks.forEach((name, block) => {
    const own = parts.map(([term, values]) => (found[`${name}_${term}`] = values[block * step.hidden.length + unit]));
    found[`${name}_sum`] = sum(own);
  });
  return found;
}

export function unitValues({ cell, layers, settings }, trace, layer, unit) {
  const steps = trace.layers[layer];
  const rows = steps.map((step, row) =>
    cell.blocks ? recurrentValues(cell, layers[layer], step, unit) : cell.unitValues(settings, steps, row, unit),
  );
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, Float32Array.from(rows, (row) => row[name])]));
}

// The unit that both moves at this row and ranges widely.
export function liveliestUnit(steps, row) {
  const liveliness = (unit) => {
    const values = steps.map(({ hidden }) => hidden[unit]);
    const mean = sum(values) / values.length;
    return Math.abs(values[row] - steps[row].old_hidden[unit]) * Math.hypot(...values.map((value) => value - mean));
  };
  return argmax(range(steps[0].hidden.length).map(liveliness));
}
