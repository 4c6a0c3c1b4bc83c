"""Lessons: Markdown files with a TOML header, from assets/ and from the teacher's own folder."""

import math
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from seqmnist.errors import UserError, first_problem, listed
from seqmnist.paths import ASSETS, home
from seqmnist.presets import PRESETS
from seqmnist.recipe import Recipe
from seqmnist.runs.comparisons import Named
from seqmnist.runs.desk import checked_name
from seqmnist.runs.run import Run
from seqmnist.tasks import DIGITS
from seqmnist.training.plan import Plan

View = Literal[
    "accuracy",
    "training",
    "loss",
    "gradient-norm",
    "by-row",
    "gradient-flow",
    "sample-sizes",
    "drawings",
]
MAX_RUNS = 6
_ENDINGS = re.compile(r"(\.(md|markdown|txt))+$", re.IGNORECASE)  # editors add .txt unasked
_CLUTTER = re.compile(r"^[.~#]|~$|^(thumbs\.db|desktop\.ini)$", re.IGNORECASE)
_STRAIGHT_QUOTES = str.maketrans("“”„«»", '"' * 5)
_PARTS = re.compile(
    r"\s*\+\+\+[ \t]*\n(?P<header>.*?)\n\+\+\+[ \t]*\n(?P<before>.*?)"
    r"^[#*_][#*_ \t]*What it shows[:.#*_ \t]*\n(?P<after>.*)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


class _Header(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str
    question: str
    guesses: list[str] = Field(min_length=2)
    show: list[View] = Field(["accuracy"], min_length=1, max_length=4)
    settings: dict[str, Any] = {}
    runs: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_RUNS)


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    guesses: list[str]
    views: list[View]
    runs: Named
    before: str
    after: str

    def is_run_by(self, runs: Sequence[Run]) -> bool:
        """Whether these are all its runs, as it describes them now, and unchanged since."""
        return [run.plan for run in runs] == [Plan(recipe=recipe) for _, recipe in self.runs]


def _named_recipe(settings: dict[str, Any]) -> tuple[str, Recipe]:
    settings = {key.lower(): value for key, value in settings.items()}
    name, preset = settings.pop("name", None), str(settings.pop("preset", "quick")).lower()
    if preset not in PRESETS:
        raise UserError(f"preset must be {listed(PRESETS)}, not {preset[:40]}.")
    recipe = PRESETS[preset].changed(**settings)
    if recipe.task != DIGITS:
        raise UserError(f"A lesson's charts are for the {DIGITS} task, not {recipe.task}.")
    return checked_name(recipe.summary() if name is None else str(name)), recipe


def _runs(header: _Header) -> Named:
    runs = []
    for number, own in enumerate(header.runs, 1):
        try:
            runs.append(_named_recipe(header.settings | own))
        except UserError as error:
            called = f" ({str(own['name'])[:40]})" if "name" in own else ""
            raise UserError(
                f"In run {number}{called}, or in the settings for all: {error}"
            ) from None
    return runs


def _toml(text: str) -> dict[str, Any]:
    """Numbers stay as typed, so that 1.000 steps can be questioned."""
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text, parse_float=str)
    try:  # a word processor curls the quotes as they are typed
        return tomllib.loads(text.translate(_STRAIGHT_QUOTES), parse_float=str)
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            f'Its header is not valid TOML: {error}. Text needs straight quotes, "like this".'
        ) from None


def parse_lesson(text: str) -> Lesson:
    parts = _PARTS.match(text)
    if parts is None:
        raise UserError('It needs a header between two +++ lines, then a "## What it shows" part.')
    # The blank lines make an error's line number that of the file.
    fields = _toml("\n" * text.count("\n", 0, parts.start("header")) + parts["header"])
    if unknown := [name[:40] for name in fields if name not in _Header.model_fields]:
        raise UserError(
            f"Its header may have {listed(_Header.model_fields, 'and')}, but not {unknown[0]}."
        )
    try:
        header = _Header.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"In its header, {first_problem(error)}.") from None
    views, guesses = list(dict.fromkeys(header.show)), list(dict.fromkeys(header.guesses))
    before, after = parts["before"].strip(), parts["after"].strip()
    return Lesson(header.title, header.question, guesses, views, _runs(header), before, after)


def _read(path: Path) -> Lesson:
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


def load_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """Lessons by the name that links use, and a message for each file that needs one."""
    lessons: dict[str, Lesson] = {}
    problems = []
    for folder in (ASSETS / "lessons", home() / "lessons"):
        for path in sorted(folder.glob("*"), key=_by_number):
            if _CLUTTER.search(path.name):
                continue
            try:
                lesson = _read(path)
            except UserError as error:
                problems.append(f"The lesson {path.name} was left out. {error}")
                continue
            wanted = re.sub(r"^\d+-", "", _ENDINGS.sub("", path.name))
            others = (f"{wanted}-{number}" for number in count(2))
            name = next(one for one in chain([wanted], others) if one not in lessons)
            if name != wanted:
                problems.append(f"The name {wanted} is taken, so {path.name} is ?lesson={name}.")
            lessons[name] = lesson
    return lessons, problems
