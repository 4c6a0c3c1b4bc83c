"""What every cell declares. docs/architecture.md says how to add one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, NamedTuple

from seqmnist.arrays import Array
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.starts import Weight

Weights = Any  # has an array for each name in `Cell.weights`
Steps = Any  # a NamedTuple of (time, batch, ...) arrays, with `hidden` among them


class Tape(NamedTuple):
    """How the player shows one field of a cell's steps."""

    title: str
    scale: Literal["signed", "gate", "own"] = "signed"  # "own" is drawn by the cell's JS file
    note: str = ""


class Equation(NamedTuple):
    name: str
    notation: str  # as in a textbook; `_z` is a subscript
    in_numbers: str  # braces name entries of `Cell.unit_values`


@dataclass(frozen=True)
class Cell(ABC):
    """One layer. A subclass's further fields name the settings of `Recipe` that it uses."""

    inputs: int
    units: int
    length: int  # rows in training
    is_first: bool
    init: str

    title: ClassVar[str]
    place: ClassVar[int]  # in lists: the order in which a course meets them
    colour: ClassVar[str]
    about: ClassVar[str]  # on Train
    start_settings: ClassVar[tuple[str, ...]] = ()  # those of its own that only `weights` uses
    layers_needed: ClassVar[int] = 1  # to read well
    can_be_padded: ClassVar[bool] = False  # whether a unit with no weights changes nothing
    headline: ClassVar[str]  # on Draw: how it reads
    reading_guide: ClassVar[str]  # what to look for in the player
    inside_guide: ClassVar[str]  # and in its diagram and equations
    gates: ClassVar[Mapping[str, Tape]] = {}
    states: ClassVar[Mapping[str, Tape]]  # what the player always shows, the most telling last
    workings: ClassVar[Mapping[str, Tape]] = {}  # what Inside adds, besides the gates

    @classmethod
    def own_settings(cls) -> list[str]:
        return [field.name for field in fields(cls)[len(fields(Cell)) :]]

    @classmethod
    def tapes(cls) -> dict[str, Tape]:
        """By field. `hidden` is always among them."""
        return {**cls.gates, **cls.states, **cls.workings}

    @abstractmethod
    def weights(self) -> dict[str, Weight]:
        """In the order in which `keras_lines` makes them. Stored runs hold these names."""

    @abstractmethod
    def read(self, ops: Ops, weights: Weights, rows: Tensor) -> Steps:
        """All that it computes from (time, batch, inputs) rows. No row may see a later one."""

    @abstractmethod
    def equations(self) -> list[Equation]: ...

    @abstractmethod
    def unit_values(
        self, weights: Weights, rows: Array, steps: Steps, unit: int
    ) -> dict[str, Array]:
        """One unit's (time,) numbers for the equations and the diagram, from one sequence."""

    @abstractmethod
    def keras_lines(self) -> str:
        """Python that turns `x` into this layer's output, with stock `layers`, and `np`."""

    @property
    def footprint(self) -> int:
        """The memory that a row takes in training, as the units of an LSTM that takes as much."""
        return self.units

    @property
    def work(self) -> int:
        """The time that a row takes, as the weights of a classic cell that takes as long."""
        return 2 * self.size

    @property
    def size(self) -> int:
        return sum(math.prod(weight.shape) for weight in self.weights().values())
