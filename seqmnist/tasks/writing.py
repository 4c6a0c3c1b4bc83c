"""A digit as a sentence of rows: the network predicts the next, and so can write."""

from functools import cache
from types import MappingProxyType

import numpy as np
from numpy.random import Generator

from seqmnist.arrays import Array, Indices
from seqmnist.data import mnist
from seqmnist.data.examples import Examples
from seqmnist.data.tokens import BLANK, TOKENS, token_rows, tokens_of
from seqmnist.ink.field import SIDE
from seqmnist.tasks.digits import Digits
from seqmnist.tasks.task import Reader, Said, Task

TEMPERATURE, TEMPERATURES = 0.85, (0.1, 2.0)


def _next_tokens(tokens: Indices) -> Indices:
    return np.pad(tokens[:, 1:], ((0, 0), (0, 1)), constant_values=BLANK)


@cache
def _labelled(part: str) -> Examples:
    digits = mnist.testing_digits() if part == "test" else mnist.validation_digits()
    return Examples(digits.pixels, _next_tokens(tokens_of(digits.images)))


def tempered(probabilities: Array, temperature: float, rows: Array) -> Array:
    """The (batch, tokens) chances of the row that follows (time, batch, pixels) rows.

    The temperature waits for the first ink. Before that, a low one would favour blank rows, and
    so the digits that start low.
    """
    power = np.where(rows.any(axis=(0, 2)), 1 / temperature, 1)[:, None]
    odds = (probabilities / probabilities.max(axis=1, keepdims=True)).astype(float) ** power
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances


def go_on(read: Reader, tops: Array, temperature: float, rng: Generator) -> Indices:
    """Tokens for the rows that follow (batch, rows, pixels) tops, each drawn by its chance.

    With no rows, it starts with a blank one, as MNIST's digits do.
    """
    count, given, _ = tops.shape
    rows, tokens = np.zeros((SIDE, count, SIDE), np.float32), np.full((count, SIDE), BLANK)
    rows[:given] = tops.swapaxes(0, 1)
    luck = rng.random((count, SIDE, 1))
    for row in range(max(given, 1), SIDE):
        chances = tempered(read(rows[:row])[-1], temperature, rows[:row])
        tokens[:, row] = (chances.cumsum(axis=1)[:, :-1] < luck[:, row]).sum(axis=1)
        rows[row] = token_rows()[tokens[:, row]]
    return tokens[:, given:]


def finished(read: Reader, tops: Array, temperature: float, rng: Generator) -> Array:
    """(batch, 28, 28): the tops, and the rows that it writes below them."""
    return np.concatenate([tops, token_rows()[go_on(read, tops, temperature, rng)]], axis=1)


def no_tops(count: int) -> Array:
    return np.zeros((count, 0, SIDE), np.float32)


class Writing(Task):
    name, noun, nouns = "writing", "digit", "digits"
    about = "It predicts a digit's next row, as a language model predicts the next word."
    measure = f"inked rows that it predicts exactly, out of {TOKENS} kinds of row"
    classes = tuple(map(str, range(TOKENS)))
    height = width = SIDE
    fixed = MappingProxyType({"order": "down", "delay": 0, "noise": 0.0, "loss_at": "every"})
    training_count = mnist.TRAINING_DIGITS
    validation_count = mnist.VALIDATION_DIGITS
    test_count = mnist.TEST_DIGITS
    sample_count = 200
    script_usage = Digits.script_usage
    script_leaves_out = ("seqmnist's own tokens: here they are rows picked at random.",)
    script_data = f"""\
{Digits.script_data}
SILENT = {BLANK}  # the blank row's token
rows = x_train.reshape(-1, 28)
tokens = np.random.permutation(rows[rows.any(axis=1)])[:{TOKENS}].astype("float32")
tokens[SILENT] = 0


def next_tokens(digit):
    nearest = (digit[1:] @ tokens.T - (tokens**2).sum(axis=1) / 2).argmax(axis=1)
    return np.append(nearest, SILENT)


y_train, y_test = (np.array([next_tokens(one) for one in part]) for part in (x_train, x_test))"""

    def validation(self) -> Examples:
        return _labelled("validation")

    def testing(self) -> Examples:
        return _labelled("test")

    def batch(
        self, indices: Indices, distortion: float | None, rng: Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        """It must go on from a drawing's own rows, and then from the tokens that it has chosen."""
        images, _ = Digits().batch(indices, distortion, rng, may_add=may_add)
        tokens = tokens_of(images)
        is_token = np.arange(SIDE) >= rng.integers(-SIDE // 2, SIDE, (len(images), 1))
        return np.where(is_token[..., None], token_rows()[tokens], images), _next_tokens(tokens)

    def marks(self, probabilities: Array, labels: Indices) -> Indices:
        inked, right = labels != BLANK, labels == probabilities.argmax(axis=-1).T
        return np.column_stack([(inked & right).sum(axis=1), inked.sum(axis=1)])

    def strip(self, probabilities: Array, read: Reader) -> list[Said]:
        """Always with the same luck, so that only what it has learnt changes them."""
        tokens = go_on(read, no_tops(self.strip_count), TEMPERATURE, np.random.default_rng(0))
        return list(map(tuple, tokens.tolist()))

    @property
    def of_the_test(self) -> str:
        return "of the test digits' inked rows predicted exactly"

    def could_say(self, said: Said) -> bool:
        return len(said) == SIDE and super().could_say(said)
