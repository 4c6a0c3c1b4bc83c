"""The lessons that there are: the course, the general ones, and the teacher's own."""

import math
import re
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from seqmnist.errors import UserError, listed
from seqmnist.lessons.challenge import Challenge
from seqmnist.lessons.lesson import Lesson, Place, Step
from seqmnist.lessons.parsing import parse_lesson
from seqmnist.paths import ASSETS, home

_ENDINGS = re.compile(r"(\.(md|markdown|txt))+$", re.IGNORECASE)  # editors add .txt unasked
_CLUTTER = re.compile(r"^[.~#]|~$|^(thumbs\.db|desktop\.ini)$", re.IGNORECASE)


@dataclass(frozen=True)
class Catalogue:
    lessons: dict[str, Lesson]  # by the name that links use
    groups: dict[str, str]  # each one's
    problems: list[str]  # a message for each file that needs one

    @property
    def places(self) -> list[Place]:
        """In the order of Next."""
        return [
            Place(name, number)
            for name, lesson in self.lessons.items()
            for number in range(1, len(lesson.steps) + 1)
        ]

    def label(self, name: str) -> str:
        number = list(self.lessons).index(name) + 1
        return f"{self.groups[name]} · {number}. {self.lessons[name].title}"

    def nearest(self, place: Place) -> Place:
        """Its file may have been edited since."""
        return next(one for one in (place, Place(place.lesson), *self.places) if one in self.places)

    def step(self, place: Place) -> Step:
        return self.lessons[place.lesson].steps[place.step - 1]

    @property
    def challenges(self) -> dict[str, tuple[Place, Challenge]]:
        """A lesson has one at most, which goes by the lesson's name."""
        found = ((place, self.step(place).challenge) for place in self.places)
        return {place.lesson: (place, challenge) for place, challenge in found if challenge}


def read_lesson(path: Path) -> Lesson:
    if not _ENDINGS.search(path.name):
        raise UserError(
            "Save it as plain text, directly in lessons/, with a name that ends in .md."
        )
    try:
        return parse_lesson(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError("Save it as UTF-8.") from None
    except OSError as error:
        raise UserError(f"{error.strerror}.") from None


def _by_number(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.name)
    return int(number[0]) if number else math.inf, path.name


def load_lessons() -> Catalogue:
    found = Catalogue({}, {}, [])
    folders = {
        "Course": ASSETS / "lessons" / "course",
        "General": ASSETS / "lessons" / "general",
        "Your own": home() / "lessons",
    }
    for group, folder in folders.items():
        for path in sorted(folder.glob("*"), key=_by_number):
            if _CLUTTER.search(path.name):
                continue
            try:
                lesson = read_lesson(path)
            except UserError as error:
                found.problems.append(f"The lesson {path.name} was left out. {error}")
                continue
            wanted = re.sub(r"^\d+-", "", _ENDINGS.sub("", path.name))
            others = (f"{wanted}-{number}" for number in count(2))
            name = next(one for one in chain([wanted], others) if one not in found.lessons)
            if name != wanted:
                found.problems.append(
                    f"The name {wanted} is taken, so {path.name} is ?lesson={name}."
                )
            found.lessons[name], found.groups[name] = lesson, group
    return found


def challenge_of(lesson: str) -> tuple[Place, Challenge] | tuple[None, None]:
    """And where it is set. The files are read only if a lesson is named."""
    return (lesson and load_lessons().challenges.get(lesson)) or (None, None)


def challenge_named(name: str) -> Challenge:
    """By a lesson's name, or its file."""
    catalogue = load_lessons()
    if name in catalogue.challenges:
        return catalogue.challenges[name][1]
    if Path(name).is_file():
        try:
            lesson = read_lesson(Path(name))
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
        if challenge := next(filter(None, (step.challenge for step in lesson.steps)), None):
            return challenge
    known = f"These have one: {listed(catalogue.challenges, 'and')}."
    raise UserError(
        " ".join([f"{name[:80]!r} is no lesson with a goal.", known, *catalogue.problems])
    )
