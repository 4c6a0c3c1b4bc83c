// The three cells as circuits, on a sheet 560 × 300. Names of values are those of
// network/arithmetic.py. A box is [x, y, label, value], a sign [x, y, symbol] and a wire
// [value, points]; a wire with no value carries a whole vector.

const STATE_BUS = 232;
const INPUT_BUS = 278;

// The two wires that rise into a block from the old state and from the input.
const feeds = (name, x) => [
  [`${name}_state`, [x - 16, STATE_BUS, x - 16, 188]],
  [`${name}_row`, [x + 16, INPUT_BUS, x + 16, 188]],
];

const rnn = (input, activation) => ({
  boxes: [
    [60, 70, "Old state", "old_hidden"],
    [60, 230, input],
    [215, 70, "Weighted", "hidden_state"],
    [215, 150, "Bias", "hidden_bias"],
    [215, 230, "Weighted", "hidden_row"],
    [510, 150, "New state", "hidden"],
  ],
  signs: [[330, 150, "+"], [408, 150, activation]],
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

const lstm = (input, activation) => ({
  boxes: [
    [45, 28, "Old cell", "old_memory"],
    [45, STATE_BUS - 2, "Old state", "old_hidden"],
    [45, INPUT_BUS, input],
    [130, 165, "Forget gate", "keep"],
    [224, 165, "Input gate", "write"],
    [318, 165, "Candidate", "candidate"],
    [412, 165, "Output gate", "show"],
    [514, 28, "New cell", "memory"],
    [514, 254, "New state", "hidden"],
  ],
  signs: [[130, 28, "×"], [271, 28, "+"], [271, 96, "×"], [514, 96, activation], [514, 165, "×"]],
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

const gru = (input) => ({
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

export const CIRCUITS = { rnn, lstm, gru };
export const GATE_VALUES = new Set(["keep", "write", "show", "recall", "renew"]);
