"""MNIST by rows: a handwritten digit goes in, and the answer is which one it is."""

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.data import mnist
from seqmnist.data.augment import distort
from seqmnist.data.examples import Examples
from seqmnist.data.generated import generated_digits
from seqmnist.ink.field import SIDE
from seqmnist.tasks.task import Sorting

GENERATED_SHARE = 1 / 6


class Digits(Sorting):
    name, noun, nouns = "digits", "digit", "digits"
    about = "It reads one digit row by row, and says which it is."
    measure = "digits read right"
    classes = tuple("0123456789")
    height = width = SIDE
    training_count = mnist.TRAINING_DIGITS
    validation_count = mnist.VALIDATION_DIGITS
    test_count = mnist.TEST_DIGITS
    first_shown = 30  # a clear 3, whose top alone could be other digits
    script_usage = "    python THIS_FILE [mnist.npz]\n\nWithout an .npz, Keras downloads MNIST."
    script_data = """\
if len(sys.argv) > 1:
    data = np.load(sys.argv[1])
    x_train, y_train, x_test, y_test = (data[k] for k in ("x_train", "y_train", "x_test", "y_test"))
else:
    (x_train, y_train), (x_test, y_test) = keras.datasets.mnist.load_data()"""

    def training(self) -> Examples:
        return mnist.training_digits()

    def validation(self) -> Examples:
        return mnist.validation_digits()

    def testing(self) -> Examples:
        return mnist.testing_digits()

    def augment(
        self, batch: Examples, strength: float, rng: np.random.Generator, *, may_add: bool
    ) -> tuple[Array, Indices]:
        images, labels = batch.images, batch.labels.copy()
        if may_add:
            swapped = rng.random(len(labels)) < GENERATED_SHARE
            pool = generated_digits()
            generated = pool[rng.integers(len(pool), size=swapped.sum())]
            images[swapped], labels[swapped] = generated.images, generated.labels
        return distort(images, strength, rng), labels
