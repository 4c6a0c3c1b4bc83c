import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.ink.files import labelled_samples, samples_in
from seqmnist.ink.strokes import MAX_POINTS
from tests.browser.driver import STROKES
from tests.common import read_digit
from tests.ink.sheets import paper, write

LINES = [
    json.dumps({"label": digit, "strokes": STROKES[digit], "by": "Zoë"}, ensure_ascii=False)
    for digit in (7, 2)
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n \n"])
def test_strokes_read_the_same_however_the_file_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "DIGITS.TXT"
    path.write_bytes(newline.join(LINES).encode(encoding))
    assert [(s.label, read_digit(s.lines[0].as_digit)) for s in samples_in(str(path))] == [
        ("7", 7),
        ("2", 2),
    ]


def test_a_bad_line_is_named_and_the_others_are_still_read(tmp_path):
    path = tmp_path / "digits.jsonl"
    path.write_text(
        "\n".join([LINES[0], "{oops", '{"strokes": [[[1]]]}', '{"strokes": []}', LINES[1]]), "utf-8"
    )
    errors = [sample.error for sample in samples_in(str(path))]
    assert [error[:6] for error in errors] == ["", "Line 2", "Line 3", "Line 4", ""]
    assert "No ink" in errors[3]


NUMBERS = st.floats() | st.integers() | st.none()


@given(st.lists(st.lists(st.lists(NUMBERS, max_size=3), max_size=4), max_size=4))
def test_any_strokes_give_an_image_or_a_message(tmp_path_factory, strokes):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text(json.dumps({"strokes": strokes}))
    (sample,) = samples_in(str(path))
    images = [image for line in sample.lines for image in (line.as_digit, line.as_number)]
    assert sample.error or all(0 < image.max() <= 1 for image in images)


def test_a_drawing_with_too_many_points_is_refused_and_the_others_are_read(tmp_path):
    path = tmp_path / "digits.jsonl"
    path.write_text(json.dumps({"strokes": [[[0, 0]] * 2 * MAX_POINTS]}) + "\n" + LINES[0], "utf-8")
    long, good = samples_in(str(path))
    assert (f"{MAX_POINTS:,} points" in long.error, read_digit(good.lines[0].as_digit)) == (True, 7)


def test_labels_come_from_names_or_folders_and_clutter_is_passed_over(tmp_path):
    for name in ("7_a.PNG", "2/1.png", "2/3_b.png", "2/12_c.png", "deep/4/x.jpg", "12_none.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        write(paper(), 2).save(tmp_path / name)
    for name in ("Thumbs.db", "._7_a.PNG", "3_broken.png"):
        (tmp_path / name).write_bytes(b"\0\1")
    found = [(s.label, bool(s.error)) for s in labelled_samples(str(tmp_path))]
    assert found == [("12", False), *[("2", False)] * 3, ("3", True), ("7", False), ("4", False)]
