"""Numbers, as strokes and in pictures, and what is no number at all."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from seqmnist.ink.line import MAX_COLUMNS, TALL, draw_line
from seqmnist.ink.marks import CrowdedError, NoInkError
from seqmnist.ink.strokes import prepare_strokes
from seqmnist.runs.judge import answers, judge
from seqmnist.runs.shipped import shipped
from tests.browser.driver import STROKES, number_strokes
from tests.ink.sheets import paper, photographed, read_lines, ruled, saved, write, write_number

SIGNS = {
    "x": [[(0, 0), (80, 100)], [(80, 0), (0, 100)]],
    "plus": [[(0, 50), (100, 50)], [(50, 0), (50, 100)]],
    "equals": [[(0, 0), (100, 0)], [(0, 40), (100, 40)]],
    "dash": [[(0, 0), (100, 0)]],
    "m": [[(0, 100), (10, 0), (55, 80), (100, 0), (110, 100)]],
    "scribble": [np.random.default_rng(0).uniform(0, 100, (14, 2))],
}


def arrays(strokes):
    return [np.array(stroke, float) for stroke in strokes]


def read(strokes, model="small"):
    lines = prepare_strokes(arrays(strokes))
    (answer,) = answers(shipped(model), lines, judge(lines))
    return answer


def text(digits):
    return "".join(str(digit.best) for digit in digits)


@given(st.floats(1e-3, 1e3), st.floats(-1e4, 1e4))
def test_a_lines_size_and_place_do_not_matter(scale, shift):
    strokes = arrays(number_strokes("407"))
    moved, plain = draw_line([one * scale + shift for one in strokes]), draw_line(strokes)
    assert np.abs(moved[:, :45] - plain[:, :45]).mean() < 0.01


@pytest.mark.parametrize("rise", [lambda x: 0.25 * x, lambda x: 130 * np.sin(x / 900)])
def test_a_line_that_slopes_or_wanders_keeps_its_digits_tall(rise):
    strokes = arrays(number_strokes("2034" * 6))
    bent = [one + np.outer(rise(one[:, 0]), (0, 1)) for one in strokes]
    assert draw_line(bent).shape[1] > 0.65 * draw_line(strokes).shape[1]
    assert text(read(bent).digits) == "2034" * 6


def test_no_line_is_longer_than_the_limit():
    assert draw_line(arrays([[(0, 0), (1e9, 1)]])).shape[1] <= MAX_COLUMNS + TALL


@pytest.mark.parametrize("number", ["11", "27", "40", "2022", "7031" * 10])
@pytest.mark.parametrize("pitch", [125, 170, 900])
def test_a_number_is_handed_over_however_close_its_digits_stand(number, pitch):
    answer = read(number_strokes(number, pitch))
    assert (answer.model.run.id, text(answer.digits)) == ("numbers", number)


@pytest.mark.parametrize("digit", STROKES)
@pytest.mark.parametrize("stretch", [1, 2])
def test_one_digit_stays_with_the_chosen_model_even_when_it_is_flat(digit, stretch):
    answer = read([one * (stretch, 1) for one in arrays(STROKES[digit])], "lstm")
    assert (answer.model.run.id, text(answer.digits)) == ("lstm", str(digit))
    assert not answer.digits[0].unsure


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("model", ["small", "rnn", "numbers"])
def test_no_model_is_sure_of_a_sign(sign, model):
    assert {digit.unsure for digit in read(SIGNS[sign], model).digits} == {True}


@pytest.mark.parametrize(
    "mark", [[[(265, 225)]], [[(235, 140), (305, 140)], [(270, 105), (270, 175)]]]
)
def test_a_point_or_a_plus_between_digits_makes_no_sure_number(mark):
    digits = read([*number_strokes("34", 270), *mark]).digits
    assert {digit.unsure for digit in digits} == {True}


@pytest.mark.parametrize("digit", [1, 4, 7])
def test_a_minus_is_not_taken_for_part_of_a_digit(digit):
    left = np.concatenate(STROKES[digit])[:, 0].min()
    digits = read([[(left - 85, 150), (left - 20, 150)], *STROKES[digit]]).digits
    assert any(one.unsure for one in digits)


def test_an_eight_of_two_loose_rings_is_no_column_of_zeros():
    ring = np.array(STROKES[0][0])
    rings = [ring * (0.6, 0.35) + (200, 25), ring * (0.8, 0.5) + (170, 90)]
    assert (text(read(rings).digits), text(read([*STROKES[2], *rings]).digits)) == ("8", "28")


def test_strokes_may_stand_in_lines_too():
    below = [one + (0, 210) for one in arrays(number_strokes("70"))]
    lines = prepare_strokes(arrays(number_strokes("42")) + below)
    assert [text(answer.digits) for answer in answers(None, lines, judge(lines))] == ["42", "70"]


def test_with_no_model_named_a_dispute_goes_to_the_surer_with_less_confidence():
    (seven,), (four,) = (prepare_strokes(arrays(STROKES[digit])) for digit in (7, 4))
    (judged,) = judge([four])
    for confidence, best in ((1 - 1e-9, 4), (0.5, 7)):
        rival = replace(judged, digits=[replace(judged.digits[0], confidence=confidence)])
        assert answers(None, [seven], [rival])[0].digits[0].best == best
        assert answers(shipped("lstm"), [seven], [rival])[0].digits[0].best == 7
    (alone,) = answers(shipped("lstm"), [seven], [judged])[0].digits
    rival = replace(judged, digits=[replace(judged.digits[0], confidence=alone.confidence)])
    assert answers(None, [seven], [rival])[0].digits[0].unsure


def several_lines(*lines, sheet=None, gap=110):
    sheet = sheet or paper(size=(640, 60 + gap * len(lines)))
    for place, line in enumerate(lines):
        write_number(sheet, line, (30, 10 + gap * place), scale=0.4, pen=4)
    return sheet


def in_boxes(number, top=True, rows=1, drop=0):
    sheet = paper(size=(700, 60 + 110 * rows))
    pen, right = ImageDraw.Draw(sheet), 30 + 100 * len(number)
    for row in range(rows):
        write_number(sheet, number, (25, 30 + 110 * row + drop), pitch=250, scale=0.4, pen=4)
    for y in range(30 if top else 140, 31 + 110 * rows, 110):
        pen.line([30, y, right, y], "black", 2)
    for x in range(30, right + 1, 100):
        pen.line([x, 30, x, 30 + 110 * rows], "black", 2)
    return sheet


def marked(sheet, how, *where):
    getattr(ImageDraw.Draw(sheet), how)(
        where, **{"width": 4, "outline" if how != "line" else "fill": "black"}
    )
    return sheet


def tilted(sheet, degrees):
    return sheet.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


PAGES = {
    "touching": (lambda: write_number(paper(size=(900, 360)), "2022", pitch=112, pen=12), ["2022"]),
    "unequal": (lambda: write(write(paper(), 4, at=(0, 60)), 7, scale=0.7, at=(330, 150)), ["47"]),
    "three lines": (lambda: several_lines("1234", "70", "4401"), ["1234", "70", "4401"]),
    "tilted lines": (
        lambda: tilted(several_lines("1234703", "7012340"), 8),
        ["1234703", "7012340"],
    ),
    "a close column": (lambda: several_lines("4", "0", gap=84), ["4", "0"]),
    "a small line below": (
        lambda: write_number(write_number(paper(), "72"), "403", (60, 340), scale=0.2, pen=3),
        ["72", "403"],
    ),
    "a long strip": (
        lambda: write_number(paper(size=(2500, 90)), "2034" * 15, (5, 10), scale=0.25, pen=3),
        ["2034" * 15],
    ),
    "a column": (lambda: several_lines("4", "7", "2", gap=95), ["4", "7", "2"]),
    "on lined paper": (
        lambda: photographed(several_lines("234", "701", sheet=ruled("#8fb0d8"))),
        ["234", "701"],
    ),
    "a full sheet": (lambda: several_lines(*["23470123"] * 9), ["23470123"] * 9),
    "boxes": (lambda: in_boxes("40721"), ["40721"]),
    "tilted boxes": (lambda: photographed(tilted(in_boxes("40721"), 3), 0.2), ["40721"]),
    "boxes that it crosses": (lambda: in_boxes("20322", drop=28), ["20322"]),
    "a comb": (lambda: in_boxes("40721", top=False), ["40721"]),
    "a table": (lambda: in_boxes("4072", rows=3), ["4072"] * 3),
    "one box": (lambda: in_boxes("3"), ["3"]),
    "underlined": (lambda: marked(several_lines("407"), "line", 40, 120, 290, 123), ["407"]),
    "ringed": (lambda: marked(several_lines("42"), "ellipse", 15, 3, 220, 140), ["42"]),
}


@pytest.mark.parametrize("kind", PAGES)
def test_a_picture_is_read_line_by_line(kind):
    make, lines = PAGES[kind]
    assert list(map(text, read_lines(saved(make(), compress_level=1)))) == lines


def prose():
    sheet, font = paper(), ImageFont.load_default(34)
    for top in range(20, 440, 60):
        ImageDraw.Draw(sheet).text((20, top), "when the market went up a few", "black", font)
    return sheet


@pytest.mark.parametrize("make", [prose, lambda: several_lines(*["23470123"] * 6, gap=62)])
def test_a_crowded_page_is_refused_with_that_cause(make):
    with pytest.raises(CrowdedError):
        read_lines(saved(make()))


@given(st.integers(1, 200), st.integers(1, 200), st.integers(0, 12), st.integers(0, 99))
@example(height=1, width=60, marks=9, seed=1)
def test_any_picture_is_read_or_refused_with_a_message(height, width, marks, seed):
    rng = np.random.default_rng(seed)
    sheet = photographed(paper(size=(width, height)))
    for _ in range(marks):
        points = rng.uniform(0, 1, (3, 2)) * (width, height)
        ImageDraw.Draw(sheet).line(points.ravel().tolist(), "black", int(rng.integers(1, 9)))
    with suppress(NoInkError, CrowdedError):
        assert all(
            0 <= digit.confidence <= 1 for line in read_lines(saved(sheet)) for digit in line
        )
