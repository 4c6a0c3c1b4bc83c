"""A second task, for the tests: it shares no size, name or count with MNIST."""

from functools import cache

import numpy as np

from seqmnist.data.examples import Examples
from seqmnist.tasks.task import Sorting


@cache
def _bars(count):
    rng = np.random.default_rng(count)
    labels = rng.integers(3, size=count, dtype=np.int32)
    pixels = rng.integers(60, size=(count, 13, 9), dtype=np.uint8)
    for picture, label in zip(pixels, labels, strict=True):
        picture[2:11, 3 * label + rng.integers(3)] = 255
    return Examples(pixels, labels)


class Bars(Sorting):
    name, noun, nouns = "bars", "bar", "bars"
    measure = "bars placed right"
    classes = ("left", "middle", "right")
    height, width = 13, 9
    training_count, validation_count, test_count = 400, 270, 90
    script_usage, script_data = "python THIS_FILE", "x_train, y_train, x_test, y_test = DATA"

    def training(self):
        return _bars(self.training_count)

    def validation(self):
        return _bars(self.validation_count)

    def testing(self):
        return _bars(self.test_count)

    def augment(self, batch, strength, rng, *, may_add):
        return batch.images * np.float32(rng.uniform(1 - strength / 2, 1)), batch.labels
