// A scene that Python has laid out, with the values of a reading that was made in the browser.
import { unitValues } from "./network/units.js";
import { join, quantile } from "./network/vectors.js";

// States that stay within ±1 share that scale. Larger ones get their own, as labelled.
function limitOf(values) {
  if (values.every((value) => Math.abs(value) <= 1)) return 1;
  const sizes = values.map((value) => Math.min(Math.abs(value), 1e38) || 0);
  return Math.max(Number(quantile(sizes, 0.98).toPrecision(1)), 1);
}

function fieldOf(steps, field, units) {
  return join(steps.map((step) => (units ? units.map((unit) => step[field][unit]) : step[field])));
}

function statesOf(steps, units) {
  const states = fieldOf(steps, "hidden", units);
  return { states, limit: limitOf(states) };
}

function tape(spec, { trace, number, unit }) {
  if (spec.scale === "ink") return { values: join(trace.rows) };
  if (!spec.field) return { values: join(trace.probabilities), calls: number?.marks.map(({ column, best }) => ({ column, label: best })) };
  const values = fieldOf(trace.layers[spec.layer], spec.field, spec.units);
  return { values, limit: limitOf(values), rows: join(trace.rows), marked: unit };
}

const ofTheUnit = ({ layer }, { network, trace, unit }) => ({ marked: unit, held: trace.held, values: unitValues(network, trace, layer, unit) });
const ends = (trace) => ({ rows: join(trace.rows), guesses: join(trace.probabilities) });

// By a panel's kind: what changes in it from one reading to the next.
const CHANGES = {
  tape,
  lane: tape,
  diagram: ofTheUnit,
  equations: ofTheUnit,
  upright: (_, { image }) => ({ image: join(image) }),
  readOut: (_, { readOut, trace }) => ({ found: readOut?.foundIn(trace), later: null }),
  loop: ({ units }, { trace }) => ({ ...ends(trace), ...statesOf(trace.layers.at(-1), units) }),
  chain: ({ layers }, { trace }) => ({ ...ends(trace), layers: layers.map((one, at) => ({ ...one, ...statesOf(trace.layers[at], one.units) })) }),
};

// A reading with no trace leaves it empty. `more` adds a caller's own changes, by a panel's kind.
export function refilled(scene, reading, more = {}) {
  if (!reading.trace) return { ...scene, layout: scene, reading: null };
  const { length } = reading.trace.rows;
  const fill = (spec) => ({ ...spec, length, ...CHANGES[spec.kind]?.(spec, reading), ...more[spec.kind] });
  return { ...scene, layout: scene, length, reading: reading.image, rest: reading.rest, lead: scene.lead.map(fill), rows: scene.rows.map((row) => row.map(fill)) };
}
