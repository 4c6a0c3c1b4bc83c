"""The player: panels that share one clock, drawn in the browser from a `Trace`.

Time runs down every tape, so the eye can go from a row of the image straight across
to that row's state. These functions describe panels; static/player.js draws them.
"""

from collections.abc import Callable, Sequence
from hashlib import sha1
from typing import Any, Literal

import numpy as np
import streamlit as st

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.cell import Tape
from seqmnist.figures import palette
from seqmnist.network.sequence import as_images, line_order
from seqmnist.network.trace import Trace
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.ui.widgets.component import mount, packed

Panel = dict[str, Any]
_COLOURS = {
    "negative": palette.NEGATIVE,
    "positive": palette.POSITIVE,
    "gate": palette.GATE,
}


def _tape(scale: str, title: str, values: Array, across: str, **more: Any) -> Panel:
    """`values` is (time, columns), or (frames, time, columns)."""
    length, columns = values.shape[-2:]
    described = {"kind": "tape", "scale": scale, "title": title, "across": across}
    return described | {"values": packed(values), "length": length, "columns": columns} | more


def _upright(kind: str, title: str, rows: Array, recipe: Recipe) -> Panel:
    return {
        "kind": kind,
        "title": title,
        "image": packed(as_images(rows[:, None], recipe)),
        "lines": line_order(recipe).tolist(),
        "width": recipe.task.width,
        "height": recipe.task.height,
        "byColumn": recipe.order == "columns",
    }


def image_panels(rows: Array, recipe: Recipe, title: str = "What the network sees") -> list[Panel]:
    """The (time, pixels) rows as they go in, and the upright picture if that looks different."""
    tape = _tape("ink", title, rows, "The row going in")
    if recipe.order == "down":
        return [tape]
    return [_upright("upright", f"The {recipe.task.noun}", rows, recipe), tape]


def state_panel(
    title: str,
    values: Array,
    order: Indices,
    scale: Literal["signed", "gate"] = "signed",
    **more: Any,
) -> Panel:
    """States that stay within ±1 share that scale. Larger ones get their own, as labelled."""
    reach = float(np.quantile(np.abs(np.nan_to_num(values)), 0.98))
    limit = 1.0 if reach <= 1 else float(f"{reach:.1g}")
    across = f"{len(order)} units"
    return _tape(
        scale, title, values[..., order], across, units=order.tolist(), limit=limit, **more
    )


def guess_panel(probabilities: Array, title: str = "Its guess") -> Panel:
    return _tape("probability", title, probabilities, "Probability")


def activity_panel(title: str, values: Array, across: str) -> Panel:
    """A bar for each row. `values` is (time,), or (current row, time) if they change in play."""
    return _tape("bars", title, values[..., None], across, byRow=values.ndim == 2)


def influence_panel(title: str, values: Array, rows: Array, recipe: Recipe) -> Panel:
    """`values` is (current row, time, pixels). They are laid over the upright picture."""
    overlay = packed(as_images(values.swapaxes(0, 1), recipe))
    return _upright("influence", title, rows, recipe) | {"values": overlay}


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
    if shown.scale == "own":
        own = {"cell": recipe.cell, "settings": cell_settings(recipe), "rows": packed(trace.rows)}
        return _tape("own", shown.title, values.reshape(len(values), -1), "", **own, **more)
    width = values.shape[-1]  # which can pass the units, as when heads do not divide them
    order = model.unit_order[layer] if width == recipe.units else np.arange(width)
    return state_panel(shown.title, values, order, shown.scale, **more)


def reading_panels(model: Model, trace: Trace) -> list[Panel]:
    recipe = model.run.recipe
    panels = image_panels(trace.rows[:, 0], recipe)
    for layer in range(recipe.layers):
        for field, shown in recipe.kind.states.items():
            titled = shown._replace(title=layer_title(shown.title, layer, recipe))
            panels.append(cell_panel(model, trace, layer, field, titled))
    return [*panels, guess_panel(trace.probabilities[:, 0])]


def player(
    key: str,
    rows_of_panels: Sequence[Sequence[Panel]],
    *,
    reading: Array | None,
    recipe: Recipe,
    start: int | None = None,
    frames: Sequence[str] = (),
    size: Literal["large", "medium", "small", "grid"] = "large",
    on_pick: Callable[[], None] | None = None,
) -> None:
    """It starts afresh when the image in `reading` changes, and stands empty without one.

    It plays by itself unless it is given a row to `start` at.
    With `frames`, the clock runs through those, and each shows a whole reading.
    """
    panels = [panel for panels in rows_of_panels for panel in panels]
    panels = [one for panel in panels for one in panel.get("panels", [panel])]
    mount(
        "player",
        key,
        on_pick,
        rows=rows_of_panels,
        length=max(panel.get("length", 0) for panel in panels),
        cells=sorted({panel["cell"] for panel in panels if "cell" in panel}),
        lines=recipe.lines,
        noun=recipe.task.noun,
        classes=[
            {"name": name, "colour": palette.of_class(number)}
            for number, name in enumerate(recipe.task.classes)
        ],
        word="Column" if recipe.order == "columns" else "Row",
        reading=None if reading is None else sha1(reading.tobytes()).hexdigest(),
        frames=frames,
        size=size,
        picking=on_pick is not None,
        start=start,
        colours=_COLOURS,
    )


def note_on_early_guesses(recipe: Recipe) -> None:
    if recipe.loss_at == "last":
        st.info("This model was graded only at the last row, so its earlier guesses mean little.")
