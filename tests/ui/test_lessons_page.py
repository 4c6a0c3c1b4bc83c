"""What the Lessons page does and says."""

import pytest

from seqmnist.lessons import load_lessons
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Group
from seqmnist.server import lifetime
from seqmnist.training.plan import Plan
from tests.test_lessons import OWN, write
from tests.ui.looking import click, words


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
