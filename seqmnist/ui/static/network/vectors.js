// The arithmetic that a cell's step is written in. A matrix has a line for each number that comes
// in. Results are plain arrays, which are many times quicker to make than typed ones.

let sums = new Float64Array(0);

// vector @ matrix, which is nearly all of a reading's time.
export function weigh(vector, matrix) {
  const width = matrix[0].length;
  if (sums.length < width) sums = new Float64Array(width);
  const own = sums.fill(0, 0, width);
  for (let from = 0; from < matrix.length; from++) {
    const value = vector[from];
    const line = matrix[from];
    if (value !== 0) for (let to = 0; to < width; to++) own[to] += value * line[to];
  }
  const found = [];
  for (let to = 0; to < width; to++) found.push(Math.fround(own[to])); // it overflows where NumPy does
  return found;
}

export const add = (...vectors) => vectors.reduce((a, b) => a.map((value, at) => value + b[at]));
export const times = (a, b) => a.map((value, at) => value * b[at]);
export const oneMinus = (vector) => vector.map((value) => 1 - value);
export const relu = (vector) => vector.map((value) => Math.max(value, 0));
export const tanh = (vector) => vector.map((value) => 1 - 2 / (Math.exp(2 * value) + 1));
export const sigmoid = (vector) => vector.map((value) => 1 / (1 + Math.exp(-value)));

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const range = (count) => [...Array(count).keys()];
export const argmax = (values) => Math.max(values.indexOf(most(values)), 0);
// The places of the values, from the largest down.
export const ranking = (values) => range(values.length).sort((a, b) => values[b] - values[a]);

export function quantile(values, share) {
  const [sorted, at] = [Float64Array.from(values).sort(), share * (values.length - 1)];
  return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
}

export function split(vector, parts) {
  const width = vector.length / parts;
  return range(parts).map((part) => vector.slice(part * width, (part + 1) * width));
}

export function join(vectors) {
  const joined = new Float32Array(vectors.length * vectors[0].length);
  vectors.forEach((vector, at) => joined.set(vector, at * vector.length));
  return joined;
}

export function softmax(scores) {
  // An unbounded ReLU state can overflow; such a network then favours no class.
  const top = most(scores);
  const odds = scores.every(Number.isFinite) ? scores.map((score) => Math.exp(score - top)) : scores.map(() => 1);
  const total = sum(odds);
  return odds.map((one) => one / total);
}
