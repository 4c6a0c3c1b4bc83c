import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.data.mnist import training_digits
from seqmnist.errors import UserError
from seqmnist.ink.canvas import prepare_canvas, stroke_of
from seqmnist.ink.marks import NoInkError
from seqmnist.ink.strokes import prepare_strokes
from tests.browser.driver import STROKES
from tests.common import read_digit


def strokes(digit, scale=1.0, shift=(0, 0)):
    return [np.array(stroke, float) * scale + shift for stroke in STROKES[digit]]


def centre_of_mass(image):
    return (np.indices(image.shape) * image).sum(axis=(1, 2)) / image.sum()


def shape(path, left, top, **changes):
    placed = {"scaleX": 1, "scaleY": 1, "flipX": False, "flipY": False, "angle": 0}
    return {"path": path, "left": left, "top": top} | placed | changes


@pytest.mark.parametrize("digit", STROKES)
def test_a_drawing_is_framed_like_mnist_and_read(digit):
    image = prepare_strokes(strokes(digit))
    mnist_centre = centre_of_mass(training_digits()[:2000].images.mean(axis=0))
    assert centre_of_mass(image) == pytest.approx(mnist_centre, abs=0.15)
    assert (image.max(axis=1) > 0.3).sum() in (19, 20, 21)
    assert read_digit(image) == digit


@given(st.sampled_from(list(STROKES)), st.floats(1e-3, 1e3), st.floats(-1e4, 1e4))
def test_size_and_place_do_not_matter(digit, scale, shift):
    moved = prepare_strokes(strokes(digit, scale, (shift, -shift)))
    assert np.abs(moved - prepare_strokes(strokes(digit))).mean() < 0.01


def test_a_perfectly_straight_one_is_not_stretched_into_a_block():
    image = prepare_strokes([np.array([[5.0, 0], [5, 100]])])
    assert image[14].sum() == pytest.approx(2.4, abs=0.3)


@pytest.mark.parametrize("tap", [[[5, 270]], [[270, 10], [270.04, 10]], [[10, 10], [22, 16]]])
def test_an_accidental_tap_elsewhere_is_ignored(tap):
    small = strokes(3, 0.5, (70, 70))
    assert np.array_equal(prepare_strokes([*small, np.array(tap, float)]), prepare_strokes(small))


def test_a_loose_bar_stays_part_of_its_digit():
    bar = np.array([[215.0, 50], [280, 48]])
    assert not np.allclose(prepare_strokes([*strokes(3), bar]), prepare_strokes(strokes(3)))


def test_an_empty_canvas_or_taps_alone_are_no_digit():
    tap = [["M", 50, 50], ["L", 50.04, 50]]
    for shapes in ([], [shape(tap, 50, 50)], [shape(tap, 50, 50), shape(tap, 200, 220)]):
        with pytest.raises(NoInkError):
            prepare_canvas(shapes)


@pytest.mark.parametrize("pair", [(1, 1), (2, 7), (4, 0)])
def test_two_digits_never_come_back_as_one(pair):
    with pytest.raises(UserError, match="several digits"):
        prepare_strokes(strokes(pair[0]) + strokes(pair[1], shift=(150, 0)))


def test_the_edit_tools_move_scale_and_turn_are_applied():
    path = [["M", 0, 0], ["Q", 5, 0, 10, 0], ["L", 20, 0]]
    stroke = stroke_of(shape(path, 100, 50, scaleX=2, angle=90))
    assert stroke[[0, -1]] == pytest.approx(np.array([[100, 30], [100, 70]]))
