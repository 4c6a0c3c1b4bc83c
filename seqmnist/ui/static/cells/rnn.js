import { ACTIVATIONS } from "../circuit.js";
import { add, weigh } from "../network/vectors.js";

export const blocks = ["hidden"];

export const step = ({ squash }, weights, row, before) => ({
  hidden: squash(add(weigh(row, weights.input), weigh(before.hidden, weights.recurrent), weights.bias)),
});

export const circuit = (input, { activation }) => ({
  boxes: [
    [60, 70, "Old state", "old_hidden"],
    [60, 230, input],
    [215, 70, "Weighted", "hidden_state"],
    [215, 150, "Bias", "hidden_bias"],
    [215, 230, "Weighted", "hidden_row"],
    [510, 150, "New state", "hidden"],
  ],
  signs: [[330, 150, "+"], [408, 150, ACTIVATIONS[activation]]],
  wires: [
    [null, [104, 70, 171, 70]],
    [null, [104, 230, 171, 230]],
    ["hidden_state", [259, 70, 330, 70, 330, 136]],
    ["hidden_bias", [259, 150, 316, 150]],
    ["hidden_row", [259, 230, 330, 230, 330, 164]],
    ["hidden_sum", [344, 150, 383, 150]],
    ["hidden", [433, 150, 466, 150]],
  ],
});
