"""Whether some ink is one digit."""

from seqmnist.arrays import Array
from seqmnist.network.neighbours import check_one_digit
from seqmnist.runs.shipped import default_model, shipped


def refuse_touching_digits(image: Array) -> None:
    """The best model judges, so that a refusal never depends on which one is reading."""
    check_one_digit(shipped(default_model()).network, image)
