"""A teacher's page and students', side by side."""

import shutil

import pytest

from seqmnist.paths import ROOT
from seqmnist.runs.run import TEACHER, Group
from seqmnist.server import lifetime
from seqmnist.server.classroom import Classroom
from seqmnist.server.lecture import Lecture
from seqmnist.server.roster import Roster, Seat
from tests.lessons.test_files import OWN, write
from tests.server.test_lecture import drawing
from tests.ui.looking import click, data_of, html, marked, one, words

NAMES = {"ana": "<i>Ana</i>", "ben": "Ben"}


@pytest.fixture
def room(idle, home, monkeypatch):
    room = Classroom(Roster(home / "seats"), Lecture(home / "lecture.json"))
    for owner, name in NAMES.items():
        room.roster.save(seat := Seat(owner=owner, name=name))
        room.joined.append(seat)
    monkeypatch.setattr(lifetime, "classroom", lambda: room)
    lifetime.everyones_runs.cache_clear()
    return room


@pytest.fixture
def tab(open_page, room):
    """Opens a page whose every rerun is that person's."""

    def opened(owner, page, **query):
        room.owner_of = lambda _: owner
        app = open_page(page, **query)
        rerun = app._run

        def as_owner(*arguments, **options):
            room.owner_of = lambda _: owner
            return rerun(*arguments, **options)

        app._run = as_owner
        return app

    return opened


def test_students_follow_and_vote_and_see_nothing_until_the_teacher_shows_it(tab):
    teacher = tab(TEACHER, "lessons", lesson="loop", step="3")
    ana, ben = (tab(owner, "lessons") for owner in NAMES)
    assert [button.label for button in ana.button if button.label != r"\<i\>Ana\<\/i\>"] == []
    ana.radio[0].set_value("All three").run()
    ben.radio[0].set_value("Only top to bottom").run()
    assert ("2 of 2" in words(teacher.run()), "50%" in html(teacher)) == (True, False)
    assert "50%" in html(click(teacher, "Show the votes"))
    assert (marked(teacher), "Stored result" in words(ana.run())) == ({}, False)

    click(teacher, "Show the result")
    ben.radio[0].set_value("All three").run()  # on a page that has not yet heard
    assert marked(ben) == {"right": "All three", "wrong": "Only top to bottom"}
    assert "**Right.**" in words(ana.run())
    click(teacher, "Next")
    assert "Halfway down" in ana.run().header[0].value
    one(ben.toggle, "Follow the teacher").set_value(False).run()
    assert "wrong" in marked(ben)
    reloaded = tab("ben", "lessons", lesson="sequence", follow=ben.query_params["follow"])
    assert not one(reloaded.toggle, "Follow the teacher").value
    assert "Which networks" in tab("ana", "lessons", lesson="gates").header[0].value


def test_students_get_the_teachers_live_result_only_once_it_has_ended(tab, idle):
    teacher = click(tab(TEACHER, "lessons", lesson="sequence"), "Train it live")
    ana = tab("ana", "lessons")
    assert ("Watch the projector" in words(ana), len(ana.radio), marked(ana)) == (True, 0, {})
    click(teacher, "Show the stored result")
    assert "right" in marked(ana.run())


def test_a_question_whose_result_is_withdrawn_can_be_asked_again(tab, idle, home):
    write(home, "size.md", OWN.encode())
    teacher = click(tab(TEACHER, "lessons", lesson="size"), "Run the experiment")
    for run in idle.runs():
        idle.delete(run.id)
    assert len((ana := tab("ana", "lessons")).radio) == 0
    click(teacher.run(), "Hide the result")
    assert len(ana.run().radio) == 1


def test_only_what_a_student_sends_reaches_the_teacher_and_only_they_hang_it(tab, room, home):
    (home / "kept").mkdir()
    shutil.copy(ROOT / "tests/ui/stored/kept/format1.json", home / "kept" / "ana.json")
    ana, ben = (tab(owner, "draw") for owner in NAMES)
    assert "Draw one digit of your own" in words(
        one(ben.menu_button, "Send to the teacher").click(1).run()
    )
    assert room.lecture.notes.drawings == {}
    one(ana.menu_button, "Send to the teacher").click(1).run()
    teacher = tab(TEACHER, "lessons", lesson="sequence", step="4")
    assert ("1 waiting" in words(teacher), "<img" in html(teacher)) == (True, False)
    one(teacher.toggle, "Look at the new ones").set_value(True).run()
    click(teacher, "To the wall")
    assert all(
        part in html(teacher) for part in ("&lt;i&gt;Ana", "Meant as 1", "Read as 7", "wrong")
    )


def test_a_sent_drawing_opens_for_the_teacher_alone(tab, room):
    room.lecture.send(sent := drawing("ana", shade=200))
    room.lecture.hang(sent.id, on_wall=True)
    teacher, ben = (tab(owner, "inside", digit=sent.id) for owner in (TEACHER, "ben"))
    assert "Sent by <i>Ana</i>, and meant as 7" in words(teacher)
    assert ("Ana" in words(ben), "cannot be shown" in words(ben)) == (False, True)
    assert data_of(teacher, "player")["reading"] != data_of(ben, "player")["reading"]
    room.lecture.hang(sent.id, on_wall=False)
    assert "Ana" not in words(teacher.run())


def test_each_student_has_their_own_seed(tab, idle):
    for owner in NAMES:
        click(tab(owner, "train", challenge="smallest"), "Train")
    assert len({run.recipe.seed for run in idle.class_runs()}) == 2


def test_the_teacher_opens_a_copy_of_an_entry_and_a_student_cannot(
    tab, idle, stored, home, monkeypatch
):
    monkeypatch.setattr("streamlit.switch_page", lambda _: None)
    (home / "lessons").mkdir()
    (home / "lessons/goal.md").write_text('+++\ntitle = "T"\ngoal = { accuracy = 0.5 }\n+++\n')
    run = stored(owner="ana", group=Group(kind="challenge", lesson="goal"))
    teacher, ben = (tab(owner, "lessons", lesson="goal") for owner in (TEACHER, "ben"))
    assert ("&lt;i&gt;Ana" in html(ben), len(ben.menu_button)) == (True, 0)
    for _ in range(2):
        teacher.menu_button[0].click(run.id).run()
    assert "Go on" not in [one.label for one in tab("ana", "train", run=run.id).button]
    (copy,) = idle.runs()
    assert one(tab(TEACHER, "train", run=copy.id).button, "Go on")
    assert (copy.author, copy.result, idle.get(run.id)) == (NAMES["ana"], run.result, run)
