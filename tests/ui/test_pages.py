"""What holds across pages, reloads and restarts."""

import subprocess
import sys

import pytest

from seqmnist.paths import ROOT
from tests.ui.looking import click, data_of, keep, one, words


def test_a_reload_keeps_the_train_settings_but_a_link_still_sets_its_own(open_page):
    one(open_page("train").number_input, "Units").set_value(24).run()
    assert "GRU 24" in words(open_page("compare", part="Race"))
    assert one(open_page("train").number_input, "Units").value == 64


def test_a_stored_drawing_is_read_and_a_test_digit_can_be_put_back(open_page, drawn):
    assert "GRU 24" in words(open_page("compare", part="Race"))
    inside = open_page("inside")
    inside.menu_button[0].click(5).run()
    draw = open_page("draw")
    assert "labelled 5" in data_of(draw, "verdict")["details"][1]
    assert data_of(draw, "pad")["cover"]
    one(draw.segmented_control, "Source").set_value("picture").run()
    assert data_of(draw, "verdict")["headline"] == "Choose a picture of digits"
    click(inside, "Back to my drawing")
    assert data_of(open_page("draw"), "verdict")["answer"] == "7"


@pytest.mark.parametrize("sample", ["format1_compare", "format2"])
def test_choices_stored_in_any_format_come_back(open_page, home, sample):
    keep(home, sample)
    assert one(open_page("compare").segmented_control, "Curves against").value == "examples"
    race = open_page("compare", part="race")
    assert one(race.selectbox, "Curves against").value == "seconds"
    assert one(race.radio, "Give each cell equal").value == "parameters"
    assert one(open_page("compare", part="sweep").text_input, "Units values").value == "8, 24"


def test_pandas_is_whole_before_any_page_runs():
    """Plotly picks it up half imported, if another person's first table is importing it."""
    check = "import sys, app; assert sys.modules['pandas'].Series"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
