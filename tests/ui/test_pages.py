"""What the pages do and say, as far as that can be seen without a browser."""

import re
import shutil
import subprocess
import sys
from functools import partial

import pytest

from seqmnist.cells import CELLS
from seqmnist.cells.base.recurrent import Recurrent
from seqmnist.lessons import load_lessons
from seqmnist.network.read_out import is_fitted, read_out
from seqmnist.paths import ROOT
from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Group, new_id
from seqmnist.server import lifetime
from seqmnist.server.classroom import browser_of
from seqmnist.training.plan import Plan
from seqmnist.ui.widgets import starting
from tests.common import TINY
from tests.test_lessons import OWN, write
from tests.ui.looking import click, data_of, one, words


@pytest.fixture
def stored(idle, scheduler, finished):
    """Stores a copy of a finished run, with some changes."""

    def store(**changes):
        run = finished.but(id=new_id(), **changes)
        shutil.copytree(scheduler.store.folder(finished.id), idle.scheduler.store.folder(run.id))
        idle.scheduler.store.save(run)
        return run

    return store


def keep(home, sample):
    (home / "kept").mkdir(parents=True)
    stored = ROOT / "tests/ui/stored/kept" / f"{sample}.json"
    shutil.copy(stored, home / "kept" / f"{browser_of({})}.json")


@pytest.fixture
def drawn(home):
    """This browser has drawn a 7, and set Units to 24."""
    keep(home, "format1")


def test_train_takes_the_value_on_the_screen_or_refuses_it(open_page, idle):
    app = open_page("train")
    one(app.number_input, "Units").set_value(1000)
    click(app, "Train")
    assert "Units must be a whole number from 1 to 512, not 1000" in words(app)
    assert idle.runs() == []
    one(app.number_input, "Units").set_value(24)
    one(app.number_input, "Layers").set_value(2)
    click(app, "Train")
    assert [run.name for run in idle.runs()] == ["GRU 2 × 24"]


def test_a_sweep_and_a_race_take_what_was_entered_just_before_the_click(open_page, idle):
    app = open_page("compare", part="Sweep")
    one(app.text_input, "Learning rate values").set_value("0.002, 0.004")
    click(app, "Start the sweep")
    assert {run.recipe.learning_rate for run in idle.runs()} == {0.002, 0.004}
    one(app.number_input, "Seeds").set_value(50)
    click(app, "Start the sweep")
    assert (len(idle.runs()), "Seeds must be" in words(app)) == (6, True)

    app = open_page("compare", part="Race")
    one(app.radio, "Give each cell equal").set_value("parameters")
    one(app.pills, "Entrants").set_value(["gru", "rnn"])
    click(app, "Start the race")
    assert [run.name for run in idle.runs() if run.group.kind == "race"] == ["GRU 64", "RNN 119"]


@pytest.mark.parametrize(
    ("page", "label", "runs"), [("train", "Train", 1), ("compare", "Start the sweep", 9)]
)
def test_two_quick_clicks_start_once(open_page, idle, monkeypatch, page, label, runs):
    monkeypatch.setattr(starting, "REPEAT_SECONDS", 1000)
    app = click(click(open_page(page, part="Sweep"), label), label)
    assert len(idle.runs()) == runs
    monkeypatch.setattr(starting, "REPEAT_SECONDS", 0)
    click(app, label)
    assert len(idle.runs()) == 2 * runs


def test_change_rate_offers_the_rate_in_force(open_page, idle):
    run = idle.start(TINY)
    idle.set_rate(run.id, 0.003)
    app = open_page("train", run=run.id)
    app.session_state["rate_menu"] = True
    assert one(app.run().number_input, "New learning rate").value == 0.003


def test_train_and_compare_give_one_run_the_same_figures(open_page, stored):
    run = stored(seconds=4.2, compile_seconds=2.0)
    said, row = (
        words(open_page("train", run=run.id)),
        open_page("compare").dataframe[0].value.iloc[0],
    )
    assert (
        f"validation {row['Validation']:.2f}% · {row['Seconds of training']} s of training" in said
    )


def test_a_diverged_run_says_why_its_step_is_earlier(open_page, stored):
    run = stored(status="diverged", result=None, message="Diverged at step 604")
    assert "kept as it was earlier, at step 600" in words(open_page("train", run=run.id))


def test_runs_that_were_changed_on_the_way_do_not_have_the_same_settings(open_page, stored):
    stored(), stored()
    assert "same settings" in words(open_page("compare"))
    stored(plan=Plan(recipe=TINY).with_rate(9, 0.5), created=stored().created.replace(year=3000))
    app = open_page("compare")
    assert list(app.dataframe[1].value["On the way"]) == ["rate 0.5 from step 9", ""]


def test_train_names_what_a_link_has_set_out_of_sight(open_page):
    app = open_page("train", units="8", delay="10", heads="2")
    assert "Also set: delay 10." in words(app)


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


def test_a_setting_that_the_cell_lacks_is_hidden_and_cannot_stand_in_the_way(open_page, idle):
    app = open_page("train", cell="lstm")
    one(app.number_input, "Forget bias").set_value(99).run()
    assert "Forget bias must be" in words(app)
    one(app.segmented_control, "Cell").set_value("rnn").run()
    assert "Forget bias" not in [field.label for field in app.number_input]
    assert [run.name for run in click(app, "Train") and idle.runs()] == ["RNN 64"]
    assert "Forget bias" not in one(open_page("compare", part="sweep").selectbox, "Vary").options


def tour_inside(app, check=lambda: None):
    """Opens every view and experiment that is on offer, and returns their titles."""

    def each(choice):
        for title in choice().options:
            choice().set_value(title).run()
            assert (list(app.exception), list(app.error)) == ([], []), title
            check()
            yield title

    seen = []
    for view in each(lambda: one(app.pills, "View")):
        seen.append(view)
        if view == "Unrolled":
            seen += each(lambda: one(app.segmented_control, "Direction"))
        if view == "The cell" and app.toggle:
            app.toggle[0].set_value(True).run()
        if view == "Experiments":
            seen += each(lambda: one(app.pills, "Experiment"))
    return seen


@pytest.mark.parametrize("cell", CELLS)
def test_each_view_on_offer_opens_for_any_cell(open_page, idle, cell):
    run = idle.start(Recipe(cell=cell, units=5, layers=2, delay=2))
    seen = tour_inside(open_page("inside", model=run.id))
    of_a_state = {"Unrolled", "Backward", "Memory", "Append rows"}
    assert of_a_state & set(seen) == (of_a_state if issubclass(CELLS[cell], Recurrent) else set())
    assert {"The cell", "What mattered", "Blank rows"} < set(seen)


def test_a_model_that_reads_columns_is_never_captioned_in_rows(open_page, idle):
    def check(app):
        sliders = [slider.label for slider in app.slider]
        shown = [words(app), *sliders, *(one.value for one in app.header)]
        shown += [option for pills in app.pills for option in pills.options]
        sent = "".join(one.proto.json for one in app.get("bidi_component"))
        shown += re.findall(r': ?"([^"]* [^"]*)"', sent)  # whatever is more than one word
        assert not re.findall(r".{0,30}\brows?\b", " ".join(shown), re.IGNORECASE)
        assert "column" in " ".join(shown)

    for cell in ("gru", "attention"):
        run = idle.start(Recipe(cell=cell, units=5, order="columns", loss_at="last"))
        check(open_page("draw", model=run.id))
        app = open_page("inside", model=run.id)
        tour_inside(app, partial(check, app))


def panels_of(app):
    rows = data_of(app, "player")["rows"]
    return [one for row in rows for panel in row for one in panel.get("panels", [panel])]


@pytest.mark.parametrize("model", ["small", *CELLS])
def test_draw_has_four_panels_at_most_and_the_other_states_on_request(open_page, idle, model):
    recipe = idle.model(model).run.recipe
    plain, full = (panels_of(open_page("draw", model=model, states=on)) for on in ("0", "1"))
    assert len(plain) == 3 + recipe.is_recurrent
    assert len(full) - len(plain) == recipe.layers * len(recipe.kind.states) - 1


def test_draw_opens_with_the_small_model_and_never_waits_for_its_picture(open_page, idle):
    assert panels_of(open_page("draw"))[1]["columns"] == 32
    run = idle.start(TINY)
    assert "later" in panels_of(open_page("draw", model=run.id))[2]
    assert not is_fitted(idle.model(run.id).network)
    read_out(idle.model(run.id).network)
    assert "found" in panels_of(open_page("draw", model=run.id))[2]


def test_side_by_side_the_answer_is_that_of_the_models_on_show(open_page, idle):
    untrained = idle.start(TINY)
    verdict = data_of(open_page("draw", model=untrained.id, cells="true"), "verdict")
    assert (verdict["answer"], verdict["headline"]) == ("3", "All 5 say 3")


@pytest.mark.parametrize(
    ("query", "fate"),
    [
        ({}, "vanished"),
        ({"bias": "5"}, "holds"),
        ({"scale": "20"}, "exploded"),
        ({"model": "rnn", "scale": "0"}, "vanished"),
        ({"model": "rnn", "scale": "1.5"}, "holds"),
        ({"model": "rnn", "scale": "3"}, "exploded"),
    ],
)
def test_the_sliders_make_the_gradient_vanish_hold_and_explode(open_page, query, fate):
    assert f"**{fate}**" in words(open_page("inside", direction="backward", **query))


def test_an_experiment_names_its_layer_and_keeps_its_settings(open_page):
    app = open_page("inside", model="lstm", view="experiments", layer="1")
    assert "forget gate of every layer" in words(
        open_page("inside", model="lstm", view="experiments")
    )
    one(app.segmented_control, "Output gate").set_value("open").run()
    said = "the forget gate of layer 1 held shut and the output gate of layer 1 held open"
    assert said in words(app)
    one(app.pills, "Experiment").set_value("Blank rows").run()
    app.slider[0].set_range(3, 9).run()
    one(app.pills, "View").set_value("What mattered").run()
    one(app.pills, "View").set_value("Experiments").run()
    assert "rows 3 to 9 blank" in words(app)

    reloaded = open_page("inside", **app.query_params)
    assert "rows 3 to 9 blank" in words(reloaded)
    assert said in words(one(reloaded.pills, "Experiment").set_value("Hold gates").run())


def test_a_link_shows_its_own_digit_whatever_its_reader_has_drawn(open_page, drawn):
    query = {"view": "cell", "model": "gru", "digit": "7", "layer": "1", "unit": "12"}
    app = open_page("inside", **query)
    assert "Test digit no. 7, labelled 9" in words(app)
    diagram = panels_of(app)[0]
    assert (diagram["title"], diagram["input"]) == ("Unit 12 of the GRU cell", "This row")
    assert app.query_params == query


@pytest.mark.parametrize(
    "query",
    [
        {"view": "x"},
        {"model": "../x"},
        {"digit": "10000"},
        {"unit": "0"},
        {"blank": "1,2,3"},
        {"bias": "nan"},
    ],
)
def test_a_link_that_cannot_be_followed_says_which_part(open_page, query):
    ((name, value),) = query.items()
    app = open_page("inside", **query)
    assert f"The link's {name} '{value}' cannot be shown" in words(app)
    assert app.query_params.get(name) != value


@pytest.mark.parametrize(
    ("model", "name", "value"),
    [("attention", "view", "memory"), ("small", "unit", "33"), ("gru", "layer", "3")],
)
def test_a_link_to_what_its_model_lacks_says_so(open_page, model, name, value):
    app = open_page("inside", **{"view": "cell", "model": model, name: value})
    assert f"The link's {name} '{value}' cannot be shown" in words(app)


def test_no_link_is_blamed_for_a_run_that_was_deleted(open_page, idle, stored):
    run = stored()
    app = open_page("draw", model=run.id)
    idle.delete(run.id)
    assert (list(app.run().warning), app.selectbox[0].value) == ([], "small")


def test_pages_show_another_task_by_its_own_names(open_page, idle, scheduler, bars_run):
    shutil.copytree(scheduler.store.folder(bars_run.id), idle.scheduler.store.folder(bars_run.id))
    assert "of 90 test bars" in words(open_page("train", run=bars_run.id))
    draw = open_page("draw", model=bars_run.id)
    assert data_of(draw, "verdict")["answer"] in bars_run.recipe.task.classes
    assert [one["name"] for one in data_of(draw, "player")["classes"]][-1] == "right"
    assert "Join two bars" in tour_inside(open_page("inside", model=bars_run.id))


def lesson_runs(stored, finished, name):
    group, runs = Group(kind="lesson", lesson=name), load_lessons()[0][name].runs
    return [
        stored(
            group=group, plan=Plan(recipe=recipe), created=finished.created.replace(microsecond=n)
        )
        for n, (_, recipe) in enumerate(runs)
    ]


LESSON = OWN.replace("steps = 50", "steps = 600, units = 12").replace("units = 8", "seed = 1")
LESSON = LESSON.replace("units = 32", "seed = 2")


@pytest.mark.parametrize("spoil", ["edit", "delete", "change the rate", "hide"])
def test_a_lessons_result_is_withdrawn_for_good(open_page, idle, stored, finished, home, spoil):
    write(home, "size.md", LESSON.encode())
    first, _ = lesson_runs(stored, finished, "size")
    app = open_page("lessons", lesson="size")
    assert "See for yourself" in words(app)
    {
        "edit": lambda: write(home, "size.md", LESSON.replace("seed = 1", "seed = 5").encode()),
        "delete": lambda: idle.delete(first.id),
        "change the rate": lambda: idle.set_rate(first.id, 0.1),
        "hide": lambda: click(app, "Hide the result"),
    }[spoil]()
    said = words(open_page("lessons", lesson="size"))
    assert ("See for yourself" in said, "withdrawn" in said) == (False, spoil != "hide")


def test_a_question_stays_text_and_only_the_teacher_sees_faulty_files(
    open_page, idle, home, monkeypatch
):
    write(home, "size.md", OWN.replace("Is bigger better", "Is 2*3*4 worth $5 or $6").encode())
    write(home, "broken.md", b"")
    app = open_page("lessons", lesson="size")
    assert app.radio[0].label == r"**Is 2\*3\*4 worth \$5 or \$6\?**"
    assert "broken.md" in words(app)
    monkeypatch.setattr(lifetime, "desk_for", lambda _: Desk(idle.scheduler, "student"))
    assert "broken.md" not in words(open_page("lessons"))


def test_pandas_is_whole_before_any_page_runs():
    """Plotly picks it up half imported, if another person's first table is importing it."""
    check = "import sys, app; assert sys.modules['pandas'].Series"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
