// The hidden state as a picture, by the fit that network/read_out.py has made.
import { clamp, unpack } from "../dom.js";
import { add, join, split, weigh } from "./vectors.js";

// The lines of an array that was sent at half the size: each as whole numbers, with its own scale.
function linesOf({ values, scales }) {
  const each = unpack(scales);
  return split(Float32Array.from(unpack(values, Int16Array)), each.length).map((line, at) => line.map((value) => value * each[at]));
}

export class ReadOut {
  constructor({ examples, largest, mean, axes, centres, weights, funnel }) {
    Object.assign(this, { examples, largest, mean: unpack(mean), axes: linesOf(axes), weights: linesOf(weights) });
    this.centres = linesOf(centres);
    this.funnel = funnel && linesOf(funnel);
  }

  // Only the row on show is worked out: all 28 would cost far more than the reading itself.
  foundIn(trace) {
    const pictureAt = (row) => {
      const state = join(trace.layers.map((steps) => steps[row].hidden)).map((value) => clamp(value, -this.largest, this.largest) || 0);
      const features = (this.funnel ? weigh(state, this.funnel) : state).map((value, at) => value - this.centres[row][at]);
      const components = weigh(features, this.weights.slice(row * features.length, (row + 1) * features.length));
      return new Uint8ClampedArray(weigh(components, this.axes).map((value, at) => 255 * (value + this.mean[at])));
    };
    return { examples: this.examples, pictureAt, count: trace.rows.length };
  }
}
