import { add, oneMinus, split, times, weigh } from "../network/vectors.js";

export const blocks = ["keep", "candidate"];

export function step({ gate }, weights, row, before) {
  const [z, candidate] = split(add(weigh(row, weights.input), weights.bias), 2);
  const keep = gate("keep", z);
  const renew = oneMinus(keep);
  const [kept, written] = [times(keep, before.hidden), times(renew, candidate)];
  return { keep, candidate, renew, kept, written, hidden: add(kept, written) };
}

export const circuit = (input) => ({
  shares: ["keep", "renew"],
  boxes: [
    [45, 40, "Old state", "old_hidden"],
    [45, 265, input],
    [170, 190, "Update gate", "keep"],
    [400, 190, "Candidate", "candidate"],
    [514, 40, "New state", "hidden"],
  ],
  signs: [[170, 40, "×"], [400, 40, "+"], [285, 115, "1 −"], [400, 115, "×"]],
  wires: [
    [null, [89, 265, 400, 265], "bus"],
    ["keep_row", [170, 265, 170, 213]],
    ["candidate_row", [400, 265, 400, 213]],
    ["old_hidden", [89, 40, 156, 40]],
    ["keep", [170, 168, 170, 54]],
    ["keep", [170, 115, 260, 115]],
    ["kept", [184, 40, 386, 40]],
    ["renew", [310, 115, 386, 115]],
    ["candidate", [400, 168, 400, 129]],
    ["written", [400, 101, 400, 54]],
    ["hidden", [414, 40, 470, 40]],
  ],
});
