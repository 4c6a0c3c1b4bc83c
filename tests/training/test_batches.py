import numpy as np
import pytest

from seqmnist.data import mnist
from seqmnist.network.sequence import as_images, as_sequence
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.training.batches import batch_at, example_indices


def test_unshuffled_batches_go_in_file_order_and_wrap_round():
    recipe = Recipe(shuffle=False, batch_size=4, train_size=10, augment=False)
    assert example_indices(recipe, 2).tolist() == [8, 9, 0, 1]
    assert np.array_equal(
        batch_at(recipe, 0).images, mnist.training_digits().pixels[:4] / np.float32(255)
    )


@pytest.mark.parametrize("batch_size", [3, 25])
def test_each_shuffled_epoch_holds_every_digit_once_in_a_new_order(batch_size):
    recipe = Recipe(batch_size=batch_size, train_size=10)
    epochs = np.concatenate([example_indices(recipe, step) for step in range(10)]).reshape(-1, 10)
    assert (np.sort(epochs) == np.arange(10)).all()
    assert len({tuple(epoch) for epoch in epochs}) == len(epochs)


def test_a_batch_follows_from_the_seed_and_step_and_leaves_mnist_alone():
    before = mnist.training_digits().labels.copy()
    first, again = batch_at(Recipe(), 5), batch_at(Recipe(), 5)
    assert np.array_equal(first.images, again.images)
    assert not np.array_equal(first.images, batch_at(Recipe(seed=1), 5).images)
    assert np.array_equal(before, mnist.training_digits().labels)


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
    assert np.array_equal(as_images(rows, Recipe(order=order)), image)


def test_a_limited_training_set_gets_no_generated_digits():
    def foreign(recipe, **more):
        own = mnist.training_digits()[example_indices(recipe, 0)].images
        return (np.abs(batch_at(recipe, 0, **more).images - own).max(axis=(1, 2)) > 0.1).sum()

    whole = Recipe(distortion=0, batch_size=600)
    assert foreign(whole) == pytest.approx(100, abs=25)
    assert foreign(whole.changed(train_size=54_999)) == 0
    assert foreign(whole.changed(train_size=300), generated_anyway=True) == foreign(whole)


def test_noise_lights_its_share_of_the_delay_and_an_image_always_meets_the_same():
    recipe, images = Recipe(delay=30, noise=0.2), mnist.validation_digits()[:50].images
    rows = as_sequence(images, recipe)
    assert np.array_equal(rows[:28], as_sequence(images, Recipe()))
    assert (set(np.unique(rows[28:])), rows[28:].mean()) == ({0, 1}, pytest.approx(0.2, abs=0.01))
    assert np.array_equal(rows[:, 7:8], as_sequence(images[7:8], recipe.changed(seed=5)))
    assert not np.array_equal(rows[28:, 0], rows[28:, 1])


def test_a_training_digit_meets_new_noise_each_time():
    recipe = Recipe(delay=5, noise=0.2, train_size=10, batch_size=10, shuffle=False, augment=False)
    first, second = batch_at(recipe, 0).rows, batch_at(recipe, 1).rows
    assert np.array_equal(first[:28], second[:28])
    assert not np.array_equal(first[28:], second[28:])
    assert np.array_equal(first, batch_at(recipe, 0).rows)
