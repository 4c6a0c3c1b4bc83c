from pathlib import PurePath

import pytest

from seqmnist.errors import UserError
from seqmnist.ink.labels import label_text, labels_of


def labels(names):
    return labels_of([PurePath("data", name) for name in names])


@pytest.mark.parametrize(
    "meant",
    [
        {"7/ana/1.png": 7, "7/ana/2.png": 7, "0/ben/1.png": 0},
        {"digit_7/1.png": 7, "Class 2/1.png": 2, "sixes/1.png": 6},
        {"7/12_x.png": 7},
        {"7/12_x.png": 7, "7/3_x.png": 7},
        {"7/7_x.png": 7, "ana/3_x.png": 3, "week_1/4 (2).png": 4, "notes.png": None},
        {f"{digit}/1_x.png": digit for digit in range(10)},
        {f"week/1/{digit}/x.png": digit for digit in range(10)},
        {f"{digit}.png": digit for digit in range(10)},
        {"407_x.png": 407, "007_x.png": "007", "4-7_x.png": "4-7", "407.png": None},
        {"3.14_x.png": None},
        {"20260312_101500.jpg": None, "2026-03-12_x.jpg": None},
        {"7.png": 7},
        {"ana/seven.png": 7},
        {f"7/{number}.png": 7 for number in range(11)},
    ],
)
def test_folders_as_people_make_them_give_the_digit_that_was_meant(meant):
    assert labels(meant) == [None if one is None else str(one) for one in meant.values()]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["week/1/7_x.png"], "a 1 or a 7"),
        ([f"{writer}/{digit}_x.png" for writer in range(10) for digit in range(10)], "a 0 or a 1"),
        (["7/1/x.png"], "a 1 or a 7"),
        (["sieben/1.png"], "only its number"),
        (["1.png", "2.png", "4.png"], "only its number"),
        ([f"week/1/{digit}.png" for digit in range(10)], "a 0 or a 1"),
        (["1/7_x.png", "2/10_x.png", "1/12-03-2026 scan.png"], "a 1 or a 7"),
        (["week/1/seven.png"], "a 1 or a 7"),
    ],
)
def test_a_path_that_could_mean_two_digits_is_refused(names, why):
    with pytest.raises(UserError, match=f"ambiguous: .*{why}"):
        labels(names)


def test_a_records_label_may_be_a_number_or_text():
    given = [7, 7.0, " 7", 407, "007", None, True, "x", -1, 3.5, ""]
    assert list(map(label_text, given)) == ["7", "7", "7", "407", "007", *[None] * 6]
