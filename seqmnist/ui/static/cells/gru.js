import { INPUT_BUS, STATE_BUS, feeds } from "../circuit.js";
import { usualTerms } from "../network/units.js";
import { add, oneMinus, split, times, weigh } from "../network/vectors.js";

export const blocks = ["keep", "recall", "candidate"];

export function step({ gate, squash }, weights, row, before) {
  const [rowZ, rowR, seen] = split(add(weigh(row, weights.input), weights.bias[0]), 3);
  const [oldZ, oldR, recalled] = split(add(weigh(before.hidden, weights.recurrent), weights.bias[1]), 3);
  const [keep, recall] = [gate("keep", add(rowZ, oldZ)), gate("recall", add(rowR, oldR))];
  const [candidate, renew] = [squash(add(seen, times(recall, recalled))), oneMinus(keep)];
  const [kept, written] = [times(keep, before.hidden), times(renew, candidate)];
  return { keep, recall, recalled, candidate, renew, kept, written, hidden: add(kept, written) };
}

// The candidate gets the state's part, its bias included, through the reset gate.
export function terms(weights, now) {
  const { row, state } = usualTerms(weights, now);
  const withCandidate = (gates, candidate) => [...gates.slice(0, -candidate.length), ...candidate];
  return {
    row,
    state: withCandidate(state, times(now.recall, now.recalled)),
    bias: withCandidate(add(...weights.bias), split(weights.bias[0], 3)[2]),
  };
}

export const circuit = (input) => ({
  shares: ["keep", "recall", "renew"],
  boxes: [
    [45, STATE_BUS - 2, "Old state", "old_hidden"],
    [45, INPUT_BUS, input],
    [140, 165, "Update gate", "keep"],
    [250, 165, "Reset gate", "recall"],
    [420, 165, "Candidate", "candidate"],
    [514, 28, "New state", "hidden"],
  ],
  signs: [[140, 28, "×"], [420, 28, "+"], [280, 96, "1 −"], [420, 96, "×"], [335, 165, "×"]],
  wires: [
    [null, [89, STATE_BUS, 335, STATE_BUS], "bus"],
    [null, [89, INPUT_BUS, 420, INPUT_BUS], "bus"],
    ...feeds("keep", 140), ...feeds("recall", 250),
    ["old_hidden", [45, 208, 45, 28, 126, 28]],
    ["keep", [140, 143, 140, 42]],
    ["keep", [140, 96, 255, 96]],
    ["kept", [154, 28, 406, 28]],
    ["renew", [305, 96, 406, 96]],
    ["recall", [294, 165, 321, 165]],
    ["recalled", [335, STATE_BUS, 335, 179]],
    ["candidate_state", [349, 165, 376, 165]],
    ["candidate_row", [420, INPUT_BUS, 420, 188]],
    ["candidate", [420, 143, 420, 110]],
    ["written", [420, 82, 420, 42]],
    ["hidden", [434, 28, 470, 28]],
  ],
});
