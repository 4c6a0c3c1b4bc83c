"""A model as a page of its own, which reads in the browser. static/page/page.js runs it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.tokens import token_rows
from seqmnist.errors import listed
from seqmnist.export.bundle import bundled
from seqmnist.ink.canvas import SQUARE, WIDE
from seqmnist.ink.line import trimmed
from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES
from seqmnist.network.number import Number
from seqmnist.network.trace import read
from seqmnist.network.weights import parameter_count
from seqmnist.runs.model import Model
from seqmnist.runs.shipped import best_shipped
from seqmnist.scenes import number, reading, unrolled, writing
from seqmnist.scenes.answers import SENTENCES, Answer
from seqmnist.scenes.cell import cell_scene
from seqmnist.scenes.packing import packed, packed_bytes
from seqmnist.scenes.portable import can_follow_the_pen, portable_network, portable_read_out
from seqmnist.scenes.scene import Scene, emptied
from seqmnist.scenes.words import worded_for
from seqmnist.tasks import DIGITS, NUMBERS, WRITING
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Sorting, Task
from seqmnist.tasks.writing import TEMPERATURE, TEMPERATURES

_MOST_EXAMPLES, _NUMBERS_SHOWN = 10, 4


def _examples(task: Task) -> Iterator[dict[str, Any]]:
    """The one that a page opens with, and others of the test set: one of a class, if it has any."""
    tests = task.testing()
    chosen = [task.first_shown + step for step in range(_NUMBERS_SHOWN)]
    if isinstance(task, Sorting):
        onward = np.roll(np.arange(len(tests)), -task.first_shown)
        firsts = {tests.labels[index]: int(index) for index in onward[::-1]}
        chosen = [firsts[label] for label in sorted(firsts)[:_MOST_EXAMPLES]]
    for index in chosen:
        image = tests[index : index + 1].images[0]
        yield {
            "pixels": packed_bytes(trimmed(image) if task.any_length else image),
            "height": task.height,
            "label": task.label_text(tests.labels[index]),
            "isFirst": index == task.first_shown,
        }


def _view(title: str, words: str, scenes: list[Scene]) -> dict[str, Any]:
    return {"title": title, "words": words, "scenes": list(map(emptied, scenes))}


def _number_scene(model: Model) -> Scene:
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    trace = read(model.network, blank)
    return number.number_scene(model, None, trace, Number.of(trace.probabilities[:, 0]))


def _views(model: Model, *, with_read_out: bool) -> dict[str, Any]:
    """Laid out for a blank, for the browser to fill. The cell has a scene for each layer."""
    recipe, task = model.run.recipe, model.task
    blank: Array = np.zeros((task.height, task.width), np.float32)
    trace = read(model.network, blank)
    if task == WRITING:
        blanks, names = np.stack([blank] * writing.ENDINGS), [""] * writing.ENDINGS
        first = writing.writing_scene(model, blanks, names, followed=0, cut=0, temperature=1)
    elif task == NUMBERS:
        first = _number_scene(model)
    else:
        first = reading.reading_scene(model, None, trace, {} if with_read_out else None)
    views = {"reading": _view("Writing" if task == WRITING else "Reading", "", [first])}
    if recipe.is_recurrent and isinstance(task, Sorting):
        chain = unrolled.unrolled_scene(model, model.network, blank, trace)
        views["unrolled"] = _view("Unrolled", unrolled.introduction(recipe), [chain])
    cells = [cell_scene(model, blank, trace, layer, 0) for layer in range(recipe.layers)]
    return views | {"cell": _view("The cell", worded_for(recipe, recipe.kind.inside_guide), cells)}


def _some_of(names: Sequence[str]) -> str:
    left_out = len(names) - _MOST_EXAMPLES
    return listed([*names[:_MOST_EXAMPLES], *[f"{left_out} more"] * (left_out > 0)], "and")


def _about(model: Model) -> str:
    run, count = model.run, parameter_count(model.run.recipe)
    tested = f" Its accuracy: {run.test_figure} {model.task.of_the_test}." if run.result else ""
    return f"The model is {run.title}, with {count:,} parameters.{tested}"


def model_page(model: Model, *, with_drawings: bool = False) -> str:
    """Of the user's own data, the examples and the state's picture come only `with_drawings`."""
    recipe, task = model.run.recipe, model.task
    is_own = isinstance(task, OwnData)
    shows_data = with_drawings or not is_own
    with_read_out = shows_data and recipe.is_recurrent and isinstance(task, Sorting)
    headlines = {NUMBERS: number.HEADLINE, WRITING: writing.HEADLINE}
    data = {
        "headline": headlines.get(task, reading.headline(model)),
        "hints": [f"It knows {_some_of(task.classes)}."] * is_own,
        "about": _about(model),
        "creditsMnist": not is_own,
        "network": portable_network(model.network),
        "followsThePen": can_follow_the_pen(recipe) and task != WRITING,
        "readOut": portable_read_out(model.network) if with_read_out else None,
        "views": _views(model, with_read_out=with_read_out),
        "gates": {name: tape._asdict() for name, tape in recipe.kind.gates.items()},
        "examples": list(_examples(DIGITS if task == WRITING else task)) if shows_data else [],
        "sentences": SENTENCES,
        "line": recipe.line,
        "pad": {
            "noun": task.noun,
            "sheet": (WIDE if task.any_length else SQUARE)._asdict(),
            "mostPaths": MAX_STROKES,
            "mostPoints": MAX_POINTS,
        },
    }
    cells = {recipe.cell}
    if task == DIGITS:
        judge = best_shipped(NUMBERS)
        scene = emptied(_number_scene(judge))
        data["judge"] = {
            "network": portable_network(judge.network),
            "scene": scene,
            "headline": number.HEADLINE,
        }
        cells.add(judge.run.recipe.cell)
    if task == WRITING:
        data["writer"] = {
            "tokens": packed(token_rows()),
            "count": writing.ENDINGS,
            "likeliest": writing.LIKELIEST,
            "cut": {"value": writing.USUAL_CUT, "min": 0, "max": writing.LOWEST_CUT},
            "temperature": dict(
                zip(("min", "max", "value"), (*TEMPERATURES, TEMPERATURE), strict=True)
            ),
        }
    return bundled("page/page.js", cells, model.run.title, data)


def reading_page(title: str, scene: Scene, answer: Answer) -> str:
    """The player alone, for one reading that has been made."""
    data = {"scene": scene, "answer": answer._asdict()}
    return bundled("page/still.js", set(scene["cells"]), title, data)
