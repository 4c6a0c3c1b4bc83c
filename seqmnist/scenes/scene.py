"""A scene: panels that share one clock. static/player.js draws it."""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any, Literal

from seqmnist import palette
from seqmnist.arrays import Array
from seqmnist.recipe import Recipe
from seqmnist.scenes.panels import Panel
from seqmnist.tasks import NUMBERS
from seqmnist.tasks.task import Task

Scene = dict[str, Any]

_COLOURS = {"negative": palette.NEGATIVE, "positive": palette.POSITIVE, "gate": palette.GATE}
_OF_A_READING = ("values", "rows", "states", "guesses", "image", "images", "options")


def classes_of(task: Task) -> list[dict[str, str]]:
    no_digit = "?" if task == NUMBERS else None
    return [
        {"name": name, "colour": palette.NEUTRAL if name == no_digit else palette.of_class(number)}
        for number, name in enumerate(task.classes)
    ]


def guide(words: str, tour: Sequence[dict[str, object]] = ()) -> Panel:
    return {"kind": "guide", "words": words, "tour": tour}


def scene(
    rows_of_panels: Sequence[Sequence[Panel]],
    *,
    reading: Array | None,
    recipe: Recipe,
    rest: int,
    name: str = "reading",
    lead: Sequence[Panel] = (),
    plays: bool = False,
    backward: bool = False,
    size: Literal["large", "medium", "small", "grid", "glance"] = "large",
    pace: float = 1,
) -> Scene:
    """It starts afresh when the image in `reading` changes, and stands empty without one.

    It shows the row `rest`, counted from 0, until the user or a link chooses another. If it
    `plays`, it first runs through them all. The `lead` stands above the controls.
    """
    panels = [panel for panels in rows_of_panels for panel in panels]
    panels = [one for panel in panels for one in panel.get("panels", [panel])]
    length = max(panel.get("length", 0) for panel in panels)
    return {
        "name": f"{recipe.summary()} {name}",  # for a picture's file
        "lead": lead,
        "rows": rows_of_panels,
        "length": length,
        "cells": sorted({panel["cell"] for panel in panels if "cell" in panel}),
        "lines": None if recipe.task.any_length else recipe.lines,
        "pace": pace,
        "noun": recipe.task.noun,
        "classes": classes_of(recipe.task),
        "word": recipe.line.capitalize(),
        "reading": None if reading is None else sha1(reading.tobytes()).hexdigest(),
        "rest": rest,
        "plays": plays,
        "backward": backward,
        "size": size,
        "colours": _COLOURS,
    }


def emptied(full: Scene) -> Scene:
    """Without what static/refill.js replaces. A picture of weights is the same for any reading."""

    def empty(panel: Panel) -> Panel:
        replaced = () if panel["kind"] == "matrix" else _OF_A_READING
        return {name: value for name, value in panel.items() if name not in replaced}

    rows = [list(map(empty, panels)) for panels in full["rows"]]
    return full | {"lead": list(map(empty, full["lead"])), "rows": rows}
