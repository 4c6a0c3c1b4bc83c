import csv
import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from seqmnist.errors import UserError
from seqmnist.lessons.lesson import Place, Step
from seqmnist.lessons.parsing import parse_lesson
from seqmnist.runs.run import Group
from seqmnist.server.classroom import Classroom
from seqmnist.server.lecture import MOST_WAITING, Lecture, Sent
from seqmnist.server.results import leaderboards_csv, votes_csv
from seqmnist.server.roster import Roster, Seat
from tests.lessons.test_challenge import entry
from tests.lessons.test_files import write

AT, STEP = Place("size", 2), Step("Is it?", guesses=["Yes", "No"], answer="No")


@pytest.fixture
def room(home):
    roster = Roster(home / "seats")
    for owner, name in (("a", "=Ana()"), ("b", "Ben")):
        roster.save(Seat(owner=owner, name=name))
    return Classroom(roster, Lecture(home / "lecture.json"))


def drawing(owner="a", shade=0, meant=7):
    ink = bytes([shade]) * 784
    return Sent(
        owner=owner, ink=ink, meant=meant, model="small", said=1, confidence=0.9, unsure=False
    )


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_each_student_has_one_vote_until_the_result_shows(room):
    lecture = room.lecture
    for owner, guess in (("a", "No"), ("b", "No"), ("a", "Yes")):
        lecture.vote(AT, STEP, owner, guess)
    lecture.show(AT, STEP, "result")
    with pytest.raises(UserError, match="not counted"):
        lecture.vote(AT, STEP, "a", "No")
    assert lecture.poll(AT, STEP).counts == {"Yes": 1, "No": 1}
    votes = [(row["student"], row["guess"], row["right"]) for row in table(votes_csv(room))]
    assert votes == [("'=Ana()", "Yes", "False"), ("Ben", "No", "True")]
    assert lecture.poll(Place("size", 3), STEP).revealed
    assert not lecture.poll(AT, replace(STEP, guesses=["Yes", "Never"])).votes


def test_a_question_asked_twice_has_two_polls_and_is_marked_by_its_present_answer(room, home):
    asked = 'question = "Which?"\nguesses = ["A", "B"]\nanswer = "A"\n+++\n## What it shows\n'
    text = f'+++\ntitle = "T"\n{asked}+++\n{asked}'
    first, second = parse_lesson(text).steps
    room.lecture.vote(Place("twice"), first, "b", "B")
    room.lecture.show(Place("twice"), first, "result")
    assert not room.lecture.poll(Place("twice", 2), second).revealed
    write(home, "twice.md", text.replace('answer = "A"', 'answer = "B"').encode())
    assert [row["right"] for row in table(votes_csv(room))] == ["True"]


def test_votes_cast_together_all_count_and_outlast_a_restart(room, home):
    with ThreadPoolExecutor(8) as class_:
        list(class_.map(lambda n: room.lecture.vote(AT, STEP, str(n), "No"), range(40)))
    room.lecture.send(drawing(shade=255))
    room.lecture.lead(AT)
    again = Lecture(home / "lecture.json")
    assert (again.notes, again.led_to) == (room.lecture.notes, AT)
    assert again.poll(AT, STEP).counts == {"No": 40}


def test_a_lecture_stored_in_format_1_opens_whole(tmp_path):
    lecture = Lecture(shutil.copy(Path(__file__).parent / "stored/lecture1.json", tmp_path / "l"))
    (sent,) = lecture.notes.drawings.values()
    assert (lecture.led_to, lecture.poll(AT, STEP).votes) == (AT, {"a": "Yes"})
    assert (sent.pixels.min(), sent.meant, sent.on_wall) == (255, 7, True)


def test_a_file_that_cannot_be_read_is_set_aside_and_not_overwritten(tmp_path):
    (tmp_path / "lecture.json").write_text('{"format": 99}')
    Lecture(tmp_path / "lecture.json").lead(AT)
    assert [file.read_text() for file in tmp_path.glob("*unread*")] == ['{"format": 99}']


def test_a_drawing_sent_twice_is_one_and_a_student_cannot_flood_the_teacher(room):
    lecture = room.lecture
    for meant in (7, 2):
        lecture.send(drawing(meant=meant))
    ((first, sent),) = lecture.notes.drawings.items()
    assert (sent.meant, sent.on_wall) == (2, False)
    for shade in range(1, MOST_WAITING):
        lecture.send(drawing(shade=shade))
    with pytest.raises(UserError, match="limit"):
        lecture.send(drawing(shade=99))
    lecture.send(drawing("b"))
    lecture.hang(first, on_wall=True)
    lecture.send(drawing(shade=99))
    with pytest.raises(UserError, match="on the wall already"):
        lecture.send(drawing(meant=3))


def test_a_leaderboard_has_each_ones_best_entry_of_this_class(room):
    group = Group(kind="challenge", lesson="smallest")
    runs = [
        entry(0.97, units=32).but(owner="a", group=group),
        entry(0.96, units=20).but(owner="a", group=group),
        entry(0.90, units=8).but(owner="b", group=group),
        entry(0.99, units=4).but(owner="b"),  # not entered
    ]
    rows = table(leaderboards_csv(room, runs))
    assert [(row["rank"], row["student"], row["network"], row["meets_goal"]) for row in rows] == [
        ("1", "'=Ana()", "GRU 20", "True"),
        ("2", "Ben", "GRU 8", "False"),
    ]
    room.lecture.begin_afresh()
    assert table(leaderboards_csv(room, runs)) == []
