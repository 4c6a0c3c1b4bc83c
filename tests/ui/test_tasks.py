"""Numbers and writing, on every page."""

import shutil

import pytest

from seqmnist.presets import PRESETS
from seqmnist.recipe import suiting_cells
from seqmnist.tasks import NUMBERS, TASKS
from tests.runs.test_store import STORED
from tests.ui.looking import click, data_of, one, words

MODES = {"numbers": "number", "writing": "write"}


@pytest.fixture
def runs(idle):
    for task in MODES:
        shutil.copytree(STORED / f"format5_{task}", idle.scheduler.store.folder(task + "1"))


@pytest.mark.parametrize("task", MODES)
def test_choosing_a_task_brings_its_preset_and_hides_what_it_decides(open_page, idle, task):
    app = open_page("train", preset="attention", delay="5")
    one(app.segmented_control, "Task").set_value(task).run()
    assert "Reading order" not in [box.label for box in app.selectbox]
    assert len(one(app.segmented_control, "Cell").options) == len(suiting_cells(TASKS[task]))
    click(app, "Train")
    assert [run.recipe for run in idle.runs()] == [PRESETS[task]]
    one(app.segmented_control, "Task").set_value("digits").run()
    assert list(app.query_params) == ["run"]


@pytest.mark.parametrize("task", MODES)
def test_a_stored_run_is_shown_on_train_and_opens_its_own_mode_on_draw(open_page, runs, task):
    assert TASKS[task].measure in words(open_page("train", run=task + "1"))
    app = open_page("draw", model=task + "1")
    assert one(app.segmented_control, "What the network does").value == MODES[task]
    assert (app.selectbox[0].value, len(app.selectbox[0].options)) == (task + "1", 2)
    assert open_page("inside", model=task + "1").selectbox[0].value == "small"


@pytest.mark.parametrize("task", MODES)
def test_every_suiting_cell_can_be_drawn_for(open_page, idle, task):
    for cell in suiting_cells(TASKS[task]):
        run = idle.start(PRESETS[task].changed(cell=cell, units=8))
        assert data_of(open_page("draw", model=run.id), "player")["length"] >= 28


def test_compare_lists_one_task_at_a_time(open_page, runs):
    app = open_page("compare")
    listed = {}
    for task in TASKS:
        one(app.segmented_control, "Task").set_value(task).run()
        listed[task] = set(app.dataframe[0].value["Id"])
    assert (listed["numbers"], listed["writing"]) == (
        {"numbers", "numbers1"},
        {"writer", "writing1"},
    )
    assert not listed["digits"] & (listed["numbers"] | listed["writing"])


def test_a_race_on_numbers_has_only_the_cells_that_suit(open_page, idle):
    click(open_page("compare", part="race", task="numbers"), "Start the race")
    assert sorted(run.recipe.cell for run in idle.runs()) == sorted(suiting_cells(NUMBERS))


def test_a_link_gives_the_same_endings_and_the_cut_is_where_writing_starts(open_page):
    def endings(**query):
        return data_of(open_page("draw", mode="write", **query), "player")["lead"][0]

    first = endings(keep="9", luck="3")
    assert (first, first["cut"]) == (endings(keep="9", luck="3"), 9)
    assert first["images"] != endings(keep="9", luck="4")["images"]
    assert first["images"] != endings(keep="9", luck="3", temperature="1.5")["images"]
