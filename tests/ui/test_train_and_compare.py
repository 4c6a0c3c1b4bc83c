"""What Train and Compare do and say."""

import pytest

from seqmnist.training.plan import Plan
from seqmnist.ui.widgets import starting
from tests.common import TINY
from tests.ui.looking import click, one, words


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


def test_a_setting_that_the_cell_lacks_is_hidden_and_cannot_stand_in_the_way(open_page, idle):
    app = open_page("train", cell="lstm")
    one(app.number_input, "Forget bias").set_value(99).run()
    assert "Forget bias must be" in words(app)
    one(app.segmented_control, "Cell").set_value("rnn").run()
    assert "Forget bias" not in [field.label for field in app.number_input]
    assert [run.name for run in click(app, "Train") and idle.runs()] == ["RNN 64"]
    assert "Forget bias" not in one(open_page("compare", part="sweep").selectbox, "Vary").options
