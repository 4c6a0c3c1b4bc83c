// A network that reads in the browser, as network/trace.py does. scenes/portable.py describes it.
// An image is an array of rows, and a trace has an entry for each row that was read.
import { unpack } from "../dom.js";
import { add, range, relu, sigmoid, softmax, split, tanh, weigh } from "./vectors.js";

function arrayOf({ shape, values }) {
  return shape.length > 1 ? split(unpack(values), shape[0]) : unpack(values);
}

const arraysOf = (named) => Object.fromEntries(Object.entries(named).map(([name, array]) => [name, arrayOf(array)]));
const dense = (inputs, { weights, bias }) => add(weigh(inputs, weights), bias);

export const transposed = (image) => range(image[0].length).map((column) => image.map((row) => row[column]));

// Numbers from 0 to 1 that follow from a seed, by the Lehmer generator.
export function luck(seed) {
  let state = 1 + (((seed + 1) * 1234567) % 2147483646); // a small state would begin with a small number
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export class Network {
  static async of(described) {
    return new Network(described, await import(`../cells/${described.cell}.js`));
  }

  constructor({ layers, head, projection, ...facts }, cell) {
    Object.assign(this, facts, { cell, layers: layers.map(arraysOf), head: arraysOf(head) });
    this.projection = projection && arraysOf(projection);
  }

  // The image's lines in the order of reading, and then the delay's.
  sequenceOf(image) {
    const lines = this.byColumn ? transposed(image) : image;
    const chance = luck(0);
    const extra = range(this.delay).map(() => lines[0].map(() => Number(chance() < this.noise)));
    return [...(this.order?.map((line) => lines[line]) ?? lines), ...extra];
  }

  // `held` gives values for some gates, in every layer.
  read(rows, held = {}) {
    const trace = { rows: [], layers: this.layers.map(() => []), probabilities: [], held };
    for (const row of rows) this.takeIn(trace, row);
    return trace;
  }

  takeIn(trace, row) {
    const { settings } = this;
    const gate = (name, signal) => (name in trace.held ? signal.map(() => trace.held[name]) : sigmoid(signal));
    const ops = { gate, squash: settings.activation === "relu" ? relu : tanh, settings };
    let input = this.projection ? dense(row, this.projection) : row;
    trace.layers.forEach((earlier, layer) => {
      const before = earlier.at(-1) ?? { hidden: Array(settings.units).fill(0), memory: Array(settings.units).fill(0) };
      const step = this.cell.step(ops, this.layers[layer], input, before, earlier);
      earlier.push(Object.assign(step, { input, old_hidden: before.hidden, old_memory: before.memory }));
      input = step.hidden;
    });
    trace.rows.push(row);
    trace.probabilities.push(softmax(dense(input, this.head)));
  }
}
