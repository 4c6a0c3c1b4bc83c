"""The gated recurrent unit (Cho and others, 2014), with the reset gate where Keras has it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Equation, Tape, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.recurrent import Classic, Gated
from seqmnist.cells.base.starts import Weight


class Step(NamedTuple):
    keep: Tensor  # the update gate
    recall: Tensor  # the reset gate
    recalled: Tensor  # what the old state offers the candidate, before the reset gate
    candidate: Tensor
    renew: Tensor
    kept: Tensor
    written: Tensor
    hidden: Tensor


@dataclass(frozen=True)
class Gru(Classic, Gated):
    title, place, colour = "GRU", 3, "#12a182"
    about = "A GRU has two gates that choose what to keep."
    record, blocks, keras_class = Step, ("keep", "recall", "candidate"), "GRU"
    letters = {"keep": "z", "recall": "r"}
    gates = {
        "keep": Tape(
            "Update gate", "gate", "Open, the old state is kept. Shut, the candidate replaces it."
        ),
        "recall": Tape("Reset gate", "gate", "Open, the candidate may draw on the old state."),
    }

    def step(self, ops: Ops, weights: Weights, row: Tensor, before: Step) -> Step:
        squash = ops.activation(self.activation)
        row_z, row_r, seen = ops.split(row @ weights.input + weights.bias[0], 3)
        old_z, old_r, recalled = ops.split(before.hidden @ weights.recurrent + weights.bias[1], 3)
        keep, recall = ops.gate("keep", row_z + old_z), ops.gate("recall", row_r + old_r)
        candidate = squash(seen + recall * recalled)
        renew = 1 - keep
        kept, written = keep * before.hidden, renew * candidate
        return Step(keep, recall, recalled, candidate, renew, kept, written, hidden=kept + written)

    def weights(self) -> dict[str, Weight]:
        """There is a bias for the row's part, and one for the old state's."""
        bias = Weight((2, self.width), lambda _, rng: np.outer([1, 0], self.starting_biases(rng)))
        return super().weights() | {"bias": bias}

    def terms(self, weights: Weights, rows: Array, steps: Step) -> dict[str, Array]:
        """The candidate gets the state's part, its bias included, through the reset gate."""
        found, candidate = super().terms(weights, rows, steps), slice(2 * self.units, None)
        found["bias"] = weights.bias.sum(axis=0)
        found["bias"][candidate] = weights.bias[0, candidate]
        found["state"][:, candidate] = steps.recall * steps.recalled
        return found

    def equations(self) -> list[Equation]:
        squash = self.activation_title
        return [
            self.block_equation("keep"),
            self.block_equation("recall"),
            Equation(
                "Candidate",
                f"gₜ = {squash}(W_gxₜ + rₜ × (U_ghₜ₋₁ + b_u) + b_g)",
                squash
                + "({candidate_row} + {recall} × {recalled} + {candidate_bias}) = {candidate}",
            ),
            Equation(
                "Hidden state",
                "hₜ = zₜ × hₜ₋₁ + (1 − zₜ) × gₜ",
                "{keep} × {old_hidden} + {renew} × {candidate} = {hidden}",
            ),
        ]

    def keras_options(self) -> list[str]:
        spread = f"bias_initializer=lambda shape, dtype: np.outer([1, 0], {self.spread_in_keras()})"
        return super().keras_options() + [spread] * (self.gate_start == "spread")


CELL = Gru
