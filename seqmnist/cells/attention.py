"""A block of a causal Transformer (Vaswani and others, 2017), normalised before each part.

No row waits for another's result, so the step is taken for all rows at once.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.cells.base.cell import Cell, Equation, Tape, Weights
from seqmnist.cells.base.ops import Ops, Tensor
from seqmnist.cells.base.starts import Weight, glorot, zeros

_NEVER = -1e9  # a match that softmax gives no share
_EPSILON = 1e-3  # as in Keras's LayerNormalization
_LISTED = 3  # rows that have a term of their own in the sum as shown


class Step(NamedTuple):
    stream: Tensor  # what comes in
    matches: Tensor  # query · key, as (time, batch, heads, the row looked at)
    shares: Tensor  # of each head's attention, in the same shape
    values: Tensor  # what each row offers, with the heads side by side
    gathered: Tensor  # the values, weighted by the shares
    mixed: Tensor  # what all the heads' findings add to the stream
    refined: Tensor  # what the feed-forward part adds
    hidden: Tensor


def _normalised(ops: Ops, signal: Tensor) -> Tensor:
    centred = signal - ops.mean(signal)
    return centred * (ops.mean(centred * centred) + _EPSILON) ** -0.5


@dataclass(frozen=True)
class Attention(Cell):
    heads: int

    title, place, colour = "Attention", 5, "#d6453d"
    about = "Attention carries no state: it keeps every row, and looks back at them."
    layers_needed = 2
    headline = "Attention reads one row at a time too, but keeps them all and looks back"
    reading_guide = (
        "It has no hidden state. At each new row it **looks back** at those before, with several "
        "searches, or **heads**, at once. The longer a row's bar, the more attention it gets."
    )
    inside_guide = (
        "Each row j offers a **key**, k, and a **value**, v, and the current row asks with a "
        "**query**, q. The better a key matches the query, the larger that row's **share** of the "
        "sum. Each **head** does this for its own group of units."
    )
    states = {"shares": Tape("Where it looks", "own")}
    workings = {"values": Tape("Values"), "gathered": Tape("Gathered"), "hidden": Tape("Output")}

    def read(self, ops: Ops, weights: Weights, rows: Tensor) -> Step:
        time, batch, _ = rows.shape

        def by_head(signal: Tensor) -> Tensor:  # (batch, heads, time, head's size)
            return ops.transpose(ops.reshape(signal, (time, batch, self.heads, -1)), (1, 2, 0, 3))

        stream = rows
        if self.is_first:  # with no state, only this tells it where a row lies
            stream = ops.weigh(rows, weights.embedding) + weights.position[:time, None]

        seen = _normalised(ops, stream)
        queries, keys = (
            by_head(ops.weigh(seen, weights.query)),
            by_head(ops.weigh(seen, weights.key)),
        )
        values = ops.weigh(seen, weights.value)
        matches = queries @ ops.transpose(keys, (0, 1, 3, 2))
        later_rows = np.triu(np.full((time, time), _NEVER, np.float32), 1)
        shares = ops.softmax(matches * self.head_size**-0.5 + later_rows)
        gathered = ops.transpose(shares @ by_head(values), (2, 0, 1, 3))
        gathered = ops.reshape(gathered, (time, batch, -1))
        mixed = ops.weigh(gathered, weights.mix)

        wide = ops.weigh(_normalised(ops, stream + mixed), weights.widen) + weights.widen_bias
        refined = ops.weigh(ops.relu(wide), weights.narrow) + weights.narrow_bias
        matches, shares = (ops.transpose(one, (2, 0, 1, 3)) for one in (matches, shares))
        hidden = stream + mixed + refined
        return Step(stream, matches, shares, values, gathered, mixed, refined, hidden)

    @property
    def head_size(self) -> int:
        return math.ceil(self.units / self.heads)

    @property
    def footprint(self) -> int:
        return 2 * self.units + self.heads * self.length // 2

    @property
    def work(self) -> int:
        return super().work + 50 * self.heads * self.length  # every row meets every other

    def weights(self) -> dict[str, Weight]:
        units, all_heads = self.units, self.heads * self.head_size
        entrance = {
            "embedding": Weight((self.inputs, units), glorot),
            "position": Weight((self.length, units), glorot),
        }
        return (entrance if self.is_first else {}) | {
            **dict.fromkeys(("query", "key", "value"), Weight((units, all_heads), glorot)),
            "mix": Weight((all_heads, units), glorot),
            "widen": Weight((units, 2 * units), glorot),
            "widen_bias": Weight((2 * units,), zeros),
            "narrow": Weight((2 * units, units), glorot),
            "narrow_bias": Weight((units,), zeros),
        }

    def unit_values(
        self, weights: Weights, rows: Array, steps: Step, unit: int
    ) -> dict[str, Array]:
        """The rows that the unit's head looks at most are numbered from 1, by their share."""
        head, now = unit // self.head_size, np.arange(len(rows))
        matches, shares = steps.matches[:, head].astype(float), steps.shares[:, head]
        values, ranked = steps.values[:, unit], np.argsort(-shares, kind="stable")
        own = ("stream", "gathered", "mixed", "refined", "hidden")
        found = {name: getattr(steps, name)[:, unit] for name in own}
        for rank, row in enumerate(ranked.T[:_LISTED], 1):
            exists, share = row <= now, shares[now, row]  # the first rows have few to look at
            found[f"row_{rank}"] = (row + 1) * exists
            found[f"share_{rank}"], found[f"value_{rank}"] = share, values[row] * exists
            found[f"term_{rank}"] = share * values[row]
        terms = np.take_along_axis(shares * values, ranked, axis=1)
        root = np.full(len(rows), self.head_size**0.5)
        return found | {
            "product": matches[now, ranked[:, 0]],
            "root": root,
            "match": matches[now, ranked[:, 0]] / root,
            "total": np.tril(np.exp(matches / root)).sum(axis=1),
            "others": terms[:, _LISTED:].sum(axis=1),
        }

    def equations(self) -> list[Equation]:
        terms = " + ".join(f"{{share_{n}}} × {{value_{n}}}" for n in range(1, _LISTED + 1))
        return [
            Equation(
                "Best match",
                f"s_j = qₜ · k_j / √{self.head_size}",
                "{product} / {root} = {match}",
            ),
            Equation(
                "Its share",
                "a_j = exp(s_j) / Σ exp(s)",
                "exp({match}) / {total} = {share_1}",
            ),
            Equation(
                "Gathered",
                "gₜ = Σ a_j × v_j",
                terms + " + {others} = {gathered}",
            ),
            Equation(
                "Output",
                "yₜ = xₜ + W_ogₜ + dense(xₜ + W_ogₜ)",
                "{stream} + {mixed} + {refined} = {hidden}",
            ),
        ]

    def keras_lines(self) -> str:
        units, norm = self.units, "layers.LayerNormalization(center=False, scale=False)(x)"
        entrance = f"""\
# A bias for each row and unit is a learned position.
x = layers.EinsumDense(
    "btp,pu->btu", ({self.length}, {units}), bias_axes="tu", bias_initializer="glorot_uniform"
)(x)
"""
        return f"""\
{entrance if self.is_first else ""}seen = {norm}
attention = layers.MultiHeadAttention({self.heads}, {self.head_size}, use_bias=False)
x = layers.Add()([x, attention(seen, seen, use_causal_mask=True)])
seen = {norm}
wide = layers.Dense({2 * units}, activation="relu")(seen)
x = layers.Add()([x, layers.Dense({units})(wide)])"""


CELL = Attention
