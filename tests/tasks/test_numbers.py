from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.data import glyphs, mnist
from seqmnist.data.lines import NOTHING, WAIT, training_line
from seqmnist.network.number import Number, read_numbers
from seqmnist.network.trace import probabilities
from seqmnist.presets import PRESETS
from seqmnist.runs.shipped import shipped
from seqmnist.tasks import NUMBERS
from seqmnist.tasks.numbers import spoken, written
from seqmnist.training.batches import batch_at


def certain_of(labels):
    return np.eye(len(NUMBERS.classes))[labels]


def saying(*calls):
    """Each call is a column, and the chances of some classes there and in the next two."""
    found = np.zeros((60, len(NUMBERS.classes)))
    for column, chances in calls:
        found[column : column + 3, list(chances)] = list(chances.values())
    found[:, NOTHING] = 1 - found.sum(axis=1)
    return found


@given(st.integers(0, 10**6))
def test_a_line_is_labelled_with_its_digits_once_their_ink_has_passed(seed):
    picked, rng = [], np.random.default_rng(seed)

    def pick():
        picked.append(glyphs.traced_digit(rng))
        return picked[-1]

    image, labels = training_line(pick, 1.0, rng)
    remaining = iter(glyph.label for glyph in picked)  # one that did not fit is left out
    assert all(digit in remaining for digit in written(labels))
    first_said, first_ink = np.argmax(labels != NOTHING), np.argmax(image.any(axis=0))
    assert first_said >= first_ink + WAIT


def test_perfect_answers_spell_every_held_out_number():
    labels = NUMBERS.validation().labels
    assert NUMBERS.marks(certain_of(labels.T), labels)[:, 0].all()
    assert set(Counter(d for one in labels for d in written(one))) == set(range(10))


def test_the_stored_paths_are_those_of_the_training_digits():
    index = np.random.default_rng(5).integers(mnist.TRAINING_DIGITS)
    digit, stored = mnist.training_digits()[[index]], glyphs.traced_digit(np.random.default_rng(5))
    traced = glyphs.trace(digit.pixels[0], digit.labels[0])
    assert (stored.label, stored.points.tolist()) == (traced.label, traced.points.tolist())


def test_a_run_that_is_limited_to_few_lines_sees_no_others():
    recipe = PRESETS["numbers"].changed(train_size=16, shuffle=False, augment=False)
    assert np.array_equal(batch_at(recipe, 0).images, batch_at(recipe, 1).images)
    varied = [batch_at(recipe.changed(augment=True), step) for step in (0, 1)]
    assert not np.array_equal(*(batch.images for batch in varied))
    assert [[written(line)[0] for line in batch.labels.T] for batch in varied] == [
        [written(line)[0] for line in batch_at(recipe, 0).labels.T]
    ] * 2


def test_a_digit_said_twice_running_is_two_digits():
    assert spoken(saying((10, {1: 1}), (14, {1: 1}), (30, {7: 0.6, 1: 0.4}))) == (1, 1, 7)


def test_doubt_comes_from_a_split_call_a_faint_one_or_a_sign():
    split = Number.of(saying((10, {7: 0.6, 1: 0.4}))).digits[0]
    assert (split.confidence, split.runner_up, split.unsure) == (pytest.approx(0.6), 1, True)
    faint = Number.of(saying((10, {4: 1}), (30, {2: 1}), (40, {1: 0.3})))
    assert [digit.confidence for digit in faint.digits] == pytest.approx([1, 0.7])
    signed = Number.of(saying((10, {4: 1}), (30, {10: 1})))
    assert (signed.text, signed.other_marks, signed.unsure) == ("4?", [31], True)
    assert Number.of(saying()).may_be_no_digit


def test_a_digits_rows_are_its_own_columns_and_end_with_it():
    number = Number.of(saying((10, {4: 1}), (30, {2: 1})))
    assert [(len(digit.rows), digit.rows[-1]) for digit in number.digits] == [(12, 4), (20, 2)]


def test_lines_read_together_are_read_as_they_are_alone():
    network, images = shipped("numbers").network, NUMBERS.validation()[:6].images
    cut = [image[:, : 112 - 9 * place] for place, image in enumerate(images)]
    alone = [read_numbers(network, [image])[0].text for image in cut]
    assert [number.text for number in read_numbers(network, cut)] == alone


def test_the_shipped_reader_is_as_good_as_it_says():
    model, few = shipped("numbers"), NUMBERS.testing()[:128]
    right = NUMBERS.marks(probabilities(model.network, few.images), few.labels)[:, 0]
    assert right.mean() == model.run.result.first_few_accuracy > 0.85
