import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.data.mnist import training_digits
from seqmnist.ink.canvas import prepare_canvas, strokes_of
from seqmnist.ink.marks import NoInkError
from seqmnist.ink.strokes import prepare_strokes
from tests.browser.driver import STROKES
from tests.common import read_digit


def as_digit(strokes):
    return prepare_strokes(strokes)[0].as_digit


def strokes(digit, scale=1.0, shift=(0, 0)):
    return [np.array(stroke, float) * scale + shift for stroke in STROKES[digit]]


def centre_of_mass(image):
    return (np.indices(image.shape) * image).sum(axis=(1, 2)) / image.sum()


def path(points):
    return [["M", *points[0]], *(["L", *point] for point in points[1:])]


@pytest.mark.parametrize("digit", STROKES)
def test_a_drawing_is_framed_like_mnist_and_read(digit):
    image = as_digit(strokes(digit))
    mnist_centre = centre_of_mass(training_digits()[:2000].images.mean(axis=0))
    assert centre_of_mass(image) == pytest.approx(mnist_centre, abs=0.15)
    assert (image.max(axis=1) > 0.3).sum() in (19, 20, 21)
    assert read_digit(image) == digit


@given(st.sampled_from(list(STROKES)), st.floats(1e-3, 1e3), st.floats(-1e4, 1e4))
def test_size_and_place_do_not_matter(digit, scale, shift):
    moved = as_digit(strokes(digit, scale, (shift, -shift)))
    assert np.abs(moved - as_digit(strokes(digit))).mean() < 0.01


def test_a_perfectly_straight_one_is_not_stretched_into_a_block():
    image = as_digit([np.array([[5.0, 0], [5, 100]])])
    assert image[14].sum() == pytest.approx(2.4, abs=0.3)


@pytest.mark.parametrize("tap", [[[5, 270]], [[270, 10], [270.04, 10]], [[10, 10], [22, 16]]])
def test_an_accidental_tap_elsewhere_is_ignored(tap):
    small = strokes(3, 0.5, (70, 70))
    assert np.array_equal(as_digit([*small, np.array(tap, float)]), as_digit(small))


def test_a_loose_bar_stays_part_of_its_digit():
    bar = np.array([[215.0, 50], [280, 48]])
    assert not np.allclose(as_digit([*strokes(3), bar]), as_digit(strokes(3)))


def test_an_empty_canvas_or_taps_alone_are_no_digit():
    tap = [["M", 50, 50], ["L", 50.04, 50]]
    for paths in ([], [tap], [tap, path([[200, 220]])]):
        with pytest.raises(NoInkError):
            prepare_canvas(paths)


def test_ink_carried_past_the_edge_is_not_counted():
    seven = STROKES[7][0]
    to_the_edge, far_past = (
        prepare_canvas([path([*seven, [125, y]])])[0].as_digit for y in (288, 900)
    )
    assert np.array_equal(to_the_edge, far_past)


def test_a_stroke_that_leaves_and_comes_back_is_two():
    pieces = strokes_of([path([[100, 100], [100, 400], [200, 400], [200, 100]])])
    expected = [[[100, 100], [100, 288]], [[200, 288], [200, 100]]]
    assert np.array(pieces) == pytest.approx(np.array(expected))


@given(st.lists(st.tuples(*[st.integers(-400, 700)] * 2), min_size=1, max_size=8))
def test_what_is_read_lies_on_the_canvas_and_keeps_every_point_there(points):
    kept = np.concatenate([np.empty((0, 2)), *strokes_of([path(points)])]).round(3)
    assert (np.abs(kept - 140) <= 148).all()
    assert {point for point in points if 0 <= min(point) <= max(point) <= 280} <= {
        *map(tuple, kept)
    }
