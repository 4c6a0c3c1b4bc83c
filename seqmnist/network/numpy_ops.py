"""A cell's operations in NumPy, by way of autograd, so that a reading can be differentiated."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import isbox

from seqmnist.cells.base.ops import Ops, Tensor

# The slope at zero is zero, as in training. That of autograd's own `maximum` is a half.
_relu = primitive(lambda signal: np.maximum(signal, 0))
defvjp(_relu, lambda output, signal: lambda gradient: gradient * (output > 0))


def _stacked(values: Sequence[Tensor]) -> Tensor:
    """autograd's own takes a fifth of a reading's time, so it is kept for gradients."""
    return anp.stack(values) if any(map(isbox, values)) else np.array(values)


@dataclass(frozen=True)
class NumpyOps(Ops):
    recorded: bool = True  # else a loop gives `hidden` alone, in a fraction of the memory
    held: Mapping[str, float] = field(default_factory=dict)  # gates
    silenced: Sequence[int] = ()  # units

    def tanh(self, signal: Tensor) -> Tensor:
        return anp.tanh(signal)

    def relu(self, signal: Tensor) -> Tensor:
        return _relu(signal)

    def softmax(self, scores: Tensor) -> Tensor:
        odds = anp.exp(scores - anp.max(scores, axis=-1, keepdims=True))
        return odds / anp.sum(odds, axis=-1, keepdims=True)

    def mean(self, values: Tensor) -> Tensor:
        return anp.mean(values, axis=-1, keepdims=True)

    def split(self, values: Tensor, parts: int) -> Sequence[Tensor]:
        width = values.shape[-1] // parts
        return [values[..., part * width : (part + 1) * width] for part in range(parts)]

    def join(self, parts: Sequence[Tensor], axis: int) -> Tensor:
        return anp.concatenate(parts, axis)

    def reshape(self, values: Tensor, shape: Sequence[int]) -> Tensor:
        return anp.reshape(values, shape)

    def transpose(self, values: Tensor, axes: Sequence[int]) -> Tensor:
        return anp.transpose(values, axes)

    def weigh(self, rows: Tensor, matrix: Tensor) -> Tensor:
        return anp.reshape(anp.reshape(rows, (-1, len(matrix))) @ matrix, (*rows.shape[:2], -1))

    def gate(self, name: str, signal: Tensor) -> Tensor:
        if name in self.held:
            return np.full_like(signal, self.held[name])
        return super().gate(name, signal)

    def loop(self, step: Callable[[Tensor, Any], Any], rows: Tensor, start: Any) -> Any:
        names = start._fields if self.recorded else ("hidden",)
        history: dict[str, list[Tensor]] = {name: [] for name in names}
        before = start
        for row in rows:
            before = self.silence(step(row, before))
            for name, values in history.items():
                values.append(getattr(before, name))
        stacked = {name: _stacked(values) for name, values in history.items()}
        return type(start)(*map(stacked.get, start._fields))

    def silence(self, steps: Any) -> Any:
        if self.silenced:
            steps.hidden[..., list(self.silenced)] = 0
        return steps
