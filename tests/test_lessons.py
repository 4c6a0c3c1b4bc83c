import pytest

from seqmnist.lessons import load_lessons
from seqmnist.runs import limits

OWN = """+++
title = "Größe"
question = "Is bigger better?"
guesses = ["Yes", "No"]
settings = { steps = 50 }
runs = [{ units = 8 }, { name = "Large", units = 32 }]
+++
Two networks.

## What it shows
See for yourself.
"""


def write(home, name, content):
    (home / "lessons").mkdir(parents=True, exist_ok=True)
    (home / "lessons" / name).write_bytes(content)


def test_the_six_lessons_load_and_a_student_may_run_them():
    lessons, problems = load_lessons()
    assert (len(lessons), problems) == (6, [])
    for lesson in lessons.values():
        limits.check_new([], [recipe for _, recipe in lesson.runs])


@pytest.mark.parametrize("saved", [OWN.encode(), OWN.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_teacher_adds_a_lesson_with_one_file(home, saved):
    write(home, "7-size.md", saved)
    lesson = load_lessons()[0]["size"]
    assert (lesson.title, lesson.before, lesson.after) == (
        "Größe",
        "Two networks.",
        "See for yourself.",
    )
    assert [(name, r.units, r.steps) for name, r in lesson.runs] == [
        ("GRU 8", 8, 50),
        ("Large", 32, 50),
    ]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (OWN.replace("units = 8", "units = 0").encode(), "units"),
        (OWN.replace('"Yes"', "Yes").encode(), "line 3"),
        (OWN.replace("question", "riddle").encode(), "question"),
        (OWN.encode("cp1252"), "UTF-8"),
        (b"Just words", "header"),
    ],
)
def test_a_faulty_lesson_names_its_cause_and_the_others_still_load(home, saved, cause):
    write(home, "mine.md", saved)
    lessons, (problem,) = load_lessons()
    assert len(lessons) == 6
    assert "mine.md" in problem
    assert cause in problem
