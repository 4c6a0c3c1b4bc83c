"""Cells that carry a state of fixed size from row to row, and so read rows of any number."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Cell, Equation, Steps, Tape, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.starts import Weight, glorot, orthogonal, zeros

ACTIVATION_TITLES = {"tanh": "tanh", "relu": "ReLU"}


def previous(values: Array) -> Array:
    """What each row inherited: zeros, then the values of the row before."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])


@dataclass(frozen=True)
class Recurrent(Cell):
    """Its `input` matrix has a block of columns for each name in `blocks`."""

    blocks: ClassVar[tuple[str, ...]]  # in Keras's order

    states: ClassVar[Mapping[str, Tape]] = {"hidden": Tape("Hidden state")}
    can_be_padded = True
    headline = "A recurrent network reads one row at a time, and must remember the rest"
    reading_guide = (
        "All that it remembers is its **hidden state**: a short list of numbers. Each row changes "
        "those numbers, and they go round to meet the next."
    )

    @property
    def width(self) -> int:
        return len(self.blocks) * self.units

    def block_title(self, block: str) -> str:
        return self.tapes().get(block, Tape(block.capitalize())).title

    def terms(self, weights: Weights, rows: Array, steps: Steps) -> dict[str, Array]:
        """The parts that are added up in every block. Each is (time, width) or (width,)."""
        return {"row": rows @ weights.input, "bias": weights.bias}

    def unit_values(
        self, weights: Weights, rows: Array, steps: Steps, unit: int
    ) -> dict[str, Array]:
        """Each field, also as `old_…`, and for each block its terms and their `…_sum`."""
        found = {name: values[:, unit] for name, values in steps._asdict().items()}
        found |= {f"old_{name}": previous(found[name]) for name in self.states}
        terms = self.terms(weights, rows, steps)
        for block, name in enumerate(self.blocks):
            column, each_row = block * self.units + unit, np.ones(len(rows))
            own = {f"{name}_{term}": each_row * terms[term][..., column] for term in terms}
            found |= own | {f"{name}_sum": np.sum(list(own.values()), axis=0)}
        return found


@dataclass(frozen=True)
class Gated(Recurrent):
    """Its block called `keep` is a gate that keeps the old state."""

    gate_start: str

    start_settings: ClassVar[tuple[str, ...]] = ("gate_start",)
    spread_signs: ClassVar[Mapping[str, int]] = {"keep": 1}  # which blocks get the spread biases

    def starting_biases(self, rng: Generator) -> Array:
        """(width,). Spread is Tallec and Ollivier's chrono start (2018): with a bias of log u, a
        unit keeps u / (1 + u) of its state at each row, and so remembers for about u rows.
        """
        if self.gate_start == "keras":
            return np.zeros(self.width)
        return np.outer(self._signs, np.log(rng.uniform(1, self.length - 1, self.units))).ravel()

    def keep_biases(self, weights: Weights) -> Array:
        """(units,), as a view. Where a gate has two biases, the other starts at zero."""
        biases: Array = weights.bias.reshape(-1, self.units)[self.blocks.index("keep")]
        return biases

    def spread_in_keras(self) -> str:
        """Python for the same (width,) biases."""
        keep = f"np.log(np.random.uniform(1, {self.length - 1}, {self.units}))"
        return f"np.outer({self._signs}, {keep}).ravel()"

    @property
    def _signs(self) -> list[int]:
        return [self.spread_signs.get(block, 0) for block in self.blocks]


@dataclass(frozen=True)
class Classic(Recurrent):
    """Every block sees the row and the old hidden state, so the rows must go in one by one."""

    activation: str

    record: ClassVar[Any]  # the NamedTuple that a step returns; each field is (batch, units)
    keras_class: ClassVar[str]

    letters: ClassVar[Mapping[str, str]]  # each block's, in the equations

    inside_guide = (
        "A **gate** lets from 0 (shut) to 1 (open) of a signal through. The **candidate** is what "
        "the cell would like to store. Both come from the input, x, and the old state, h, through "
        "learned weights W, U and b."
    )

    @abstractmethod
    def step(self, ops: Ops, weights: Weights, row: Tensor, before: Any) -> Steps: ...

    def read(self, ops: Ops, weights: Weights, rows: Tensor) -> Steps:
        nothing = np.zeros((rows.shape[1], self.units), np.float32)
        start = self.record(*[nothing] * len(self.record._fields))
        return ops.loop(partial(self.step, ops, weights), rows, start)

    def weights(self) -> dict[str, Weight]:
        start = orthogonal if self.init == "keras" else glorot
        return {
            "input": Weight((self.inputs, self.width), glorot),
            "recurrent": Weight((self.units, self.width), start),
            "bias": Weight((self.width,), zeros),
        }

    def terms(self, weights: Weights, rows: Array, steps: Steps) -> dict[str, Array]:
        from_state = previous(steps.hidden) @ weights.recurrent
        return super().terms(weights, rows, steps) | {"state": from_state}

    @property
    def work(self) -> int:
        return self.size

    @property
    def activation_title(self) -> str:
        return ACTIVATION_TITLES[self.activation]

    def block_equation(self, block: str) -> Equation:
        function = "σ" if block in self.gates else self.activation_title
        terms = f"{{{block}_row}} + {{{block}_state}} + {{{block}_bias}}"
        letter = self.letters[block]
        own = f"_{letter}" if len(self.blocks) > 1 else ""
        return Equation(
            self.block_title(block),
            f"{letter}ₜ = {function}(W{own}xₜ + U{own}hₜ₋₁ + b{own})",
            f"{function}({terms}) = {function}({{{block}_sum}}) = {{{block}}}",
        )

    def keras_options(self) -> list[str]:
        start = ['recurrent_initializer="glorot_uniform"'] if self.init != "keras" else []
        return [str(self.units), f'activation="{self.activation}"', *start]

    def keras_lines(self) -> str:
        options = "".join(f"    {option},\n" for option in self.keras_options())
        return f"x = layers.{self.keras_class}(\n{options}    return_sequences=True,\n)(x)"
