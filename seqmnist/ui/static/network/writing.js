// A network writes by picking each next row by its chance, as in tasks/writing.py.
import { argmax, most, range, sum } from "./vectors.js";

// The temperature waits for the first ink. Before that, a low one would favour blank rows.
export function chancesAfter({ rows, probabilities }, row, temperature) {
  const power = rows.slice(0, row + 1).some((pixels) => most(pixels) > 0) ? 1 / temperature : 1;
  const top = most(probabilities[row]);
  const odds = Array.from(probabilities[row], (probability) => (probability / top) ** power);
  const total = sum(odds);
  return odds.map((one) => one / total);
}

export const nearestToken = (tokens, row) => argmax(tokens.map((token) => -sum(token.map((value, at) => (value - row[at]) ** 2))));

// The traces of several endings. With no top, they start with a blank row, as MNIST's digits do.
export function endingsOf(network, tokens, top, { count, temperature, chance }) {
  const start = network.read(top.length ? top : [tokens[0]]);
  return range(count).map(() => {
    const trace = structuredClone(start);
    while (trace.rows.length < network.order.length) {
      let left = chance();
      const chances = chancesAfter(trace, trace.rows.length - 1, temperature);
      network.takeIn(trace, tokens.at(chances.findIndex((one) => (left -= one) <= 0)));
    }
    return trace;
  });
}
