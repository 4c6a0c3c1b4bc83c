"""What Draw and Inside do and say."""

import re
import shutil
from functools import partial

import pytest

from seqmnist.cells import CELLS
from seqmnist.cells.base.recurrent import Recurrent
from seqmnist.network.read_out import is_fitted, read_out
from seqmnist.recipe import Recipe
from tests.common import TINY
from tests.ui.looking import data_of, one, words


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
    assert (diagram["cell"], diagram["marked"], diagram["input"]) == ("gru", 11, "This row")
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


@pytest.mark.parametrize(
    ("settings", "is_live"),
    [({}, True), ({"units": 512}, False), ({"delay": 5, "noise": 0.1}, False)],
)
def test_the_browser_is_offered_a_network_that_it_can_follow_the_pen_with(
    open_page, idle, settings, is_live
):
    app = open_page("draw", model=idle.start(Recipe(**settings)).id)
    offer = data_of(app, "verdict")["live"]
    assert (bool(offer), data_of(app.run(), "player")["live"]) == (is_live, offer)
