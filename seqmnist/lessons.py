"""Lessons: Markdown files with a TOML header, from assets/ and from the teacher's own folder."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from seqmnist.errors import UserError, first_problem
from seqmnist.paths import ASSETS, home
from seqmnist.recipe import PRESETS, Recipe
from seqmnist.runs.comparisons import Named
from seqmnist.runs.desk import checked_name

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
_PARTS = re.compile(
    r"\s*\+\+\+[ \t]*\n(?P<header>.*?)\n\+\+\+[ \t]*\n(?P<before>.*?)"
    r"^#+\s*What it shows:?[ \t]*\n(?P<after>.*)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


class _Header(BaseModel):
    model_config = ConfigDict(extra="forbid")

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


def _named_recipe(settings: dict[str, Any]) -> tuple[str, Recipe]:
    name, preset = settings.pop("name", None), str(settings.pop("preset", "quick"))
    if preset not in PRESETS:
        raise UserError(f"The preset must be one of {', '.join(PRESETS)}.")
    recipe = PRESETS[preset].changed(**settings)
    return checked_name(recipe.summary() if name is None else str(name)), recipe


def parse_lesson(text: str) -> Lesson:
    parts = _PARTS.match(text)
    if parts is None:
        raise UserError('It needs a header between two +++ lines, then a "## What it shows" part.')
    try:
        header = _Header.model_validate(tomllib.loads(parts["header"]))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"Its header is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise UserError(f"{first_problem(error)}.") from None
    runs = [_named_recipe(header.settings | settings) for settings in header.runs]
    views = list(dict.fromkeys(header.show))
    before, after = parts["before"].strip(), parts["after"].strip()
    return Lesson(header.title, header.question, header.guesses, views, runs, before, after)


def _read(path: Path) -> Lesson:
    try:
        return parse_lesson(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError("Save it as UTF-8.") from None
    except OSError as error:
        raise UserError(f"{error.strerror}.") from None


def load_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """Lessons by the name that links use, and a message for each file that is not one."""
    lessons, problems = {}, []
    for folder in (ASSETS / "lessons", home() / "lessons"):
        for path in sorted(folder.glob("[!.]*.[mM][dD]")):
            try:
                lessons[re.sub(r"^\d+-", "", path.stem)] = _read(path)
            except UserError as error:
                problems.append(f"The lesson {path.name} was left out. {error}")
    return lessons, problems
