"""The answer for the digit in hand, and the player that shows how it was reached."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from seqmnist.figures import palette
from seqmnist.network.trace import Trace, read
from seqmnist.network.verdict import Verdict, percent
from seqmnist.runs.model import Model
from seqmnist.ui.state.held import InHand
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.player import (
    cell_panel,
    guess_panel,
    image_panels,
    note_on_early_guesses,
    player,
    reading_panels,
)


def trace_of(model: Model, shown: InHand) -> Trace:
    """With no digit, a blank gives the empty player its shape."""
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    return read(model.network, blank if shown.image is None else shown.image)


def show_verdict(model: Model, shown: InHand, trace: Trace) -> None:
    if shown.image is None:
        mount("verdict", "verdict", answer="", headline=shown.origin, details=[])
        return
    verdict, names = Verdict.of(trace.probabilities[:, 0]), model.task.classes
    line = "column" if model.run.recipe.order == "columns" else "row"
    sure = f"{percent(verdict.confidence)} sure"
    mount(
        "verdict",
        "verdict",
        answer=names[verdict.best],
        colour=palette.of_class(verdict.best),
        headline=f"Unsure: only {sure}" if verdict.unsure else sure.capitalize(),
        details=[
            f"Runner-up {names[verdict.runner_up]}, at {percent(verdict.runner_up_confidence)}. "
            f"Did not change its mind from {line} {verdict.settled_row} on.",
            f"{shown.origin}.",
        ],
    )


def show_reading(model: Model, shown: InHand, trace: Trace) -> None:
    recipe = model.run.recipe
    player("reading", [reading_panels(model, trace)], reading=shown.image, recipe=recipe)
    st.caption(
        f"Time runs down. {recipe.kind.reading_guide} Watch its guess narrow as the rows go in."
    )
    note_on_early_guesses(recipe)


def show_side_by_side(models: Sequence[Model], shown: InHand) -> None:
    traces = [trace_of(model, shown) for model in models]
    panels = image_panels(traces[0].rows[:, 0], models[0].run.recipe)
    for model, trace in zip(models, traces, strict=True):
        kind, verdict = model.run.recipe.kind, Verdict.of(trace.probabilities[:, 0])
        says = "Its guess" if shown.image is None else f"Says {model.task.classes[verdict.best]}"
        field, tape = list(kind.states.items())[-1]
        pair = [
            cell_panel(model, trace, -1, field, tape._replace(title=kind.title)),
            guess_panel(trace.probabilities[:, 0], says),
        ]
        panels.append({"kind": "group", "panels": pair, "colour": kind.colour})
    player("reading", [panels], reading=shown.image, recipe=models[0].run.recipe, size="grid")
    st.caption(
        "Each cell's shipped model reads on one clock, and shows its top layer. An RNN rewrites "
        "its state at every row. Gates let a unit hold its value, in long streaks. Attention has "
        "no state: its bars show which rows it looks back at."
    )
