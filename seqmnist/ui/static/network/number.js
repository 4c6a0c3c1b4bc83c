// What a number reader's calls amount to, as in tasks/numbers.py and network/number.py.
import { add, argmax, sum } from "./vectors.js";
import { verdictOf } from "./verdict.js";

export const SIGN = 10; // the class of a mark that is no digit. The one after it is "nothing".
const SAID_FOR = 3; // columns
const FAINTEST = 0.02;
const PLAINLY_NO_DIGIT = 0.9;
const PERHAPS_NO_DIGIT = 0.25;

// The three columns that say most are one call, with one to each side for bad timing, and so on.
function callsIn(probabilities) {
  const silence = Array(SIGN + 1).fill(0);
  const left = [silence, silence, ...probabilities.map((one) => one.slice(0, SIGN + 1)), silence, silence];
  const [loudness, calls] = [left.map(sum), []];
  for (;;) {
    const heard = loudness.map((_, at) => sum(loudness.slice(Math.max(at - 1, 0), at + 2)));
    if (!(heard[argmax(heard)] > FAINTEST * SAID_FOR)) return calls.sort((a, b) => a.column - b.column);
    const at = Math.min(Math.max(argmax(heard), 2), left.length - 3);
    const said = add(...left.slice(at - 1, at + 2)).map((share) => share + 1e-9);
    const strength = Math.min(sum(loudness.slice(at - 2, at + 3)) / SAID_FOR, 1);
    calls.push({ column: at - 2, strength, shares: said.map((share) => share / sum(said)) });
    left.fill(silence, at - 2, at + 3);
    loudness.fill(0, at - 2, at + 3);
  }
}

export function numberOf(probabilities) {
  const calls = callsIn(probabilities);
  const made = calls.filter(({ strength }) => strength >= 0.5);
  const others = made.filter(({ shares }) => shares[SIGN] > PLAINLY_NO_DIGIT);
  const said = made.filter((call) => !others.includes(call));
  // A faint call may be a digit that it has missed, which casts doubt on the nearest one.
  const weights = said.map(({ strength }) => strength);
  for (const faint of calls.filter((call) => said.length && !made.includes(call))) {
    weights[argmax(said.map(({ column }) => -Math.abs(column - faint.column)))] *= 1 - faint.strength;
  }
  const digits = said.map(({ column, shares }, at) => ({
    ...verdictOf([shares.slice(0, SIGN).map((share) => share * weights[at])]),
    column,
    doubted: others.length > 0 || shares[SIGN] > PERHAPS_NO_DIGIT,
  }));
  const marks = [...digits, ...others.map(({ column }) => ({ column, best: SIGN }))].sort((a, b) => a.column - b.column);
  const mayBeNoDigit = !digits.length || digits.some(({ doubted }) => doubted);
  return {
    digits,
    marks,
    // With none, it is the digit that it said most of.
    text: digits.length ? marks.map(({ best }) => (best === SIGN ? "?" : best)).join("") : `${argmax(add(...probabilities).slice(0, SIGN))}`,
    confidence: digits.reduce((all, { confidence }) => all * confidence, Math.min(digits.length, 1)),
    isSeveral: digits.length > 0 && marks.length > 1,
    mayBeNoDigit,
    unsure: mayBeNoDigit || digits.some(({ isTorn }) => isTorn),
  };
}
