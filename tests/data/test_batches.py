import hashlib

import numpy as np
import pytest

from seqmnist.data import mnist
from seqmnist.data.augment import distort
from seqmnist.data.batches import batch_at, digit_indices
from seqmnist.data.generated import POOL_SIZE, generated_digits, styles, write_digits
from seqmnist.data.sequence import as_images, as_sequence
from seqmnist.recipe import SETTINGS, Recipe


def test_the_shipped_mnist_is_the_original():
    parts = mnist.training_digits(), mnist.validation_digits(), mnist.testing_digits()
    assert list(map(len, parts)) == [55_000, 5_000, 10_000]
    training = hashlib.sha256(parts[0].pixels.tobytes() + parts[1].pixels.tobytes())
    assert training.hexdigest().startswith("741c988805d008ac6e4c904b69001ba1")
    assert hashlib.sha256(parts[2].pixels.tobytes()).hexdigest().startswith("6d87418db22cc802")


def test_unshuffled_batches_go_in_file_order_and_wrap_round():
    recipe = Recipe(shuffle=False, batch_size=4, train_size=10, augment=False)
    assert digit_indices(recipe, 2).tolist() == [8, 9, 0, 1]
    assert np.array_equal(
        batch_at(recipe, 0).images, mnist.training_digits().pixels[:4] / np.float32(255)
    )


@pytest.mark.parametrize("batch_size", [3, 25])
def test_each_shuffled_epoch_holds_every_digit_once_in_a_new_order(batch_size):
    recipe = Recipe(batch_size=batch_size, train_size=10)
    epochs = np.concatenate([digit_indices(recipe, step) for step in range(10)]).reshape(-1, 10)
    assert (np.sort(epochs) == np.arange(10)).all()
    assert len({tuple(epoch) for epoch in epochs}) == len(epochs)


def test_a_batch_follows_from_the_seed_and_step_and_leaves_mnist_alone():
    before = mnist.training_digits().labels.copy()
    first, again = batch_at(Recipe(), 5), batch_at(Recipe(), 5)
    assert np.array_equal(first.images, again.images)
    assert not np.array_equal(first.images, batch_at(Recipe(seed=1), 5).images)
    assert np.array_equal(before, mnist.training_digits().labels)


def test_no_distortion_changes_nothing_and_digits_never_bleed_into_each_other():
    rng, images = np.random.default_rng(0), mnist.training_digits()[:1024].images
    assert distort(images, 0, rng) == pytest.approx(images, abs=1e-6)
    images[::2], images[1::2] = 1, 0
    assert distort(images, 2, rng)[1::2].max() == 0


def test_generated_digits_are_balanced_and_as_inky_as_mnist():
    pool = generated_digits()
    assert set(styles()) == set(range(10))
    assert len(set(np.bincount(pool.labels))) == 1
    assert pool.images.mean() == pytest.approx(
        mnist.training_digits()[:2000].images.mean(), rel=0.2
    )


def test_the_stored_digits_are_those_that_the_styles_write():
    stored, written = generated_digits(), write_digits(1500)  # enough to use every style
    assert len(stored) == POOL_SIZE
    assert np.array_equal(stored.labels[:1500], written.labels)
    differences = np.abs(stored[:1500].images - written.images).mean(axis=(1, 2))
    assert differences.max() < 0.005, "run scripts/generate_digits.py"


@pytest.mark.parametrize("order", SETTINGS["order"].choices)
def test_every_reading_order_feeds_each_pixel_once_then_the_delay(order):
    image = np.arange(784.0).reshape(1, 28, 28)
    rows = as_sequence(image, Recipe(order=order, delay=2))
    first = {
        "down": image[0, 0],
        "up": image[0, 27],
        "columns": image[0, :, 0],
        "shuffled": image[0, 17],
    }
    assert np.array_equal(rows[0, 0], first[order])
    assert rows.shape == (30, 1, 28)
    assert not rows[28:].any()
    assert np.array_equal(as_images(rows, order), image)


def test_a_limited_training_set_gets_no_generated_digits():
    def foreign(recipe, **more):
        own = mnist.training_digits()[digit_indices(recipe, 0)].images
        return (np.abs(batch_at(recipe, 0, **more).images - own).max(axis=(1, 2)) > 0.1).sum()

    whole = Recipe(distortion=0, batch_size=600)
    assert foreign(whole) == pytest.approx(100, abs=25)
    assert foreign(whole.changed(train_size=54_999)) == 0
    assert foreign(whole.changed(train_size=300), generated_anyway=True) == foreign(whole)
