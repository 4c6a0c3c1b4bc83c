"""A recipe as the query of a link, and back."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from seqmnist.errors import UserError
from seqmnist.presets import PRESETS, usual_preset
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.sets.versions import ID_PATTERN
from seqmnist.tasks import DIGITS
from seqmnist.tasks.task import Task

LINK_KEYS = ("preset", "show", "challenge", *SETTINGS)


@dataclass(frozen=True)
class SetUp:
    preset: str = "quick"
    recipe: Recipe = PRESETS["quick"]
    shown: tuple[str, ...] = ()  # the only controls to show, if any
    challenge: str = ""  # the lesson whose goal its runs are entered for

    def query(self) -> dict[str, str]:
        changes = self.recipe.differences(PRESETS[self.preset])
        changes = {name: one for name, one in changes.items() if name not in self.recipe.task.fixed}
        query = {"preset": self.preset} if self.preset != usual_preset(changes.get("task")) else {}
        query |= {name: str(value).lower() for name, value in changes.items()}
        extras = {"show": ",".join(self.shown), "challenge": self.challenge}
        return query | {name: text for name, text in extras.items() if text}


def parse_link(
    query: Mapping[str, str], own: Callable[[], Iterable[Task]] = list
) -> tuple[SetUp, list[str]]:
    """The set-up, with defaults in place of bad values, and a message for each of those.

    A data set must be among the tasks of one's `own` runs, or a link would give a pool away.
    """
    problems = []
    usual = usual_preset(query.get("task"))
    preset = query.get("preset", usual).strip().lower()
    if preset not in PRESETS:
        problems.append(f"The link's preset {preset[:40]!r} is unknown, so {usual} is used.")
        preset = usual

    recipe = PRESETS[preset]
    given: dict[str, object] = {name: query[name] for name in SETTINGS if name in query}
    if re.fullmatch(ID_PATTERN, set_id := query.get("task", "")):
        given["task"] = next((task for task in own() if str(task) == set_id), DIGITS)
        if given["task"] == DIGITS:
            problems.append(
                "The link is for a data set that none of your runs has, so digits are used."
            )
            given.pop("train_size", None)
    try:
        recipe = recipe.changed(**given)
    except UserError:
        # A smaller batch can make room for the other sizes, so it goes first.
        for name in sorted(given, key=lambda name: name != "batch_size"):
            try:
                recipe = recipe.changed(**{name: given[name]})
            except UserError as error:
                problems.append(f"In the link: {error} So {name} is {getattr(recipe, name)}.")

    wanted = [name.strip().lower() for name in query.get("show", "").split(",") if name.strip()]
    if unknown := [name[:40] for name in wanted if name not in SETTINGS]:
        problems.append(
            f"The link asks to show {', '.join(unknown[:5])}: there is no such control."
        )
    shown = tuple(name for name in SETTINGS if name in wanted)
    return SetUp(preset, recipe, shown, query.get("challenge", "").strip()), problems
