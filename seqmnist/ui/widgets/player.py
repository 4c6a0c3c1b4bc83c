"""The player: panels that share one clock. static/player.js draws them."""

from collections.abc import Callable, Sequence
from hashlib import sha1
from typing import Literal

import streamlit as st

from seqmnist.arrays import Array
from seqmnist.figures import palette
from seqmnist.recipe import Recipe
from seqmnist.tasks import NUMBERS
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.panels import Panel

_COLOURS = {"negative": palette.NEGATIVE, "positive": palette.POSITIVE, "gate": palette.GATE}


def player(
    key: str,
    rows_of_panels: Sequence[Sequence[Panel]],
    *,
    reading: Array | None,
    recipe: Recipe,
    rest: int,
    lead: Sequence[Panel] = (),
    plays: bool = False,
    backward: bool = False,
    size: Literal["large", "medium", "small", "grid"] = "large",
    pace: float = 1,
    on_pick: Callable[[], None] | None = None,
) -> None:
    """It starts afresh when the image in `reading` changes, and stands empty without one.

    It shows the row `rest`, counted from 0, until the user or a link chooses another. If it
    `plays`, it first runs through them all. The `lead` stands above the controls.
    """
    panels = [panel for panels in rows_of_panels for panel in panels]
    panels = [one for panel in panels for one in panel.get("panels", [panel])]
    length = max(panel.get("length", 0) for panel in panels)
    no_digit = "?" if recipe.task == NUMBERS else None
    mount(
        "player",
        key,
        on_pick,
        lead=lead,
        rows=rows_of_panels,
        length=length,
        cells=sorted({panel["cell"] for panel in panels if "cell" in panel}),
        lines=length if recipe.task.any_length else recipe.lines,
        pace=pace,
        noun=recipe.task.noun,
        classes=[
            {
                "name": name,
                "colour": palette.NEUTRAL if name == no_digit else palette.of_class(number),
            }
            for number, name in enumerate(recipe.task.classes)
        ],
        word=recipe.line.capitalize(),
        reading=None if reading is None else sha1(reading.tobytes()).hexdigest(),
        rest=rest,
        plays=plays,
        backward=backward,
        size=size,
        picksUnits=on_pick is not None and not plays,
        colours=_COLOURS,
        embedding=EMBEDDING.value and EMBEDDING.value._asdict(),
    )


def note_on_early_guesses(recipe: Recipe) -> None:
    if recipe.loss_at == "last":
        st.info(
            f"This model was graded only at the last {recipe.line}, so its earlier guesses mean "
            "little."
        )
