import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.errors import UserError
from seqmnist.lessons.catalogue import load_lessons
from seqmnist.lessons.lesson import Place, View
from seqmnist.lessons.parsing import parse_lesson
from seqmnist.paths import ROOT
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
MORE = """
+++
headline = "Look"
view = "http://localhost:8501/inside?view=cell&digit=3"
+++
Words.

+++
question = "How many?"
guesses = [1, 2]
answer = 2
result = "/?mode=write"
+++
## What it shows
Two.

+++
goal = { accuracy = "95%", fewest = "parameters" }
settings = { delay = 5 }
+++
"""
SHIPPED = [
    "loop",
    "sequence",
    "gradients",
    "gates",
    "length",
    "predicting",
    "attention",
    "smallest",
]
SHIPPED += ["learning-rate", "overfitting", "trust", "drawings"]


def write(home, name, content):
    (home / "lessons").mkdir(parents=True, exist_ok=True)
    (home / "lessons" / name).write_bytes(content)


def test_the_course_comes_first_and_a_student_may_run_all_of_it():
    found = load_lessons()
    assert (list(found.lessons), found.problems) == (SHIPPED, [])
    assert [found.groups[name] for name in SHIPPED] == ["Course"] * 8 + ["General"] * 4
    for step in map(found.step, found.places):
        assert bool(step.answer) == bool(step.guesses)
        if step.runs:
            limits.check_new([], [recipe for _, recipe in step.runs])


def test_every_link_in_the_teachers_plan_is_to_a_step_and_no_step_is_left_out():
    guide, found = (ROOT / "docs/teaching.md").read_text("utf-8"), load_lessons()
    links = re.findall(r"/lessons\?lesson=([\w-]+)(?:&step=(\d+))?\)", guide)
    assert [Place(name, int(step or 1)) for name, step in links] == found.places
    assert sum(map(int, re.findall(r"^\| \d+:\d\d \| (\d+) \|", guide, re.MULTILINE))) == 90


def test_a_lesson_has_a_step_for_each_header():
    first, look, question, goal = parse_lesson(OWN + MORE).steps
    assert first == parse_lesson(OWN).steps[0]
    assert (look.headline, look.before) == ("Look", "Words.")
    assert look.view == View("inside", {"view": "cell", "digit": "3"})
    assert (question.answer, question.after) == ("2", "Two.")
    assert question.result_view == View("draw", {"mode": "write"})
    assert goal.headline == "Reach 95% with the fewest parameters"


@given(st.data())
def test_a_lesson_with_any_part_cut_out_is_read_or_refused_in_words(data):
    text = OWN + MORE
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 60))
    with suppress(UserError):
        assert parse_lesson(text[:start] + data.draw(st.text(max_size=2)) + text[end:]).steps


@pytest.mark.parametrize("saved", [OWN.encode(), OWN.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_teacher_adds_a_lesson_with_one_file(home, saved):
    write(home, "7-size.md", saved)
    lesson = load_lessons().lessons["size"]
    (step,) = lesson.steps
    assert (lesson.title, step.before, step.after) == (
        "Größe",
        "Two networks.",
        "See for yourself.",
    )
    assert [(name, r.units, r.steps) for name, r in step.runs] == [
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
        (OWN.replace("## What it shows", "").encode(), "What it shows"),
        ((OWN + MORE.replace("answer = 2", "answer = 3")).encode(), "Step 3: Its answer must be"),
        ((OWN + MORE.replace("/inside", "/train")).encode(), "a link to Draw or Inside"),
        ((OWN + MORE.replace('"Look"', "Look")).encode(), "line 14"),
        ((OWN + MORE.replace("95%", "most")).encode(), "must be a share"),
        ((OWN + MORE.replace('"parameters"', '"time"')).encode(), "goal, fewest must be"),
        (
            (OWN + MORE.replace("settings = { delay = 5 }", 'controls = ["steps"]')).encode(),
            "cell or units",
        ),
        ((OWN + MORE + MORE).encode(), "one goal"),
        ((OWN + "+++\nrest").encode(), "between two +++ lines"),
    ],
)
def test_a_faulty_lesson_names_its_cause_and_the_others_still_load(home, saved, cause):
    write(home, "mine.md", saved)
    found = load_lessons()
    (problem,) = found.problems
    assert list(found.lessons) == SHIPPED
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
    found = load_lessons()
    assert (found.lessons["size"], found.problems) == (parse_lesson(OWN), [])


def test_no_lesson_vanishes_or_replaces_another_without_a_word(home):
    for name in ("10-last.md", "7-gates.md", "8-notes.docx", ".DS_Store"):
        write(home, name, OWN.encode())
    lessons, (taken, other) = load_lessons().lessons, load_lessons().problems
    assert (list(lessons), lessons["gates"].title) == ([*SHIPPED, "gates-2", "last"], "Gates")
    assert ("7-gates.md is ?lesson=gates-2" in taken, "8-notes.docx" in other) == (True, True)
