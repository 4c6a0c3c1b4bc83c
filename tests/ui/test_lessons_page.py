"""What the Lessons page does and says, to someone alone."""

import pytest

from seqmnist.lessons.catalogue import load_lessons
from seqmnist.lessons.lesson import Place
from seqmnist.paths import ASSETS
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Group
from seqmnist.server import lifetime
from seqmnist.training.plan import Plan
from tests.lessons.test_files import OWN, write
from tests.ui.looking import click, data_of, marked, one, words


def lesson_runs(stored, finished, name):
    group, runs = Group(kind="lesson", lesson=name), load_lessons().step(Place(name)).runs
    return [
        stored(
            group=group, plan=Plan(recipe=recipe), created=finished.created.replace(microsecond=n)
        )
        for n, (_, recipe) in enumerate(runs)
    ]


LESSON = OWN.replace("steps = 50", "steps = 600, units = 12").replace("units = 8", "seed = 1")
LESSON = LESSON.replace("units = 32", "seed = 2")


def test_next_leads_through_every_step_and_each_shows_its_result_at_once(open_page):
    app, found = open_page("lessons"), load_lessons()
    for place in found.places:
        step = found.step(place)
        assert app.header[0].value.replace("\\", "").replace("\u2060", "") == step.headline
        if step.guesses:
            assert step.after not in words(app)
            app.radio[0].set_value(step.answer).run()
            click(app, "Show the result")
            assert (len(app.radio), marked(app)) == (0, {"right": step.answer})
            assert f"**Right.** {step.after}" in words(app)
            assert ("Stored result" in words(app)) == bool(step.runs)
        assert step.challenge or app.get("bidi_component")[1:], place
        assert (list(app.warning), list(app.error)) == ([], []), place
        if place != found.places[-1]:
            click(app, "Next")
    assert one(app.button, "Next").disabled


def test_a_wrong_guess_stays_locked_and_marked_until_the_result_is_hidden(open_page):
    app = open_page("lessons", lesson="loop", step="2")
    app.radio[0].set_value("Twice as many").run()
    click(app, "Show the result")
    app = open_page("lessons", lesson="loop", step="2")
    assert marked(app) == {"wrong": "Twice as many", "right": "The same 6,282"}
    assert ("Not this time" in words(app), len(app.radio)) == (True, 0)
    assert click(app, "Hide the result").radio[0].value is None


def test_an_embedded_view_is_as_its_link_and_leaves_inside_as_it_was(open_page, drawn):
    link = {"view": "experiments", "experiment": "gates", "keep_gate": "open", "digit": "30"}
    app = click(open_page("lessons", lesson="gates", step="4"), "Show the result")
    embedded = data_of(app, "player")
    one(app.segmented_control, "Update gate").set_value("free").run()
    assert "every gate free" in words(app)
    assert "held open" in words(click(click(app, "Back"), "Next"))
    assert "Your drawing" in words(open_page("inside"))
    linked = data_of(open_page("inside", **link), "player")
    assert embedded["reading"] == linked["reading"]
    assert embedded["rows"][0][2]["panels"][1] == linked["rows"][0][2]["panels"][1]


def test_a_stored_result_is_for_those_very_settings(open_page, home):
    shipped = (ASSETS / "lessons/general/2-overfitting.md").read_bytes()
    write(home, "same.md", shipped)
    write(home, "other.md", shipped.replace(b"800", b"801"))
    for name, buttons in (("same", "Show the result"), ("other", "Run the experiment")):
        assert open_page("lessons", lesson=name).button[2].label == buttons


def test_a_guess_is_locked_once_live_training_starts(open_page, idle):
    app = click(open_page("lessons", lesson="sequence", step="3"), "Train it live")
    assert (len(app.radio), marked(app), len(idle.runs())) == (0, {}, 4)
    click(app, "Show the stored result")
    assert (marked(app), any(run.active for run in idle.runs())) == ({"right": "16"}, False)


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
    assert app.header[0].value == r"Is 2\*3\*4 worth \$5 or \$6\?"
    assert "broken.md" in words(app)
    monkeypatch.setattr(lifetime, "desk_for", lambda _: Desk(idle.scheduler, "student"))
    assert "broken.md" not in words(open_page("lessons"))


@pytest.mark.parametrize(
    ("query", "said"),
    [({"lesson": "nothing"}, "is unknown"), ({"lesson": "gates", "step": "9"}, "has no step")],
)
def test_a_link_that_leads_nowhere_says_so(open_page, query, said):
    assert said in words(open_page("lessons", **query))


def test_a_challenge_has_its_rules_and_ones_own_seed_whatever_the_link_says(open_page, idle):
    app = open_page("train", challenge="smallest")
    one(app.number_input, "Steps").set_value(2001)
    assert "over the limit of 2,000" in words(click(app, "Train"))
    one(app.number_input, "Steps").set_value(100)
    click(app, "Train")
    click(open_page("train", challenge="smallest", seed="5", units="9"), "Train")
    one(click(app, "Leave it").number_input, "Steps").set_value(3000)
    click(app, "Train")
    _, linked, first = idle.runs()
    assert (first.recipe.units, linked.recipe.units) == (32, 9)
    assert first.recipe.seed == linked.recipe.seed not in (0, 5)
    assert [run.group and run.group.lesson for run in idle.runs()] == [None, "smallest", "smallest"]
