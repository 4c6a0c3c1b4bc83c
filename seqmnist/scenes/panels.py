"""The player's panels, described for the browser from a `Trace`.

Time runs down every tape, so the eye can go from a row of the image straight across
to that row's state.
"""

from typing import Any, Literal

import numpy as np

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.cell import Tape
from seqmnist.network.sequence import as_images, line_order
from seqmnist.network.trace import Trace
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.scenes.packing import packed

Panel = dict[str, Any]


def tape_panel(scale: str, title: str, values: Array, across: str = "", **more: Any) -> Panel:
    length, columns = values.shape
    described = {"kind": "tape", "scale": scale, "title": title, "across": across}
    return described | {"values": packed(values), "length": length, "columns": columns} | more


def picture_panel(kind: str, title: str, recipe: Recipe, **more: Any) -> Panel:
    """One that stands the right way up, whatever order its lines are read in."""
    return {
        "kind": kind,
        "title": title,
        "lines": line_order(recipe).tolist(),
        "width": recipe.task.width,
        "height": recipe.task.height,
        "byColumn": recipe.order == "columns",
    } | more


def upright_panel(kind: str, title: str, rows: Array, recipe: Recipe, **more: Any) -> Panel:
    return picture_panel(
        kind, title, recipe, image=packed(as_images(rows[:, None], recipe)), **more
    )


def ink_panel(rows: Array, recipe: Recipe) -> Panel:
    """The (time, pixels) rows as they go in."""
    ways = {"up": "From the bottom up", "columns": "Each laid on its side", "shuffled": "Shuffled"}
    notes = [f"{ways[recipe.order]}."] if recipe.order in ways else []
    if recipe.delay:
        notes.append(f"{recipe.delay} {'noisy' if recipe.noise else 'blank'} ones follow.")
    return tape_panel("ink", f"The {recipe.line}s", rows, " ".join(notes))


def image_panels(rows: Array, recipe: Recipe) -> list[Panel]:
    """The rows as they go in, and the upright picture if that looks different."""
    upright = upright_panel("upright", f"The {recipe.task.noun}", rows, recipe)
    return [upright] * (recipe.order != "down" and not recipe.task.any_length) + [
        ink_panel(rows, recipe)
    ]


def colour_limit(values: Array) -> float:
    """States that stay within ±1 share that scale. Larger ones get their own, as labelled."""
    reach = float(np.quantile(np.abs(np.nan_to_num(values)), 0.98))
    return 1.0 if reach <= 1 else float(f"{min(reach, 1e38):.1g}")


def state_panel(
    title: str,
    values: Array,
    order: Indices,
    scale: Literal["signed", "gate"] = "signed",
    **more: Any,
) -> Panel:
    across = f"{len(order)} units" if len(order) > 1 else "One unit"
    described = {"units": order.tolist(), "limit": colour_limit(values)}
    return tape_panel(scale, title, values[:, order], across, **described, **more)


def guess_panel(trace: Trace, title: str = "Its guess so far") -> Panel:
    return tape_panel("probability", title, trace.probabilities[:, 0])


def group(panels: list[Panel], colour: str) -> Panel:
    return {"kind": "group", "panels": panels, "colour": colour}


def layer_title(name: str, layer: int, recipe: Recipe) -> str:
    return f"{name}, layer {layer + 1}" if recipe.layers > 1 else name


def cell_settings(recipe: Recipe) -> dict[str, Any]:
    """What a cell's JS file is told."""
    return {name: getattr(recipe, name) for name in ("units", *recipe.kind.own_settings())}


def cell_panel(
    model: Model, trace: Trace, layer: int, field: str, shown: Tape, **more: Any
) -> Panel:
    """One field of a layer's steps, as its cell wants it shown."""
    recipe, values = model.run.recipe, getattr(trace.layers[layer], field)[:, 0]
    more |= {"layer": layer % recipe.layers, "field": field}
    if shown.scale == "own":
        own = {"cell": recipe.cell, "settings": cell_settings(recipe), "rows": packed(trace.rows)}
        return tape_panel("own", shown.title, values.reshape(len(values), -1), "", **own, **more)
    width = values.shape[-1]  # which can pass the units, as when heads do not divide them
    order = model.unit_order[layer] if width == recipe.units else np.arange(width)
    return state_panel(shown.title, values, order, shown.scale, **more)


def top_state_panel(model: Model, trace: Trace, title: str = "") -> Panel:
    """The most telling of all that it carries."""
    recipe = model.run.recipe
    field, shown = list(recipe.kind.states.items())[-1]
    title = title or layer_title(shown.title, recipe.layers - 1, recipe)
    return cell_panel(model, trace, -1, field, shown._replace(title=title))


def loop_panel(model: Model, trace: Trace, output: str = "Guess so far") -> Panel:
    recipe, states = model.run.recipe, trace.layers[-1].hidden[:, 0, model.unit_order[-1]]
    return {
        "kind": "loop",
        "title": f"A {recipe.line} goes in, the hidden state goes round, and a guess comes out",
        "round": f"goes round, to meet the next {recipe.line}",
        "stateName": "Top layer's hidden state" if recipe.layers > 1 else "Hidden state",
        "outputName": output,
        "length": len(states),
        "rows": packed(trace.rows),
        "units": model.unit_order[-1].tolist(),
        "states": packed(states),
        "limit": colour_limit(states),
        "guesses": packed(trace.probabilities),
    }
