"""One network reading: its loop, its rows, its state as numbers and as a picture, and its guess."""

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace
from seqmnist.network.verdict import resting_row
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.scenes.panels import (
    Panel,
    cell_panel,
    guess_panel,
    ink_panel,
    layer_title,
    loop_panel,
    top_state_panel,
)
from seqmnist.scenes.read_out import read_out_panel
from seqmnist.scenes.scene import Scene, guide, scene
from seqmnist.scenes.words import worded_for

_RECONSTRUCTED = "Our reconstruction, from the state alone. The network itself draws nothing."


def headline(model: Model) -> str:
    return worded_for(model.run.recipe, model.run.recipe.kind.headline)


def _tour(recipe: Recipe, *, pictured: bool) -> list[dict[str, object]]:
    line, noun = recipe.line, recipe.task.noun
    each = " in each layer" * (recipe.layers > 1)
    words = {
        "row": f"**The {line}.** The network never sees the whole {noun}. It gets one {line} of "
        f"{recipe.row_width} pixels, then the next, and cannot look back.",
        "state": f"**The hidden state** is its memory: {recipe.units} numbers{each}, called "
        f"units. A stripe follows one down the {line}s."
        + " The picture shows what they hold."
        * pictured,
        "loop": f"**The loop.** At every {line}, the same sums mix its pixels with the old state "
        "to make the new one. That is what **recurrent** means.",
        "guess": f"**The guess** is made from the state alone, after every {line}. A wider band is "
        f"a likelier {noun}. The last guess is the answer.",
    }
    return [
        {"part": part, "words": text, "plays": part in ("loop", "guess")}
        for part, text in words.items()
    ]


def reading_scene(
    model: Model,
    image: Array | None,
    trace: Trace,
    read_out: Panel | None,
    *,
    every_state: bool = False,
) -> Scene:
    """`read_out` is the content of the state's picture: empty for one to come, None for none."""
    recipe = model.run.recipe
    panels = [ink_panel(trace.rows[:, 0], recipe), top_state_panel(model, trace)]
    words = worded_for(recipe, recipe.kind.reading_guide)
    lead = [guide(words)]
    if recipe.is_recurrent:
        lead = [
            loop_panel(model, trace),
            guide(words, _tour(recipe, pictured=read_out is not None)),
        ]
        panels[-1]["across"] += ", a stripe each" * (recipe.units > 1)
    if read_out is not None:
        title = ("All layers" if recipe.layers > 1 else "That state") + ", as a picture"
        panels.append(read_out_panel(title, recipe, read_out, note=_RECONSTRUCTED))
    rows = [[*panels, guess_panel(trace)]]
    others = [
        (layer, field, tape._replace(title=layer_title(tape.title, layer, recipe)))
        for layer in range(recipe.layers)
        for field, tape in recipe.kind.states.items()
    ][:-1]
    if others and every_state:
        rows.append([cell_panel(model, trace, *state) for state in others])
    rest = resting_row(trace, recipe.lines)
    return scene(rows, lead=lead, reading=image, recipe=recipe, rest=rest, plays=True)


def glance_scene(model: Model, image: Array | None, trace: Trace, read_out: Panel | None) -> Scene:
    """The same in little, with no controls."""
    recipe = model.run.recipe
    panels = [ink_panel(trace.rows[:, 0], recipe), top_state_panel(model, trace)]
    if read_out is not None:
        panels.append(read_out_panel("As a picture", recipe, read_out))
    rest = resting_row(trace, recipe.lines)
    return scene([panels], reading=image, recipe=recipe, rest=rest, size="glance")
