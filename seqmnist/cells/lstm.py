"""Long short-term memory (Hochreiter and Schmidhuber, 1997), with the later forget gate."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Equation, Tape, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.recurrent import Classic, Gated
from seqmnist.cells.base.starts import Weight


class Step(NamedTuple):
    write: Tensor  # the input gate
    keep: Tensor  # the forget gate
    candidate: Tensor
    show: Tensor  # the output gate
    kept: Tensor
    written: Tensor
    memory: Tensor  # the cell state
    squashed: Tensor
    hidden: Tensor


@dataclass(frozen=True)
class Lstm(Classic, Gated):
    forget_bias: float

    title, place, colour = "LSTM", 2, "#b552b0"
    about = "An LSTM has three gates that guard a store of its own."
    start_settings = ("gate_start", "forget_bias")
    spread_signs = {"keep": 1, "write": -1}
    reading_guide = (
        "It remembers in lists of numbers, which each row changes and which go round to meet the "
        "next: its **hidden state**, and a private **cell state** behind that."
    )
    record, blocks, keras_class = Step, ("write", "keep", "candidate", "show"), "LSTM"
    letters = {"keep": "f", "write": "i", "candidate": "g", "show": "o"}
    gates = {
        "keep": Tape("Forget gate", "gate", "Open, the cell state is kept. Shut, it is wiped."),
        "write": Tape("Input gate", "gate", "Open, the candidate is added to the cell state."),
        "show": Tape("Output gate", "gate", "Open, the cell state shows in the hidden state."),
    }
    states = {"memory": Tape("Cell state"), **Classic.states}

    def step(self, ops: Ops, weights: Weights, row: Tensor, before: Step) -> Step:
        squash = ops.activation(self.activation)
        signal = row @ weights.input + before.hidden @ weights.recurrent + weights.bias
        i, f, g, o = ops.split(signal, 4)
        write, keep, show = ops.gate("write", i), ops.gate("keep", f), ops.gate("show", o)
        candidate = squash(g)
        kept, written = keep * before.memory, write * candidate
        memory = kept + written
        squashed = squash(memory)
        hidden = show * squashed
        return Step(write, keep, candidate, show, kept, written, memory, squashed, hidden)

    def weights(self) -> dict[str, Weight]:
        bias = Weight((self.width,), lambda _, rng: self.starting_biases(rng))
        return super().weights() | {"bias": bias}

    def starting_biases(self, rng: Generator) -> Array:
        if self.gate_start == "spread":
            return super().starting_biases(rng)
        return np.repeat([0, self.forget_bias, 0, 0], self.units)

    def equations(self) -> list[Equation]:
        return [
            self.block_equation("keep"),
            self.block_equation("write"),
            self.block_equation("candidate"),
            Equation(
                "Cell state",
                "cₜ = fₜ × cₜ₋₁ + iₜ × gₜ",
                "{keep} × {old_memory} + {write} × {candidate} = {memory}",
            ),
            self.block_equation("show"),
            Equation(
                "Hidden state",
                f"hₜ = oₜ × {self.activation_title}(cₜ)",
                "{show} × " + self.activation_title + "({memory}) = {hidden}",
            ),
        ]

    def keras_options(self) -> list[str]:
        start = f"np.repeat([0.0, {self.forget_bias}, 0.0, 0.0], {self.units})"
        if self.gate_start == "spread":
            start = self.spread_in_keras()
        elif self.forget_bias == 1:  # as Keras has it
            return super().keras_options()
        own = ["unit_forget_bias=False", f"bias_initializer=lambda shape, dtype: {start}"]
        return super().keras_options() + own


CELL = Lstm
