import cv2
import numpy as np
import pytest

from seqmnist.data.mnist import testing_digits as mnist_test
from seqmnist.errors import UserError
from seqmnist.ink.look import Look, look_of
from tests.sets.making import on_paper

DIGITS = mnist_test().pixels[:20]
BOX = [[6, 6], [273, 6], [273, 273], [6, 273], [6, 6]]
# Each with its count of separate marks. They reach the picture's edges.
WHOLE = {
    "三": ([[[30, 4], [250, 4]], [[60, 140], [220, 140]], [[0, 275], [279, 275]]], 3),
    "回": ([BOX, np.array(BOX) * 0.3 + 98], 2),
    "i": ([[[140, 120], [140, 270]], [[140, 20], [141, 28]]], 2),
    "÷": ([[[9, 140], [270, 140]], [[135, 50], [147, 50]], [[135, 230], [147, 230]]], 3),
}


def rgb(grey):
    return np.dstack([grey] * 3)


def marks(pixels):
    return cv2.connectedComponents((pixels > 100).astype(np.uint8))[0] - 1


@pytest.mark.parametrize("symbol", WHOLE)
def test_every_part_of_a_symbol_is_kept(symbol):
    lines, count = WHOLE[symbol]
    assert marks(Look.LIGHT_INK.of_strokes([np.array(one, float) for one in lines])) == count
    assert marks(Look.LIGHT_INK.of_picture(rgb(on_paper(lines)))) == count


def test_a_tap_far_off_and_ruled_lines_are_no_part_of_it():
    bar = np.array([[100.0, 100], [160, 160]])
    alone = Look.LIGHT_INK.of_strokes([bar])
    assert np.array_equal(Look.LIGHT_INK.of_strokes([bar, np.array([[270.0, 5]])]), alone)
    sheet = on_paper([bar])
    sheet[20::40] = np.minimum(sheet[20::40], 180)
    assert np.corrcoef(Look.LIGHT_INK.of_picture(rgb(sheet)).ravel(), alone.ravel())[0, 1] > 0.9
    with pytest.raises(UserError, match="No ink"):
        Look.LIGHT_INK.of_picture(rgb(on_paper([])))


def test_a_filled_shape_stays_filled():
    sheet = on_paper([])
    sheet[80:200, 80:200] = 20
    assert (Look.LIGHT_INK.of_picture(rgb(sheet)) > 200).sum() > 18 * 18


@pytest.mark.parametrize(
    ("pictures", "look"),
    [
        (DIGITS, Look.LIGHT_INK),
        (~DIGITS, Look.DARK_INK),
        ([*DIGITS, *~DIGITS], Look.PICTURES),
        ([cv2.dilate(one, np.ones((7, 7))) for one in DIGITS], Look.PICTURES),
        (np.random.default_rng(0).integers(256, size=(9, 28, 28), dtype=np.uint8), Look.PICTURES),
    ],
)
def test_a_set_that_is_28_by_28_is_left_alone_whatever_it_looks_like(pictures, look):
    assert look_of(map(rgb, pictures)) is look
    assert all(np.array_equal(look.of_picture(rgb(one)), one) for one in pictures)


def test_any_ink_is_put_on_the_ground_that_the_network_knows():
    lines = [np.array(one, float) for one in WHOLE["÷"][0]]
    assert np.array_equal(Look.DARK_INK.of_strokes(lines), ~Look.LIGHT_INK.of_strokes(lines))
    assert np.array_equal(Look.DARK_INK.of_picture(rgb(DIGITS[0])), ~DIGITS[0])
    assert np.array_equal(Look.LIGHT_INK.of_picture(rgb(~DIGITS[0])), DIGITS[0])
