"""A lesson's file: for each step, a TOML header between +++ lines, and then Markdown."""

import math
import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from seqmnist.errors import UserError, first_problem, listed
from seqmnist.lessons.challenge import DECIDED_BY, Challenge, Goal, cost
from seqmnist.lessons.lesson import Chart, Lesson, Step, View
from seqmnist.links import SetUp
from seqmnist.presets import PRESETS
from seqmnist.recipe import SETTINGS, Recipe, setting_named
from seqmnist.runs.comparisons import Named
from seqmnist.runs.desk import checked_name
from seqmnist.tasks import DIGITS

MAX_RUNS, MAX_STEPS = 6, 100
_STRAIGHT_QUOTES = str.maketrans("“”„«»", '"' * 5)
_FENCE = re.compile(r"^[ \t]*\+\+\+[ \t]*$", re.MULTILINE)
_WHAT_IT_SHOWS = re.compile(
    r"^[#*_][#*_ \t]*What it shows[:.#*_ \t]*$", re.MULTILINE | re.IGNORECASE
)
# What a header's entry is of no use without.
_NEEDS = {
    "question": "guesses",
    **dict.fromkeys(("guesses", "answer", "result", "runs"), "question"),
    "show": "runs",
    "controls": "goal",
}


class _Header(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str = ""
    headline: str = ""
    view: str = ""
    question: str = ""
    guesses: list[str] = Field([], min_length=2)
    answer: str | None = None
    result: str = ""
    runs: list[dict[str, Any]] = Field([], min_length=1, max_length=MAX_RUNS)
    settings: dict[str, Any] = {}
    show: list[Chart] = Field(["accuracy"], min_length=1, max_length=4)
    goal: Goal | None = None
    controls: list[str] = []
    wall: bool = False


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


def _header(text: str) -> _Header:
    fields = _toml(text)
    if unknown := [name[:40] for name in fields if name not in _Header.model_fields]:
        raise UserError(
            f"Its header may have {listed(_Header.model_fields, 'and')}, but not {unknown[0]}."
        )
    try:
        header = _Header.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"In its header, {first_problem(error)}.") from None
    for name, needed in _NEEDS.items():
        if name in fields and needed not in fields:
            raise UserError(f"Its header has {name}, and so needs {needed} too.")
    for rivals in (
        ("question", "goal", "wall"),
        ("question", "headline"),
        ("runs", "result"),
        ("goal", "view"),
    ):
        if len(clash := [name for name in rivals if name in fields]) > 1:
            raise UserError(f"It has both {clash[0]} and {clash[1]}. Give each a step of its own.")
    return header


def _set_up(settings: dict[str, Any]) -> SetUp:
    settings = {key.lower(): value for key, value in settings.items()}
    preset = str(settings.pop("preset", "quick")).lower()
    if preset not in PRESETS:
        raise UserError(f"preset must be {listed(PRESETS)}, not {preset[:40]}.")
    return SetUp(preset, PRESETS[preset].changed(**settings))


def _named_recipe(settings: dict[str, Any]) -> tuple[str, Recipe]:
    settings = {key.lower(): value for key, value in settings.items()}
    name = settings.pop("name", None)
    recipe = _set_up(settings).recipe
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


def _challenge(goal: Goal, header: _Header) -> Challenge:
    start = _set_up(header.settings)
    controls = {setting_named(name).name for name in header.controls}
    given = {setting_named(name).name for name in header.settings if name.lower() != "preset"}
    free = (controls or SETTINGS.keys() - given) - {"task"} | {"seed"}
    shown = tuple(name for name in SETTINGS if name in controls - {"task", "seed"})
    for what, deciding in DECIDED_BY.items():
        is_over = cost(what, start.recipe, start.recipe.steps) > goal.at_most.get(what, math.inf)
        if (is_over or what == goal.fewest) and not free & deciding:
            raise UserError(
                f"Its goal needs fewer {what}, so controls must have {listed(sorted(deciding))}."
            )
    return Challenge(goal, SetUp(start.preset, start.recipe, shown), frozenset(free))


def _view(link: str) -> View | None:
    """A whole address will do, as it is copied from the browser."""
    if not link.strip():
        return None
    with suppress(ValueError):
        address = urlsplit(link.strip())
        page, query = address.path.rpartition("/")[2].lower(), dict(parse_qsl(address.query))
        if page in ("", "draw", "inside"):
            return View("inside" if page == "inside" else "draw", query)
    raise UserError(f'{link[:60]!r} must be a link to Draw or Inside, such as "/inside?view=cell".')


def _answer(header: _Header) -> str | None:
    if header.answer is None or header.answer in header.guesses:
        return header.answer
    for guess in header.guesses:
        if guess.strip().casefold() == header.answer.strip().casefold():
            return guess
    raise UserError(
        f"Its answer must be one of its guesses, word for word, not {header.answer!r:.60}."
    )


def _step(header: _Header, text: str, title: str) -> Step:
    before, *after = _WHAT_IT_SHOWS.split(text, maxsplit=1) if header.guesses else [text]
    if header.guesses and not after:
        raise UserError('After its header, a question needs a "## What it shows" part.')
    return Step(
        headline=header.question.strip() or header.headline or str(header.goal or title),
        before=before.strip(),
        view=_view(header.view),
        guesses=list(dict.fromkeys(header.guesses)),
        answer=_answer(header),
        after="".join(after).strip(),
        result_view=_view(header.result),
        runs=_runs(header),
        charts=list(dict.fromkeys(header.show)) if header.runs else [],
        challenge=_challenge(header.goal, header) if header.goal else None,
        has_wall=header.wall,
    )


@lru_cache(maxsize=256)  # every page that shows a lesson reads them all
def parse_lesson(text: str) -> Lesson:
    lead, *parts = _FENCE.split(text)
    if lead.strip() or not parts or len(parts) % 2:
        raise UserError("Each of its steps must begin with a header, between two +++ lines.")
    if len(parts) > 2 * MAX_STEPS:
        raise UserError(f"A lesson may have {MAX_STEPS} steps.")
    steps: list[Step] = []
    title, lines_before = "", lead.count("\n")
    for number, (top, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        try:  # the blank lines make an error's line number that of the file
            header = _header("\n" * lines_before + top)
            if not (title := title or header.title):
                raise UserError("In its header, title is missing.")
            step = _step(header, body, title)
            steps.append(replace(step, repeat=sum(one.headline == step.headline for one in steps)))
        except UserError as error:
            raise UserError(f"Step {number}: {error}" if len(parts) > 2 else str(error)) from None
        lines_before += (top + body).count("\n")
    if sum(step.challenge is not None for step in steps) > 1:
        raise UserError("A lesson may have one goal. Put the other in a file of its own.")
    return Lesson(title, steps)
