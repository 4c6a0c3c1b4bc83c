"""The simple recurrent network (Elman, 1990)."""

from dataclasses import dataclass
from typing import NamedTuple

from seqmnist.cells.base.cell import Equation, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.recurrent import Classic


class Step(NamedTuple):
    hidden: Tensor


@dataclass(frozen=True)
class Rnn(Classic):
    title, place, colour = "RNN", 1, "#d99a00"
    about = "A simple RNN overwrites its whole state at every row."
    inside_guide = (
        "A simple RNN works out its whole state anew at every row: from the input, x, and the "
        "old state, h, with learned weights W, U and b."
    )
    record, blocks, keras_class = Step, ("hidden",), "SimpleRNN"
    letters = {"hidden": "h"}

    def step(self, ops: Ops, weights: Weights, row: Tensor, before: Step) -> Step:
        squash = ops.activation(self.activation)
        return Step(squash(row @ weights.input + before.hidden @ weights.recurrent + weights.bias))

    def equations(self) -> list[Equation]:
        return [self.block_equation("hidden")]


CELL = Rnn
