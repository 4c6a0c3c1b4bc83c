import hashlib

import numpy as np
import pytest

from seqmnist.data import mnist
from seqmnist.data.augment import distort
from seqmnist.data.generated import POOL_SIZE, generated_digits, styles_in, write_digits


def test_the_shipped_mnist_is_the_original():
    parts = mnist.training_digits(), mnist.validation_digits(), mnist.testing_digits()
    assert list(map(len, parts)) == [55_000, 5_000, 10_000]
    training = hashlib.sha256(parts[0].pixels.tobytes() + parts[1].pixels.tobytes())
    assert training.hexdigest().startswith("741c988805d008ac6e4c904b69001ba1")
    assert hashlib.sha256(parts[2].pixels.tobytes()).hexdigest().startswith("6d87418db22cc802")


def test_no_distortion_changes_nothing_and_digits_never_bleed_into_each_other():
    rng, images = np.random.default_rng(0), mnist.training_digits()[:1024].images
    assert distort(images, 0, rng) == pytest.approx(images, abs=1e-6)
    images[::2], images[1::2] = 1, 0
    assert distort(images, 2, rng)[1::2].max() == 0


def test_generated_digits_are_balanced_and_as_inky_as_mnist():
    pool = generated_digits()
    assert set(styles_in("styles.toml")) == set("0123456789")
    assert len(set(np.bincount(pool.labels))) == 1
    assert pool.images.mean() == pytest.approx(
        mnist.training_digits()[:2000].images.mean(), rel=0.2
    )


def test_the_stored_digits_are_those_that_the_styles_write():
    stored, written = generated_digits(), write_digits(1500)  # enough to use every style
    assert len(stored) == POOL_SIZE
    assert np.array_equal(stored.labels[:1500], written.labels)
    differences = np.abs(stored[:1500].images - written.images).mean(axis=(1, 2))
    assert differences.max() < 0.005, "run python -m scripts.generate_data digits"
