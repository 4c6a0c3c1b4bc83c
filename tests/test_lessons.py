import re

import pytest

from seqmnist.lessons import load_lessons, parse_lesson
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
        (
            OWN.replace("units = 8", "units = 0").encode(),
            "run 1, or in the settings for all: units must be a whole",
        ),
        (
            OWN.replace("units = 32", "size = 32").encode(),
            "run 2 (Large), or in the settings for all: There is no setting 'size'",
        ),
        (OWN.replace("50", "1.000").encode(), "two ways"),
        (OWN.replace(', "No"', "").encode(), "guesses needs at least 2"),
        (OWN.replace('"Yes"', "Yes").encode(), "line 4"),
        (OWN.replace("question", "riddle").encode(), "not riddle"),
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


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("size.md.txt", OWN),
        ("8-size.markdown", OWN),
        ("size.md", re.sub(r'"(.*?)"', r"“\1”", OWN)),
        ("size.md", OWN.replace("steps = 50", 'Steps = 5e1, cell = "GRU", batch-size = 64')),
        ("size.md", OWN.replace("## What it shows", "**What it shows:**")),
        ("size.md", OWN.replace("## What it shows", "## **What It Shows**")),
    ],
)
def test_a_lesson_as_people_save_and_type_it_is_the_same_lesson(home, name, typed):
    write(home, name, typed.encode())
    lessons, problems = load_lessons()
    assert (lessons["size"], problems) == (parse_lesson(OWN), [])


def test_no_lesson_vanishes_or_replaces_another_without_a_word(home):
    for name in ("10-last.md", "7-gates.md", "8-notes.docx", ".DS_Store"):
        write(home, name, OWN.encode())
    lessons, (taken, other) = load_lessons()
    assert (list(lessons)[6:], lessons["gates"].title) == (["gates-2", "last"], "Why gates exist")
    assert ("7-gates.md is ?lesson=gates-2" in taken, "8-notes.docx" in other) == (True, True)
