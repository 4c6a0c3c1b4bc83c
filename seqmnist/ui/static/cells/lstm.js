import { ACTIVATIONS, INPUT_BUS, STATE_BUS, feeds } from "../circuit.js";
import { add, split, times, weigh } from "../network/vectors.js";

export const blocks = ["write", "keep", "candidate", "show"];

export function step({ gate, squash }, weights, row, before) {
  const [i, f, g, o] = split(add(weigh(row, weights.input), weigh(before.hidden, weights.recurrent), weights.bias), 4);
  const [write, keep, show, candidate] = [gate("write", i), gate("keep", f), gate("show", o), squash(g)];
  const [kept, written] = [times(keep, before.memory), times(write, candidate)];
  const memory = add(kept, written);
  const squashed = squash(memory);
  return { write, keep, candidate, show, kept, written, memory, squashed, hidden: times(show, squashed) };
}

export const circuit = (input, { activation }) => ({
  shares: ["keep", "write", "show"],
  boxes: [
    [45, 28, "Old cell state", "old_memory"],
    [45, STATE_BUS - 2, "Old state", "old_hidden"],
    [45, INPUT_BUS, input],
    [130, 165, "Forget gate", "keep"],
    [224, 165, "Input gate", "write"],
    [318, 165, "Candidate", "candidate"],
    [412, 165, "Output gate", "show"],
    [514, 28, "New cell state", "memory"],
    [514, 254, "New state", "hidden"],
  ],
  signs: [[130, 28, "×"], [271, 28, "+"], [271, 96, "×"], [514, 96, ACTIVATIONS[activation]], [514, 165, "×"]],
  wires: [
    [null, [89, STATE_BUS, 396, STATE_BUS], "bus"],
    [null, [89, INPUT_BUS, 428, INPUT_BUS], "bus"],
    ...feeds("keep", 130), ...feeds("write", 224), ...feeds("candidate", 318), ...feeds("show", 412),
    ["old_memory", [89, 28, 116, 28]],
    ["keep", [130, 143, 130, 42]],
    ["kept", [144, 28, 257, 28]],
    ["write", [224, 143, 224, 96, 257, 96]],
    ["candidate", [318, 143, 318, 96, 285, 96]],
    ["written", [271, 82, 271, 42]],
    ["memory", [285, 28, 470, 28]],
    ["memory", [514, 50, 514, 82]],
    ["squashed", [514, 110, 514, 151]],
    ["show", [456, 165, 500, 165]],
    ["hidden", [514, 179, 514, 232]],
  ],
});
