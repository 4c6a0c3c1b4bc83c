// A network's final answer, as in network/verdict.py.
import { argmax, most, range, ranking } from "./vectors.js";

const UNSURE_BELOW = 0.8;

export function verdictOf(probabilities) {
  const final = probabilities.at(-1);
  const [best, runnerUp] = ranking(final);
  const settledRow = probabilities.map(argmax).findLastIndex((guess) => guess !== best) + 2;
  const confidence = final[best];
  return { best, confidence, runnerUp, runnerUpConfidence: final[runnerUp], settledRow, isTorn: confidence < UNSURE_BELOW };
}

// The row at which a still picture says most: one with ink in it and more to come, but not
// before the guess has settled.
export function restingRow({ rows, probabilities }, lines) {
  const peaks = rows.slice(0, lines).map(most);
  const inked = range(lines).filter((row) => peaks[row] >= most(peaks) / 2);
  const { settledRow } = verdictOf(probabilities);
  const settled = inked.filter((row) => row < settledRow - 1).length;
  return inked[Math.min(Math.max(inked.length >> 1, settled), inked.length - 1)];
}
