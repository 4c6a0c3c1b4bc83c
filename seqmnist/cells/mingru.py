"""minGRU (Feng, Tung, Ahmed, Bengio and Hajimirsadeghi: "Were RNNs All We Needed?", 2024).

The equations and the parallel scan are the paper's, with its linear candidate. Its gate z is
our 1 − keep, so that an open gate keeps the old state in every cell here. Its experiments run
the scan on logarithms, which needs a positive candidate; rows as few as ours do without.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Equation, Tape, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.recurrent import Gated
from seqmnist.cells.base.starts import Weight, glorot


class Step(NamedTuple):
    keep: Tensor  # the update gate
    candidate: Tensor
    renew: Tensor
    written: Tensor
    hidden: Tensor


def scan(ops: Ops, keep: Tensor, written: Tensor) -> Tensor:
    """hidden = keep × the hidden before + written, at every row, with no loop over the rows.

    Two such steps in a row are one step of the same form. So each round halves the sequence.
    """
    time, batch, units = keep.shape
    if time == 1:
        return written
    if time % 2:  # any row will do to complete the last pair, since no earlier one sees it
        return scan(ops, ops.join([keep, keep[:1]], 0), ops.join([written, written[:1]], 0))[:-1]

    def in_pairs(values: Tensor) -> tuple[Tensor, Tensor]:
        pairs = ops.reshape(values, (time // 2, 2, batch, units))
        return pairs[:, 0], pairs[:, 1]

    (keep_1, keep_2), (written_1, written_2) = in_pairs(keep), in_pairs(written)
    seconds = scan(ops, keep_2 * keep_1, keep_2 * written_1 + written_2)
    before = ops.join([np.zeros((1, batch, units), np.float32), seconds[:-1]], 0)
    firsts = keep_1 * before + written_1
    return ops.reshape(ops.join([firsts, seconds], 1), (time, batch, units))


@dataclass(frozen=True)
class MinGru(Gated):
    title, place, colour = "minGRU", 4, "#2b7de0"
    about = "A minGRU's gate sees only the row, so all rows can be trained in parallel."
    layers_needed = 2
    inside_guide = (
        "A **gate** lets from 0 (shut) to 1 (open) of a signal through. The **candidate** is what "
        "the cell would like to store. Unlike a GRU's, both come from the input, x, alone. So a "
        "unit can only blend what it is offered, and the next layer puts units together."
    )
    blocks = ("keep", "candidate")
    gates = {
        "keep": Tape(
            "Update gate", "gate", "Open, the old state is kept. Shut, the candidate replaces it."
        )
    }

    def read(self, ops: Ops, weights: Weights, rows: Tensor) -> Step:
        z, candidate = ops.split(ops.weigh(rows, weights.input) + weights.bias, 2)
        keep = ops.gate("keep", z)
        renew = 1 - keep
        written = ops.carried(renew * candidate)
        return Step(keep, candidate, renew, written, hidden=scan(ops, keep, written))

    def weights(self) -> dict[str, Weight]:
        return {
            "input": Weight((self.inputs, self.width), glorot),
            "bias": Weight((self.width,), lambda _, rng: self.starting_biases(rng)),
        }

    def unit_values(
        self, weights: Weights, rows: Array, steps: Step, unit: int
    ) -> dict[str, Array]:
        found = super().unit_values(weights, rows, steps, unit)
        return found | {"kept": found["keep"] * found["old_hidden"]}

    def equations(self) -> list[Equation]:
        return [
            Equation(
                "Update gate",
                "zₜ = σ(W_zxₜ + b_z)",
                "σ({keep_row} + {keep_bias}) = σ({keep_sum}) = {keep}",
            ),
            Equation(
                "Candidate", "gₜ = W_gxₜ + b_g", "{candidate_row} + {candidate_bias} = {candidate}"
            ),
            Equation(
                "Hidden state",
                "hₜ = zₜ × hₜ₋₁ + (1 − zₜ) × gₜ",
                "{keep} × {old_hidden} + {renew} × {candidate} = {hidden}",
            ),
        ]

    def keras_lines(self) -> str:
        units, start = self.units, ""
        if self.gate_start == "spread":
            start = f", bias_initializer=lambda shape, dtype: {self.spread_in_keras()}"
        return f"""\
x = layers.Dense({self.width}{start})(x)  # the gate's signal, and the candidate
# A frozen GRU does the blend: it passes those two through, and has no recurrent weights.
blend = layers.GRU({units}, activation=None, use_bias=False, return_sequences=True, trainable=False)
x = blend(x)
passing = np.delete(np.eye({3 * units}), np.s_[{units}:{2 * units}], axis=0)
blend.set_weights([passing, np.zeros(({units}, {3 * units}))])"""


CELL = MinGru
