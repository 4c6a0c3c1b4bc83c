"""The Teach page, and a model of the user's own data on every other."""

import shutil

import pytest

from seqmnist.presets import PRESETS
from seqmnist.runs.desk import Desk
from seqmnist.runs.shelf import Shelf
from seqmnist.server import lifetime
from seqmnist.sets.labelled import Part
from tests.sets.making import NAMES, drawn, folder, png
from tests.sets.test_collection import STORED
from tests.ui.looking import click, data_of, keep, one, words


@pytest.fixture
def taught(home):
    shutil.copytree(STORED / "home", home, dirs_exist_ok=True)


def test_training_too_early_says_what_is_missing(open_page, idle):
    app = open_page("teach")
    app.text_input[0].set_value("alone")
    assert "two symbols or more" in words(click(app, "Start drawing"))
    app.text_input[0].set_value("a, *b*")
    click(app, "Start drawing")
    assert "“a” and “*b*” have no examples" in words(click(app, "Train"))
    assert idle.runs() == []


def test_a_folder_is_shown_before_training_and_an_edit_is_flagged_after(open_page, idle, tmp_path):
    found = drawn(2)
    files = {f"{label}/{n}.png": png(found.pixels[n]) for n, label in enumerate(found.labels[:5])}
    app = open_page("teach")
    app.text_input[1].set_value(f'"{folder(tmp_path / "shapes", files | {"0/cut.png": b""})}"')
    click(app, "Read it")
    assert [(row["name"], len(row["ids"])) for row in data_of(app, "examples")["rows"]] == [
        ("0", 2),
        ("1", 2),
        ("2", 1),
    ]
    assert "0/cut.png is left out" in words(app)
    assert "“2” has only one example" in words(app)
    assert "has changed" not in words(click(app, "Train"))
    (run,), (collection,) = idle.runs(), Shelf(idle).collections().values()
    collection.remove(1)
    assert "has changed" in words(open_page("teach"))
    assert (run.name, run.recipe.task.facts.counts[Part.TRAINING]) == ("GRU 64: shapes", 2)


def test_draw_reads_ink_as_one_symbol_and_never_as_no_digit(open_page, taught, home):
    keep(home, "format1")
    verdict = data_of(open_page("draw", model="format6"), "verdict")
    assert verdict["answer"] in NAMES
    assert "digit" not in verdict["headline"]


def test_every_view_of_inside_has_its_names(open_page, taught):
    views = [{"view": view} for view in ("unrolled", "memory", "mattered")]
    views += [{"view": "cell", "detail": "true"}]
    views += [{"view": "experiments", "experiment": one} for one in ("gates", "join", "append")]
    for view in views:
        app = open_page("inside", model="format6", **view)
        assert tuple(one["name"] for one in data_of(app, "player")["classes"]) == NAMES
        assert "digit" not in words(app)


def test_train_and_compare_keep_to_its_data_and_say_how_few_were_tested(open_page, taught, idle):
    task = idle.get("format6").recipe.task
    app = open_page("train", run="format6", task=task.id)
    assert "**3** of 3 test drawings. That is too few" in words(app)
    one(app.selectbox, "Preset").set_value("accurate").run()
    click(app, "Train")
    assert (idle.runs()[0].recipe.task, idle.runs()[0].recipe.steps) == (
        task,
        PRESETS["accurate"].steps,
    )
    click(open_page("compare", part="race"), "Start the race")
    assert {run.recipe.task for run in idle.runs()} == {task}
    assert set(open_page("compare").dataframe[0].value["Tested on"]) == {"3 drawings"}


def test_a_link_gives_nobody_anothers_data(open_page, taught, idle, monkeypatch):
    student = Desk(idle.scheduler, "student")
    monkeypatch.setattr(lifetime, "desk_for", lambda _: student)
    app = open_page("train", task=idle.get("format6").recipe.task.id, train_size="12")
    assert "none of your runs" in words(app)
    click(app, "Train")
    assert student.runs()[0].recipe == PRESETS["quick"]


def test_a_set_that_does_not_open_says_so_and_can_be_deleted(open_page, taught, home):
    (file,) = home.glob("collections/*/*.sqlite")
    file.write_bytes(b"no database" * 99)
    app = open_page("teach")
    assert "format1.sqlite cannot be used" in words(app)
    click(app, "Delete it")
    assert not file.exists()
