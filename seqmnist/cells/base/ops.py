"""All that a cell may do to arrays, besides + − × /, `@` and slicing.

NumPy supplies these in network/numpy_ops.py, and TensorFlow in training/tensor_ops.py.
So one step serves for reading, for training and for the gradient views.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Tensor = Any  # a NumPy array or a TensorFlow tensor
Step = TypeVar("Step")


class Ops(ABC):
    @abstractmethod
    def tanh(self, signal: Tensor) -> Tensor: ...

    @abstractmethod
    def relu(self, signal: Tensor) -> Tensor: ...

    @abstractmethod
    def softmax(self, scores: Tensor) -> Tensor:
        """Along the last axis."""

    @abstractmethod
    def mean(self, values: Tensor) -> Tensor:
        """Along the last axis, which is kept."""

    @abstractmethod
    def split(self, values: Tensor, parts: int) -> Sequence[Tensor]:
        """Along the last axis."""

    @abstractmethod
    def join(self, parts: Sequence[Tensor], axis: int) -> Tensor: ...

    @abstractmethod
    def reshape(self, values: Tensor, shape: Sequence[int]) -> Tensor: ...

    @abstractmethod
    def transpose(self, values: Tensor, axes: Sequence[int]) -> Tensor: ...

    @abstractmethod
    def weigh(self, rows: Tensor, matrix: Tensor) -> Tensor:
        """`rows @ matrix` for (time, batch, inputs), in one multiply."""

    @abstractmethod
    def loop(self, step: Callable[[Tensor, Step], Step], rows: Tensor, start: Step) -> Step:
        """Call `step(row, before)` for each row, and stack each field that it returns."""

    def activation(self, name: str) -> Callable[[Tensor], Tensor]:
        return {"tanh": self.tanh, "relu": self.relu}[name]

    def carried(self, written: Tensor) -> Tensor:
        """A cell with a state but no `loop` passes what it adds to that state through here, so
        that the gradient at the state can be seen.
        """
        return written

    def gate(self, name: str, signal: Tensor) -> Tensor:
        """The sigmoid, in a form that cannot overflow. An experiment can hold it, by `name`."""
        return 0.5 * self.tanh(0.5 * signal) + 0.5
